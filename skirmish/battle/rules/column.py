"""Strings a column out along a trail or a river, with its scouts ahead."""

import math
from collections.abc import Sequence

from shapely import LineString

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Column
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.deployment import places_anywhere
from skirmish.battlefields.shapes import heading_at, place_of
from skirmish.table.layout import Point
from skirmish.table.paths import polar
from skirmish.table.placing import nearest_room
from skirmish.wording import counted

_ELBOW_ROOM = 0.2
_BETWEEN_UNITS = 0.4
_TWO_ABREAST = 30  # figures; a longer column marches in threes


def in_order(position: Position) -> list[Unit]:
    """The column's units from front to rear. A scout keeps its place in the list."""
    return sorted((unit for unit in position.units.values() if unit.in_column), key=lambda u: u.in_column)


def scouts_of(position: Position) -> list[Unit]:
    return [unit for unit in in_order(position) if unit.ahead]


def check_scouts(position: Position, scouts: Sequence[Unit]) -> None:
    most = position.rules.march.scouts
    require(not any(unit.is_follower for unit in scouts), "Unarmed henchmen do not scout.")
    require(len(scouts) <= most, f"No more than {counted(most, 'unit')} may scout.")
    require(len(scouts) < len(in_order(position)), "Somebody must stay with the column.")


def arranged(position: Position, order: Sequence[str], scouts: Sequence[str]) -> list[Unit]:
    """The column's units, placed in this order. One that finds no room anywhere is left waiting."""
    column = position.terms.column
    assert column is not None
    units = [
        position.units[name].but(in_column=number, ahead=name in scouts, places=(), status="waiting")
        for number, name in enumerate(order, 1)
    ]
    for unit in units:
        position = position.supposing(unit)
    position = strung_out(position, column, units)
    for unit in (position.units[name] for name in order):
        # The tail of a very long column bunches up where it came on.
        places = unit.places if unit.fighting else places_anywhere(position, unit, column.way[0]) or ()
        position = position.supposing(unit.but(places=places, status="placed" if places else "waiting"))
    return [position.units[name] for name in order]


def strung_out(position: Position, column: Column, units: Sequence[Unit]) -> Position:
    """The position with the units placed along the way, front to rear. One with no room is unchanged."""
    way, abreast = LineString(column.way), _abreast(units)
    scouts, rest = ([unit for unit in units if unit.ahead == k] for k in (True, False))
    lead = position.rules.march.ahead + math.fsum(_length_of(unit, abreast) for unit in scouts)
    for file, head in ((rest, column.head), (scouts, column.head + lead)):
        for unit in file:
            position = position.supposing(_set_down(position, unit, way, head, min(abreast, unit.size)))
            head -= _length_of(unit, abreast)
    return position


def length_of(units: Sequence[Unit]) -> float:
    """The column's length in inches, whatever its order, if nobody scouts ahead."""
    return math.fsum(_length_of(unit, _abreast(units)) for unit in units)


def _set_down(position: Position, unit: Unit, way: LineString, head: float, abreast: int) -> Unit:
    pace, placed = 2 * unit.radius + _ELBOW_ROOM, unit
    for figure in range(unit.size if head > 0 else 0):
        aim = _beside(way, head - figure // abreast * pace, (figure % abreast - (abreast - 1) / 2) * pace)
        bases = position.supposing(placed).other_bases(unit.but(id=""))
        room = nearest_room(position.footing(unit), bases, aim, 6.0)
        if room is None:
            return unit
        placed = placed.but(places=(*placed.places, room), status="fighting")
    return placed


def _abreast(units: Sequence[Unit]) -> int:
    return 2 if sum(unit.size for unit in units) <= _TWO_ABREAST else 3


def _length_of(unit: Unit, abreast: int) -> float:
    return math.ceil(unit.size / abreast) * (2 * unit.radius + _ELBOW_ROOM) + _BETWEEN_UNITS


def _beside(way: LineString, inches: float, aside: float) -> Point:
    at, angle = place_of(way.interpolate(max(0.0, inches))), heading_at(way, max(0.0, inches))
    return polar(aside, angle + math.pi / 2, at)
