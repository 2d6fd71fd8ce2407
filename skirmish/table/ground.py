"""Merges a layout's pieces into the layers that the rules measure, and packs them for the kernels."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from skirmish.rules.ruleset import BuildingRules, Going, HillRules, MovementRules, SightRules
from skirmish.table.buildings import buildings_of
from skirmish.table.hills import high_ground
from skirmish.table.kernels import Floats
from skirmish.table.kernels.lines import BARRIER, COLUMNS, FACTS, HEIGHTS
from skirmish.table.layout import Layout, Point
from skirmish.table.outlines import clipped, mitred, rings_of, whole, without

_INSET = 1e-7  # contours lie this far inside a hill, so that its very outline is below them
_RUN = 6  # edges that share one bounding box
_Layer = list[tuple[BaseGeometry, float]]


class GroundRules(NamedTuple):
    movement: MovementRules
    sight: SightRules
    hills: HillRules
    buildings: BuildingRules


class Layers:
    """One merged shape for each kind of ground. Trails, bridges and fords replace what is under them."""

    def __init__(self, layout: Layout, goings: dict[str, Going]) -> None:
        def drawn(*kinds: Going) -> BaseGeometry:
            return whole(Polygon(piece.outline) for piece in layout.pieces if goings[piece.kind] in kinds)

        self._layout = layout
        self._everywhere = box(-10, -10, layout.width + 10, layout.depth + 10)
        path = drawn("path")
        self.buildings = buildings_of(piece for piece in layout.pieces if goings[piece.kind] == "building")
        self.floors, self.walls = drawn("building"), whole(building.walls for building in self.buildings)
        self.heights = high_ground(piece for piece in layout.pieces if goings[piece.kind] == "hill")
        cliffs = (Polygon(piece.outline) for piece in layout.pieces if piece.kind == "cliff")
        self.solid = without(drawn("solid"), path)
        self._cliffs = clipped(whole(cliffs), self.solid) if self.heights else Polygon()
        self.soft = without(drawn("soft"), path)
        self.hard = _plus(without(drawn("hard"), path), self.floors)
        self.ford = without(drawn("ford"), path)
        self.water = without(drawn("water"), drawn("path", "ford"))
        self.navigable = without(drawn("water", "ford"), self.solid)
        self.open = whole([without(self._everywhere, drawn("soft", "hard", "ford")), drawn("open", "path")])

    def on_foot(self, rules: GroundRules, swims: bool = False, rides: bool = False) -> Floats:
        movement = rules.movement
        barrier = _plus(self.solid if swims else whole([self.solid, self.water]), self.walls)
        if rides:
            barrier = whole([barrier, self.hard])
        rates = [
            (self.open, movement.open),
            (self.soft, movement.soft),
            (self.hard, movement.hard),
            (self.ford, movement.open if swims else movement.ford),
        ]
        steps = sorted({rate for _, rate in rates})
        # Each step up in cost is one layer, so overlapping pieces cost only the highest rate.
        extra_costs = [
            (whole([barrier, *(shape for shape, rate in rates if rate >= higher)]), higher - lower)
            for lower, higher in pairwise(steps)
        ]
        return self._pack(barrier, extra_costs, steps[0], rules.hills.climb, rules)

    def afloat(self, rules: GroundRules) -> Floats:
        barrier = _plus(without(self._everywhere, self.navigable), self.walls)
        return self._pack(barrier, [], rules.movement.canoe, 0.0, rules)

    @cached_property
    def _by_level(self) -> list[BaseGeometry]:
        """The layers SOLID, COVER, HARD, BUILDING and GROUND, for each level in turn."""
        hard = whole([self.solid, self.hard])
        lowest = [self.solid, whole([hard, self.soft]), hard]
        layers = [*lowest, self.floors, Polygon()]
        for height in self.heights:
            standing = (
                _plus(clipped(shape, height), self._cliffs) for shape in lowest
            )  # none is above a cliff
            layers += [*standing, clipped(self.floors, height), height]
        return layers

    def _pack(
        self, barrier: BaseGeometry, extra_costs: _Layer, cheapest: float, climb: float, rules: GroundRules
    ) -> Floats:
        # In the order of the rows BARRIER, EXTRA_COST, WALLS and CONTOURS.
        contours = [(mitred(height, -_INSET), 1.0) for height in self.heights]
        layers = [[(barrier, 1.0)], extra_costs, [(self.walls, 1.0)], contours]
        layers += ([(shape, 1.0)] for shape in self._by_level)
        rows: list[Sequence[float]] = [()] * (int(BARRIER) + len(layers))
        size, sight, hills = (self._layout.width, self._layout.depth), rules.sight, rules.hills
        rows[FACTS] = (*size, cheapest, sight.limit, sight.hard_weight, sight.ignore_near)
        rows[HEIGHTS] = (len(self.heights), climb, hills.crest, hills.lee, rules.buildings.loophole)
        for number, layer in enumerate(layers, int(BARRIER)):
            rings = [(*_pack_ring(rows, ring), weight) for shape, weight in layer for ring in rings_of(shape)]
            rows[number] = _append(rows, rings)
        return np.array([(*row, *[0.0] * (COLUMNS - len(row))) for row in rows], dtype=np.float64)


def _plus(shape: BaseGeometry, more: BaseGeometry) -> BaseGeometry:
    return shape if more.is_empty else whole([shape, more])


def _pack_ring(rows: list[Sequence[float]], ring: list[Point]) -> tuple[float, ...]:
    runs = []
    for first in range(0, len(ring) - 1, _RUN):
        corners = ring[first : first + _RUN + 1]
        runs.append((*_box(corners), *_append(rows, [(*a, *b) for a, b in pairwise(corners)])))
    return (*_box(ring), *_append(rows, runs))


def _append(rows: list[Sequence[float]], more: Sequence[Sequence[float]]) -> tuple[int, int]:
    rows.extend(more)
    return len(rows) - len(more), len(rows)


def _box(corners: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
