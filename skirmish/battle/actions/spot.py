"""Looking for a hidden unit."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from skirmish.battle.engine.action import Aimed, RollWords
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import enemy_named, not_a_blind, require
from skirmish.battle.rules.spotting import spotting_test
from skirmish.rules.ruleset import Rules


class Spot(Aimed):
    tag, title, key, order, topic = "spot", "Spot", "l", 80, "hiding"
    advice = "Look for a hidden enemy. Each further try adds to your dice."
    natural = 1
    rolls: ClassVar = {"spot": RollWords("Spotting", "spotted", "nothing seen", "to spot it")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.spotting.ap

    @classmethod
    def check(cls, position: Position) -> None:
        not_a_blind(position.acting, "spot")

    @classmethod
    def targets(cls, view: View) -> list[Unit]:
        return sorted(super().targets(view), key=lambda enemy: not enemy.hidden)

    def is_hopeless(self, position: Position) -> bool:
        return not position.units[self.target].hidden

    def plan(self, position: Position) -> Plan:
        target = enemy_named(position, self.target)
        require(target.hidden, "The target is not hidden.")
        is_ruled = position.turn.ruling and position.turn.ruling.target == target.id
        require(is_ruled or position.sees(position.acting, target), "The target is out of sight.")
        step = RollToSpot(target.id)
        return Plan(lambda state: state.then(step), self.cost(position.rules), test=step.test(position))

    def suits(self, view: View) -> bool:
        return view.units[self.target].hidden

    @classmethod
    def reference(cls, rules: Rules) -> str:
        spot = rules.spotting
        return (
            f"Spot: {spot.ap:g} AP, M against Ag; +{spot.per_retry} for each earlier try; "
            f'the hider has −{spot.close_penalty} within {spot.close:g}".'
        )


@dataclass(frozen=True)
class RollToSpot(RollStep):
    target: str
    tag: Literal["spot"] = "spot"

    def test(self, position: Position) -> Test:
        tries = position.turn.spotted_at.count(self.target)
        return spotting_test(position, position.acting, position.units[self.target], tries)

    def settle(self, state: State, rolled: Rolled) -> None:
        state.note(spotted_at=(*state.turn.spotted_at, self.target))
        if rolled.passed:
            hiding.reveal_the_exposed(state, [(self.target, "spotted")])
