"""Merges a layout's pieces into the layers that the rules measure, and packs them for the kernels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from skirmish.rules.ruleset import Going, MovementRules, SightRules
from skirmish.table.kernels import Floats
from skirmish.table.kernels.lines import COLUMNS, FACTS
from skirmish.table.layout import Layout, Point
from skirmish.table.outlines import rings_of, whole, without

_RUN = 6  # edges that share one bounding box
_Layer = list[tuple[BaseGeometry, float]]


class Layers:
    """One merged shape for each kind of ground. Trails, bridges and fords replace what is under them."""

    def __init__(self, layout: Layout, goings: dict[str, Going]) -> None:
        def drawn(*kinds: Going) -> BaseGeometry:
            return whole(Polygon(piece.outline) for piece in layout.pieces if goings[piece.kind] in kinds)

        self._layout = layout
        self._everywhere = box(-10, -10, layout.width + 10, layout.depth + 10)
        path = drawn("path")
        self.solid = without(drawn("solid"), path)
        self.soft = without(drawn("soft"), path)
        self.hard = without(drawn("hard"), path)
        self.ford = without(drawn("ford"), path)
        self.water = without(drawn("water"), drawn("path", "ford"))
        self.navigable = without(drawn("water", "ford"), self.solid)
        self.open = whole([without(self._everywhere, drawn("soft", "hard", "ford")), drawn("open", "path")])

    def on_foot(
        self, movement: MovementRules, sight: SightRules, swims: bool = False, rides: bool = False
    ) -> Floats:
        barrier = self.solid if swims else whole([self.solid, self.water])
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
        return self._pack(barrier, extra_costs, steps[0], sight)

    def afloat(self, movement: MovementRules, sight: SightRules) -> Floats:
        return self._pack(without(self._everywhere, self.navigable), [], movement.canoe, sight)

    def _pack(self, barrier: BaseGeometry, extra_costs: _Layer, cheapest: float, sight: SightRules) -> Floats:
        hard = whole([self.solid, self.hard])
        # In the order of the rows SOLID, COVER, HARD, BARRIER and EXTRA_COST.
        layers = [
            *([(shape, 1.0)] for shape in (self.solid, whole([hard, self.soft]), hard, barrier)),
            extra_costs,
        ]
        rows: list[Sequence[float]] = [()] * (int(FACTS) + 1)
        size = (self._layout.width, self._layout.depth)
        rows[FACTS] = (*size, cheapest, sight.limit, sight.hard_weight, sight.ignore_near)
        for number, layer in enumerate(layers):
            rings = [(*_pack_ring(rows, ring), weight) for shape, weight in layer for ring in rings_of(shape)]
            rows[number] = _append(rows, rings)
        return np.array([(*row, *[0.0] * (COLUMNS - len(row))) for row in rows], dtype=np.float64)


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
