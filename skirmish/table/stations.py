"""What is meant by sending a group to a place: that room or that level, along its wall or its crest."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.rules.ruleset import Rules
from skirmish.table.buildings import WALL_THICKNESS
from skirmish.table.kernels import Floats
from skirmish.table.layout import Edge, Point
from skirmish.table.outlines import grown, rings_of
from skirmish.table.placing import ELBOW_ROOM, distances, gathering_spots, nearest_of, spots_around
from skirmish.table.table import Footing, Table, as_array

_APART = 0.15  # inches between the points that stand for an outline
_CLEARANCE = 0.02
_OFF_THE_LINE = 3.0  # inches that a figure goes along a wall or crest, rather than one inch back from it
_OFF_THE_FRONT = 2.0  # and rather than one inch along a side wall


class Station:
    def __init__(self, table: Table, rules: Rules, aim: Point) -> None:
        self._table, self.aim, self._spread = table, aim, rules.groups.spread
        self.building, self.level = table.building_at(aim), table.level_at(aim)
        self._edge, self._band = as_array([]), rules.hills.crest
        if self.building is not None:
            self._edge, self._band = _wall(table, self.building), rules.buildings.loophole
        elif self.level:
            self._edge = _crest(table, self.level)
        self._depth = float(nearest_of(as_array([aim]), self._edge)[0])
        self.lines_the_edge = self._depth <= self._band

    @property
    def facing(self) -> Edge:
        """The way that the nearest wall or crest looks out."""
        east, north = self._edge[distances(as_array([self.aim]), self._edge).argmin()] - self.aim
        if abs(east) > abs(north):
            return "east" if east > 0 else "west"
        return "north" if north > 0 else "south"

    def holds(self, places: Floats) -> NDArray[np.bool_]:
        """Which places are in the same building, or else on the same level and as near to its crest."""
        table = self._table
        if self.building is not None:
            return shapely.contains_xy(table.buildings[self.building].floor, places[:, 0], places[:, 1])
        alike: NDArray[np.bool_] = ~table.indoors(places) & (table.levels_at(places) == self.level)
        if self.level:  # not on another hill, or at the far side of this one
            alike &= nearest_of(places, as_array([self.aim])) <= self._spread
        if self.lines_the_edge:
            alike[alike] = nearest_of(places[alike], self._edge) <= self._band
        return alike

    def spots(self, footing: Footing, count: int) -> Floats:
        """Rows of x, y and rank, for `pick_spots`."""
        spacing, aim = 2 * footing.radius + ELBOW_ROOM, as_array([self.aim])
        if self.building is not None:
            spots = _floor_spots(self._table, self.building, footing.radius)
            away = nearest_of(spots, aim)
            near = away <= spacing * (2 + count / 2)
            spots, ranks = spots[near], away[near]
            if self.lines_the_edge and self._depth:
                wall = self._edge[distances(aim, self._edge).argmin()]
                east, north = (aim[0] - wall) / self._depth
                back = (spots[:, 0] - wall[0]) * east + (spots[:, 1] - wall[1]) * north
                ranks = ranks + _OFF_THE_LINE * spots[:, 2] + _OFF_THE_FRONT * back
            return np.column_stack((spots[:, :2], ranks))
        if not self.lines_the_edge:
            spots = gathering_spots(footing, self.aim, count)
            return spots[self.holds(spots)]
        spots = spots_around(self.aim, spacing, spacing * (1.2 + 1.2 * math.sqrt(count)))
        spots = spots[self.holds(spots)]
        spots[:, 2] += _OFF_THE_LINE * np.abs(nearest_of(spots, self._edge) - self._depth)
        return spots


def spots_for(table: Table, rules: Rules, footing: Footing, aim: Point, count: int) -> Iterator[Floats]:
    """Sets of spots for a group that is sent to `aim`, the best first."""
    if table.buildings or table.has_hills:
        yield Station(table, rules, aim).spots(footing, count)
    yield gathering_spots(footing, aim, count)


def beside_walls(table: Table, building: int, radius: float) -> Floats:
    """Places where a base stands against the outside of a building."""
    return _outline(grown(table.buildings[building].floor, radius + WALL_THICKNESS / 2 + _CLEARANCE))


def _outline(shape: BaseGeometry) -> Floats:
    return as_array([place for ring in rings_of(shape.segmentize(_APART)) for place in ring])


@lru_cache(maxsize=64)
def _wall(table: Table, building: int) -> Floats:
    return _outline(table.buildings[building].floor)


@lru_cache(maxsize=64)
def _crest(table: Table, level: int) -> Floats:
    """Where the ground falls from a level. It does not fall at the table's edge."""
    edge = _outline(table.layers.heights[level - 1])
    inland: Floats = edge[((edge > 0) & (edge < (table.layout.width, table.layout.depth))).all(axis=1)]
    return inland


@lru_cache(maxsize=64)
def _floor_spots(table: Table, building: int, radius: float) -> Floats:
    """Rows of x, y and inches from the wall, in rings that follow the wall."""
    rings, depth = [np.empty((0, 3))], radius + WALL_THICKNESS / 2 + _CLEARANCE
    while not (room := grown(table.buildings[building].floor, -depth)).is_empty:
        ring = _outline(room)
        rings.append(np.column_stack((ring, np.full(len(ring), depth))))
        depth += radius + _CLEARANCE
    return np.concatenate(rings)
