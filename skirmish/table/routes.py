"""Pathfinding. The paths are near the cheapest, and `Footing.cost` gives their exact AP."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from skirmish.table.kernels import Floats, lattice, lines
from skirmish.table.layout import Edge, Layout, Path, Point
from skirmish.table.paths import between
from skirmish.table.table import NOBODY, SLACK, Footing, as_array

STEP = lattice.STEP
least_around = lattice.least_around


class Reach:
    """A distance field: the AP from each node of the lattice to the nearest of some sources.

    If `outward`, the AP from the source to the node, which differ where there are hills.
    """

    def __init__(
        self,
        footing: Footing,
        sources: Sequence[Point],
        enemies: Floats = NOBODY,
        limit: float = math.inf,
        until: Sequence[Point] = (),
        outward: bool = False,
    ) -> None:
        self._footing, self._sources, self._enemies = footing, sources, enemies
        self._outward = outward
        ground, starts, goals = footing.ground, as_array(sources), as_array(until)
        self._costs, self._before = lattice.dijkstra(
            ground, footing.links, enemies, footing.radius, starts, goals, float(limit), outward
        )
        columns, rows = lattice.lattice_shape(ground)
        self.costs: Floats = self._costs.reshape(rows, columns)  # costs[j, i] is at (i × STEP, j × STEP)

    def costs_near(self, places: Floats) -> Floats:
        nodes = np.rint(places / STEP).astype(np.intp)
        rows, columns = self.costs.shape
        near: Floats = self.costs[np.minimum(nodes[:, 1], rows - 1), np.minimum(nodes[:, 0], columns - 1)]
        return near

    def nodes(self, least: float, most: float) -> Floats:
        """The x and y of each node whose AP are within these limits."""
        rows, columns = np.nonzero((self.costs >= least) & (self.costs <= most))
        places: Floats = np.column_stack((columns, rows)).astype(np.float64) * STEP
        return places

    def way_from(self, start: Point, then: Point | None = None) -> tuple[Path, float] | None:
        """The path from a place to the nearest source, and on to `then`, with its exact cost."""
        ground, radius = self._footing.ground, self._footing.radius
        nodes, source = lattice.trace(
            ground, self._enemies, radius, self._costs, self._before, *start, self._outward
        )
        if source < 0:
            return None
        way = np.concatenate(([start], nodes, [self._sources[source], then or self._sources[source]]))
        smoothed, cost = lattice.smooth(ground, self._enemies, radius, way)
        return (tuple((x, y) for x, y in smoothed.tolist()), cost) if cost < math.inf else None

    def way_to(self, end: Point) -> tuple[Path, float] | None:
        """The path from the nearest source to a place, with its exact cost."""
        if (back := self.way_from(end)) is None:
            return None
        return back[0][::-1], back[1] + lines.more_back(self._footing.ground, *end, *back[0][-1])


def find_paths(
    footing: Footing, enemies: Floats, starts: Sequence[Point], ends: Sequence[Point], enough: float = 0.0
) -> list[Path] | None:
    """A cheap path from each start to its end, or None if one has none.

    A straight one will do if it costs no more than `enough`.
    """
    paths: list[Path] = list(zip(starts, ends, strict=True))
    costs = footing.costs(paths, enemies)
    good_enough = [max(enough, math.dist(*path) * footing.cheapest) + SLACK for path in paths]
    slow = [i for i, cost in enumerate(costs) if cost > good_enough[i]]
    if not slow:
        return paths
    shared = Reach(footing, ends, enemies, max(costs), until=[starts[i] for i in slow])
    for i in slow:
        found = shared.way_from(starts[i], ends[i])
        if found is None and costs[i] == math.inf:
            found = Reach(footing, [ends[i]], enemies, until=[starts[i]]).way_from(starts[i])
            if found is None:
                return None
        if found is not None and found[1] < costs[i] - SLACK:
            paths[i] = found[0]
    return paths


def edge_places(footing: Footing, layout: Layout, edge: Edge) -> list[Point]:
    """Places along an edge where a base touches it."""
    span = layout.width if edge in ("north", "south") else layout.depth
    places = (layout.beside(edge, (k * STEP, k * STEP), footing.radius) for k in range(int(span / STEP) + 1))
    return [place for place in places if footing.has_room(place)]


def paths_to_edge(
    footing: Footing, layout: Layout, enemies: Floats, starts: Sequence[Point], edge: Edge
) -> list[Path] | None:
    """A cheap path from each start to a table edge, or None if one has none."""
    reach: Reach | None = None
    paths: list[Path] = []
    for start in starts:
        straight = (start, layout.beside(edge, start, footing.radius))
        cost = footing.cost(straight, enemies)
        found = None
        if cost > math.dist(*straight) * footing.cheapest + SLACK:
            reach = reach or Reach(footing, edge_places(footing, layout, edge), enemies, until=starts)
            found = reach.way_from(start)
        if found is None and cost == math.inf:
            return None
        paths.append(found[0] if found is not None and found[1] < cost else straight)
    return paths


def as_far_as(footing: Footing, path: Path, ap: float) -> Path:
    """A passable path, cut short where the AP run out."""
    ap = max(0.0, ap)
    for index, (a, b) in enumerate(pairwise(path)):
        leg = footing.cost((a, b))
        if leg > ap + SLACK / 2:
            # Cost is piecewise linear along a leg, so interpolating converges in a few tries.
            low, low_cost, high, high_cost = 0.0, 0.0, 1.0, leg
            for attempt in range(24):
                share = (ap - low_cost) / (high_cost - low_cost) if attempt % 3 < 2 else 0.5
                tried = low + (high - low) * share
                cost = footing.cost((a, between(a, b, tried)))
                if cost > ap + SLACK / 2:
                    high, high_cost = tried, cost
                else:
                    low, low_cost = tried, cost
                    if cost > ap - 0.001:
                        break
            return (*path[: index + 1], between(a, b, low))
        ap = max(0.0, ap - leg)
    return path
