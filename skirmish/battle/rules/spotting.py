"""Looking for a hidden unit."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.actions import Spot
from skirmish.battle.events import Rolled
from skirmish.battle.position import Position, within
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import enemy_named, figure, not_a_blind, require
from skirmish.battle.rules.traits import ready_pool
from skirmish.battle.state import Plan, RollStep, State, Test
from skirmish.dice.pools import Pool


def spot(position: Position, action: Spot) -> Plan:
    unit, target = position.acting, enemy_named(position, action.target)
    not_a_blind(unit, "spot")
    require(target.hidden, "The target is not hidden.")
    require(position.sees(unit, target), "The target is out of sight.")
    step = RollToSpot(target.id)
    return Plan(lambda state: state.then(step), position.rules.spotting.ap, test=step.test(position))


@dataclass(frozen=True)
class RollToSpot(RollStep):
    target: str
    tag: Literal["spot"] = "spot"

    def test(self, position: Position) -> Test:
        unit, target, rules = position.acting, position.units[self.target], position.rules.spotting
        tries = position.turn.spotted_at.count(target.id)
        pool = Pool.of("Mind", unit.profile.m).plus("earlier tries", tries * rules.per_retry)
        against = Pool.of("Agility", target.profile.ag)
        if within(unit, target, rules.close):
            against = against.plus(f'within {figure(rules.close)}"', -rules.close_penalty)
        pool, against = (
            ready_pool(pool, "spot", position, unit, target),
            ready_pool(against, "hide", position, target, unit),
        )
        return Test("spot", unit, pool, 0, target, against)

    def settle(self, state: State, rolled: Rolled) -> None:
        state.note(spotted_at=(*state.turn.spotted_at, self.target))
        if rolled.passed:
            hiding.reveal_the_exposed(state, [(self.target, "spotted")])
