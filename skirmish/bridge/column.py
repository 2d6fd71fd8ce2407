"""Strings an expedition out along a trail or a river."""

import math

from shapely import LineString

from skirmish.battle.position import Position
from skirmish.battle.terms import Terms
from skirmish.battle.units import Unit
from skirmish.battlefields.shapes import heading_at, place_of
from skirmish.table.layout import Point
from skirmish.table.placing import nearest_room
from skirmish.table.table import table_for

_ELBOW_ROOM = 0.2
_BETWEEN_UNITS = 0.4
_TWO_ABREAST = 30  # figures; a longer column marches in threes


class Column:
    def __init__(self, units: list[Unit]) -> None:
        """Guides and half the soldiers lead, and the rest bring up the rear behind the bearers."""
        soldiers = [unit for unit in units if unit.is_armed and not unit.is_character]
        van = math.ceil(len(soldiers) / 2)
        guides, others = (
            [u for u in units if u.is_character and (u.roster.role == "guide") == k] for k in (True, False)
        )
        bearers = [unit for unit in units if not (unit.is_armed or unit.is_character)]
        self.units = [*guides, *soldiers[:van], *others, *bearers, *soldiers[van:]]
        self._abreast = 2 if sum(unit.size for unit in units) <= _TWO_ABREAST else 3
        self.length = sum(map(self._length_of, self.units))

    def on(self, way: LineString, terms: Terms, head: float) -> list[Unit]:
        """From `head` inches along the way, back. A unit that finds no room is left to be deployed."""
        position = Position(terms, table_for(terms.layout, terms.rules), {})
        for unit in self.units:
            pace, abreast, placed = 2 * unit.radius + _ELBOW_ROOM, min(self._abreast, unit.size), unit
            for figure in range(unit.size if head > 0 else 0):
                aim = _beside(
                    way, head - figure // abreast * pace, (figure % abreast - (abreast - 1) / 2) * pace
                )
                bases = position.supposing(placed).other_bases(unit.but(id=""))
                room = nearest_room(position.footing(unit), bases, aim, 6.0)
                placed = (
                    unit if room is None else placed.but(places=(*placed.places, room), status="fighting")
                )
                if room is None:
                    break
            position = position.supposing(placed)
            head -= self._length_of(unit)
        return list(position.units.values())

    def _length_of(self, unit: Unit) -> float:
        return math.ceil(unit.size / self._abreast) * (2 * unit.radius + _ELBOW_ROOM) + _BETWEEN_UNITS


def _beside(way: LineString, inches: float, aside: float) -> Point:
    (x, y), angle = place_of(way.interpolate(max(0.0, inches))), heading_at(way, max(0.0, inches))
    return (x - aside * math.sin(angle), y + aside * math.cos(angle))
