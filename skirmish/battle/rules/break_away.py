"""Leaving close combat."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.actions import BreakAway
from skirmish.battle.events import Rolled
from skirmish.battle.position import Position
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.traits import ready_pool
from skirmish.battle.state import Plan, RollStep, State, Test
from skirmish.battle.units import Unit
from skirmish.dice.pools import Pool
from skirmish.table.placing import nearest_of
from skirmish.table.table import SLACK


def pinned_by(position: Position) -> list[Unit]:
    """The enemies that the acting unit must roll to break away from."""
    unit = position.acting
    armed = [enemy for enemy in position.in_contact(unit) if enemy.is_armed]
    if unit.size + SLACK >= position.rules.close_combat.free_break_odds * sum(e.size for e in armed):
        return []
    return [enemy for enemy in armed if enemy.id not in position.turn.free_of]


def pinned_figures(position: Position) -> list[int]:
    """Which of the acting unit's bases are held in place. The rest of a group may close in."""
    unit, contact = position.acting, position.rules.bases.contact + SLACK
    gaps = [nearest_of(unit.bases, e.bases) - unit.radius - e.radius for e in pinned_by(position)]
    return [index for index in range(len(unit.places)) if any(gap[index] <= contact for gap in gaps)]


def break_away(position: Position, action: BreakAway) -> Plan:
    require(position.in_contact(position.acting), "The unit is not in close combat.")
    require(pinned_by(position), "The unit is free to walk away.")
    require(not position.turn.tried_to_break_away, "A unit tries to break away only once in an activation.")
    require(not position.acting.prone, "A prone unit must stand up before it breaks away.")

    def carry_out(state: State) -> None:
        state.note(tried_to_break_away=True)
        state.then(RollToBreakAway())

    return Plan(carry_out, position.rules.close_combat.break_away_ap, test=RollToBreakAway().test(position))


@dataclass(frozen=True)
class RollToBreakAway(RollStep):
    tag: Literal["break-away"] = "break-away"

    def test(self, position: Position) -> Test:
        unit, best = position.acting, max(pinned_by(position), key=lambda enemy: enemy.profile.ag)
        pool = ready_pool(Pool.of("Agility", unit.profile.ag), "break-away", position, unit, best)
        against = Pool.of("Agility", best.profile.ag).ready(position.rules.dice)
        return Test("break-away", unit, pool, 0, best, against)

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            state.note(free_of=tuple(enemy.id for enemy in state.in_contact(state.acting)))
