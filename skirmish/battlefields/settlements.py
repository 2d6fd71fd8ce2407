"""Villages, camps and mission stations."""

import math

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import blob, oblong, place_of, polygons
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of, grown
from skirmish.table.paths import bearing, polar, towards

_FENCE = 0.8
_GATE = 3.0
_MOST_OPEN = 0.2  # the share of a fence that may be gates, beyond two
_LANE = 1.25  # between buildings, so that a base can pass


def village(draft: Draft, ground: BaseGeometry) -> None:
    free = draft.buildable(ground) - grown(draft.water, 1.0) - grown(draft.reserved, 1.0)
    for yard in polygons(grown(grown(free, -2.2), 2.2), 35):
        if len(huts := _huts(draft, yard)) < 2:  # too little of it is on the table
            continue
        _fence(draft, yard)
        for hut in huts:
            draft.add("hut", hut)
        draft.reserve(yard)
        _fields(draft, yard, 3)


def camp(draft: Draft, at: Point, radius: float) -> BaseGeometry:
    """Adds a fenced camp, and returns the ground inside the fence."""
    yard = blob(draft.chance, at, radius + _FENCE, rough=0.2)
    _fence(draft, yard)
    free = grown(yard, -_FENCE - 0.2) - draft.trail_ground - _lanes(draft, yard)
    turn = draft.chance.uniform(0, math.tau)
    wanted = [("hut", 2.6, 1.9, "tent"), ("hut", 2.4, 1.8, "tent"), ("ruins", 1.9, 1.3, "stores")]
    for angle in (turn + k * 2.4 for k in range(40)):
        if not wanted:
            break
        kind, long, wide, look = wanted[0]
        out = 2.0 if look == "stores" else radius * 0.66
        if free.contains(shape := oblong(polar(out, angle, at), long, wide, angle + math.pi / 2)):
            draft.add(kind, shape, look)
            free -= grown(shape, 0.4 if len(wanted) == 2 else _LANE)
            wanted.pop(0)
    draft.reserve(grown(yard, 1.5))
    return grown(yard, -_FENCE - 0.3)


def mission(draft: Draft, near: Point) -> None:
    dry = draft.buildable(grown(draft.table, -1)) - grown(draft.water, _LANE)
    free = dry - draft.trail_ground - grown(draft.reserved, _LANE) - draft.passable
    for attempt in range(30):
        at = polar(attempt * 0.2, attempt * 2.4, near)
        if free.contains(house := oblong(at, 4.2, 2.6, draft.chance.uniform(-0.4, 0.4))):
            draft.add("hut", house, "mission")
            draft.reserve(grown(house, _LANE))
            _fields(draft, grown(house, 1.2), 1)
            return


def _huts(draft: Draft, yard: Polygon) -> list[BaseGeometry]:
    """Huts in a ring inside the fence, leaving the gates and the middle open."""
    ways = grown(shapely.MultiLineString(draft.trails), 1.1) | _lanes(draft, yard) | draft.passable
    free, huts = (grown(yard, -_FENCE) & draft.table) - ways, []
    for inset in (_FENCE + 1.3, _FENCE + 4.6):
        for ring in (part.exterior for part in polygons(grown(yard, -inset))):
            for step in range(int(ring.length / 0.4)):
                hut = grown(ring.interpolate(step * 0.4), draft.chance.uniform(0.95, 1.25), 4)
                if free.contains(hut):
                    huts.append(hut)
                    free -= grown(hut, _LANE)
    return huts


def _gates(draft: Draft, yard: Polygon) -> list[Point]:
    """Gates where trails cross the fence, plus widely spaced ones until two are on the table."""
    ring, inner = yard.exterior, grown(draft.table, -2)
    gates = corners_of(ring & shapely.MultiLineString(draft.trails))
    gates = gates if draft.old_generator else _few_and_apart(gates, inner, ring.length)
    spots = [place_of(p) for k in range(24) if inner.contains(p := ring.interpolate(k / 24, normalized=True))]
    spots = [spot for spot in spots if not draft.water.dwithin(shapely.Point(spot), 2.5)] or spots
    while spots and sum(inner.contains(shapely.Point(gate)) for gate in gates) < 2:
        furthest = max(spots, key=lambda spot: min((math.dist(spot, at) for at in gates), default=spot[0]))
        gates.append(furthest)
        spots = [spot for spot in spots if math.dist(spot, furthest) > 2 * _GATE]
    return gates


def _few_and_apart(crossings: list[Point], inner: BaseGeometry, fence: float) -> list[Point]:
    """Thins out the gates, so that grazing or converging trails do not remove most of the fence."""
    gates: list[Point] = []
    for at in sorted(crossings, key=lambda at: (not inner.contains(shapely.Point(at)), at)):
        if all(math.dist(at, gate) > 2 * _GATE for gate in gates):
            gates.append(at)
    return gates[: max(2, int(_MOST_OPEN * fence / _GATE))]


def _lanes(draft: Draft, yard: Polygon) -> BaseGeometry:
    lanes = [LineString([gate, place_of(yard.centroid)]) for gate in _gates(draft, yard)]
    return grown(shapely.MultiLineString(lanes), draft.base / 2 + 0.2)


def _fence(draft: Draft, yard: Polygon) -> None:
    openings = grown(shapely.MultiPoint(_gates(draft, yard)), _GATE / 2)
    openings |= draft.trail_ground if draft.old_generator else Polygon()
    draft.add("open", yard)
    draft.add("boma", yard - grown(yard, -_FENCE) - openings)


def _fields(draft: Draft, beside: BaseGeometry, count: int) -> None:
    dry = draft.buildable(draft.table) - grown(draft.water, 0.5)
    free = dry - draft.trail_ground - grown(draft.reserved, 0.4)
    centre = place_of(beside.centroid)
    for _ in range(25):
        edge = place_of(beside.boundary.interpolate(draft.chance.random(), normalized=True))
        angle = bearing(centre, edge) + math.pi / 2
        field = oblong(towards(edge, centre, -2.5), draft.chance.uniform(4, 6), 3.2, angle)
        if count and free.contains(field):
            draft.add("crops", field)
            draft.reserve(field)
            free -= grown(field, 0.6)
            count -= 1
