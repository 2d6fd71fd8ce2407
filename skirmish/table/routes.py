"""Pathfinding. The paths are near the cheapest, and `Footing.cost` gives their exact AP."""

import math
from collections.abc import Sequence
from itertools import pairwise

from skirmish.table.kernels import Floats, lattice, lines
from skirmish.table.layout import Edge, Layout, Path, Point
from skirmish.table.paths import between
from skirmish.table.table import NOBODY, SLACK, Footing, as_array

STEP = lattice.STEP
least_around = lattice.least_around
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)
_LAST_LEG = 3 * STEP  # inches from a place to the nodes that its path may use
_NOWHERE = as_array([])


def box_round(places: Sequence[Point], inches: float = 0.0) -> lattice.Box:
    """All that a `Reach` must cover to serve these places, and any within some inches of them."""
    (xs, ys), more = zip(*places, strict=True), inches + _LAST_LEG
    return min(xs) - more, min(ys) - more, max(xs) + more, max(ys) + more


class Reach:
    """A distance field: the AP from each node of the lattice to the nearest of some sources.

    If `outward`, the AP from the source to the node, which differ where there are hills.
    Outside the `wanted` box, a node may seem dearer than it is.
    """

    def __init__(
        self,
        footing: Footing,
        sources: Sequence[Point],
        enemies: Floats = NOBODY,
        limit: float = math.inf,
        until: Sequence[Point] = (),
        outward: bool = False,
        wanted: lattice.Box = _EVERYWHERE,
    ) -> None:
        self._footing, self._sources, self._enemies = footing, as_array(sources), enemies
        self._outward, ground, goals = outward, footing.ground, as_array(until)
        self.costs, self._before = lattice.search(  # costs[j, i] is at (i × STEP, j × STEP)
            ground,
            footing.links,
            enemies,
            footing.radius,
            self._sources,
            goals,
            wanted,
            float(limit),
            outward,
        )

    def costs_near(self, places: Floats) -> Floats:
        return lattice.costs_near(self.costs, places)

    def nodes(self, least: float, most: float) -> Floats:
        """The x and y of each node whose AP are within these limits."""
        return lattice.nodes_within(self.costs, float(least), float(most))

    def way_from(self, start: Point, then: Point | None = None) -> tuple[Path, float] | None:
        """The path from a place to the nearest source, and on to `then`, with its exact cost."""
        ground, radius, last = (
            self._footing.ground,
            self._footing.radius,
            as_array([then]) if then else _NOWHERE,
        )
        way, cost = lattice.trace(
            ground,
            self._enemies,
            radius,
            self.costs,
            self._before,
            self._sources,
            *start,
            last,
            self._outward,
        )
        return (tuple([(x, y) for x, y in way.tolist()]), cost) if cost < math.inf else None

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
    slow = [
        i
        for i, cost in enumerate(costs)
        if cost > enough + SLACK and cost > math.dist(*paths[i]) * footing.cheapest + SLACK
    ]
    if not slow:
        return paths
    until = [starts[i] for i in slow]
    shared = Reach(footing, ends, enemies, max(costs), until, wanted=box_round(until))
    for i in slow:
        found = shared.way_from(starts[i], ends[i])
        if found is None and costs[i] == math.inf:
            found = Reach(
                footing, [ends[i]], enemies, until=[starts[i]], wanted=box_round([starts[i]])
            ).way_from(starts[i])
            if found is None:
                return None
        if found is not None and found[1] < costs[i] - SLACK:
            paths[i] = found[0]
    return paths


def edge_places(footing: Footing, layout: Layout, edge: Edge) -> list[Point]:
    """Places along an edge where a base touches it."""
    if edge not in footing.edges:
        along = range(int((layout.width if edge in ("north", "south") else layout.depth) / STEP) + 1)
        places = (layout.beside(edge, (k * STEP, k * STEP), footing.radius) for k in along)
        footing.edges[edge] = [place for place in places if footing.has_room(place)]
    return footing.edges[edge]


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
            reach = reach or Reach(
                footing, edge_places(footing, layout, edge), enemies, until=starts, wanted=box_round(starts)
            )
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
            return (*path[: index + 1], between(a, b, footing.share_for(a, b, ap)))
        ap = max(0.0, ap - leg)
    return path
