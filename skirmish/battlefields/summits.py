"""High ground that a fight asks for in a set place."""

from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.shapes import blob
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of, grown
from skirmish.table.paths import between

_KNOLLS = 5  # along a spine


class Summit(NamedTuple):
    """The top of a hill. It is placed as if a trail or waterway ran straight along the table's middle."""

    start: Point
    end: Point
    broad: float  # inches from the spine between them to the crest
    crowned: bool = False  # a third level stands a terrace within that crest

    @property
    def middle(self) -> Point:
        return between(self.start, self.end, 0.5)

    def is_astride(self, y: float) -> bool:
        return abs(self.middle[1] - y) < self.broad


def shape_of(summit: Summit, chance: Random, way: LineString | None, depth: float) -> BaseGeometry:
    spine = [between(summit.start, summit.end, k / (_KNOLLS - 1)) for k in range(_KNOLLS)]
    if way:
        course = corners_of(way)
        spine = [(x, y - depth / 2 + min(course, key=lambda at: abs(at[0] - x))[1]) for x, y in spine]
    knolls = [blob(chance, at, summit.broad, 0.4) for at in spine]
    return grown(grown(shapely.union_all(knolls), 4, 4), -4, 4)
