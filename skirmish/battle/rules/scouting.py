"""Scouted positions: a side may start one unit at each, as a blind."""

import math

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.table.layout import Point


def free_positions(position: Position, unit: Unit) -> list[Point]:
    taken = {friend.places[0] for friend in position.friends(unit) if friend.places}
    return [] if unit.afloat else [at for at in position.terms.sides[unit.side].scouted if at not in taken]


def position_near(position: Position, unit: Unit, place: Point, inches: float) -> Point | None:
    return next((at for at in free_positions(position, unit) if math.dist(at, place) <= inches), None)


def sent_ahead(position: Position, unit: Unit) -> Unit:
    if unit.blind:
        return unit
    return unit.but(blind=True, hidden=True, radius=position.rules.bases.width / 2, scouting=True)


def called_back(unit: Unit) -> Unit:
    """The unit as it was before it was sent to a scouted position."""
    if not unit.scouting:
        return unit
    return unit.but(blind=False, hidden=False, radius=unit.profile.base / 2, scouting=False)
