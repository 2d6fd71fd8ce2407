"""A side that leaves the field is followed, and loses some of those who are too slow."""

import math
from dataclasses import dataclass
from typing import Literal

from skirmish.battle.engine.decisions import DiceCall
from skirmish.battle.engine.events import Pursued
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State, Step
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.auras import starting_ap
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.fates import is_wounded
from skirmish.battle.rules.scoring import units_of
from skirmish.dice.pools import Pool
from skirmish.table.routes import paths_to_edge
from skirmish.table.table import SLACK


@dataclass(frozen=True)
class Pursuit(Step):
    side: int
    got_through: bool  # or else it has lost the field
    tag: Literal["pursuit"] = "pursuit"

    def run(self, state: State) -> None:
        (_abandon if self.got_through else _pursue)(state, self.side)


def _pursue(state: State, side: int) -> None:
    for unit in units_of(state, side):
        if unit.captive or not (unit.fighting or unit.status == "safe"):
            continue
        if unit.broken and is_timid(state, unit):
            state.change(unit.id, "fled", status="fled")
        else:
            _chase(state, unit, _lost_on(state, unit))


def _abandon(state: State, side: int) -> None:
    """A side has got through. Those who can follow it at once do, and the rest are at the enemy's mercy."""
    left = left_behind(state, side)
    for unit in [unit for unit in state.on_table(side) if not (unit.captive or unit.roster.decoy)]:
        if unit not in left:
            state.change(unit.id, "through", status="through")
        elif unit.broken and is_timid(state, unit):
            state.change(unit.id, "fled", status="fled")
        elif unit.is_armed and not (unit.broken or state.in_contact(unit)):
            _chase(state, unit, state.rules.ending.scatter_on)
        else:
            state.change(unit.id, "abandoned", status="captured")


def left_behind(position: Position, side: int) -> list[Unit]:
    """The units that could not reach their goal's edge in one more activation, with an enemy to fear."""
    edge, layout = position.terms.sides[side].goal.edge, position.terms.layout
    assert edge is not None

    def can_follow(unit: Unit) -> bool:
        footing = position.footing(unit)
        ap = starting_ap(position, unit) - position.rules.movement.stand_up * unit.prone
        if unit.broken or position.in_contact(unit):
            return False
        if any(
            math.dist(at, layout.beside(edge, at, unit.radius)) * footing.cheapest > ap for at in unit.places
        ):
            return False
        paths = paths_to_edge(footing, layout, position.enemy_bases(unit), unit.places, edge)
        return bool(paths and max(footing.costs(paths)) <= ap + SLACK)

    units = position.on_table(side) if _pursuers(position, side) else ()
    return [unit for unit in units if not (unit.captive or unit.roster.decoy or can_follow(unit))]


def _chase(state: State, unit: Unit, lost_on: int) -> None:
    if lost_on:
        call = DiceCall("pursuit", unit.id, Pool.of("Figures", unit.size), unit.size, needs=lost_on)
        if (count := state.by_hand(call)) is None:
            faces = state.dice.roll(unit.size)
            lost = tuple(figure for figure, face in zip(unit.figures, faces, strict=True) if face <= lost_on)
        else:
            faces, lost = (), unit.figures[unit.size - count :]
        state.change(unit.id, cut_off=lost, status="captured" if lost and unit.is_character else unit.status)
        state.emit(Pursued(unit.id, faces, lost_on))


def _pursuers(position: Position, side: int) -> list[Unit]:
    """A marker counts, since it may hide anything. So a warning of who would be left gives nothing away."""
    return [u for u in position.on_table(1 - side) if u.blind or (u.is_armed and not u.broken)]


def _lost_on(position: Position, unit: Unit) -> int:
    """The highest roll on which a figure of the unit is lost, or 0 if it is clear of the pursuit."""
    rules = position.rules.ending
    pursuers = [u for u in _pursuers(position, unit.side) if u.is_armed]
    if unit.blind or not pursuers:
        return 0
    if unit.is_character:
        at_bay = unit.fighting and (is_wounded(position, unit) or position.in_contact(unit))
        return rules.caught_on if at_bay else 0
    outrun = any(unit.profile.ap < other.profile.ap and not other.is_character for other in pursuers)
    return (rules.scatter_on if unit.is_follower else rules.cut_off_on) if outrun else 0
