"""Villages, camps and mission stations."""

import math

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import blob, oblong, place_of, polygons
from skirmish.table.layout import Point
from skirmish.table.paths import polar, towards

_FENCE = 0.8
_GATE = 3.0
_LANE = 1.25  # between buildings, so that a base can pass


def village(draft: Draft, ground: BaseGeometry) -> None:
    dry = (draft.at_home(ground) - draft.water.buffer(1.0) - draft.taken.buffer(1.0)).buffer(-2.2).buffer(2.2)
    for yard in polygons(dry, 35):
        if len(huts := _huts(draft, yard)) < 2:  # too little of it is on the table
            continue
        _fence(draft, yard)
        for hut in huts:
            draft.add("hut", hut)
        draft.take(yard)
        _fields(draft, yard, 3)


def camp(draft: Draft, at: Point, radius: float) -> Polygon:
    """Gives the ground inside the fence."""
    yard = blob(draft.chance, at, radius + _FENCE, rough=0.2)
    _fence(draft, yard)
    free, turn = (
        yard.buffer(-_FENCE - 0.2) - draft.beaten - _lanes(draft, yard),
        draft.chance.uniform(0, math.tau),
    )
    wanted = [("hut", 2.6, 1.9, "tent"), ("hut", 2.4, 1.8, "tent"), ("ruins", 1.9, 1.3, "stores")]
    for angle in (turn + k * 2.4 for k in range(40)):
        if not wanted:
            break
        kind, long, wide, look = wanted[0]
        out = 2.0 if look == "stores" else radius * 0.66
        if free.contains(shape := oblong(polar(out, angle, at), long, wide, angle + math.pi / 2)):
            draft.add(kind, shape, look)
            free -= shape.buffer(0.4 if len(wanted) == 2 else _LANE)
            wanted.pop(0)
    draft.take(yard.buffer(1.5))
    return yard.buffer(-_FENCE - 0.3)


def mission(draft: Draft, near: Point) -> None:
    free = (
        draft.at_home(draft.table.buffer(-1))
        - draft.water.buffer(_LANE)
        - draft.beaten
        - draft.taken.buffer(_LANE)
        - draft.passable
    )
    for attempt in range(30):
        at = polar(attempt * 0.2, attempt * 2.4, near)
        if free.contains(house := oblong(at, 4.2, 2.6, draft.chance.uniform(-0.4, 0.4))):
            draft.add("hut", house, "mission")
            draft.take(house.buffer(_LANE))
            _fields(draft, house.buffer(1.2), 1)
            return


def _huts(draft: Draft, yard: Polygon) -> list[Polygon]:
    """In a ring inside the fence, leaving the gates and the middle open."""
    ways = shapely.MultiLineString(draft.trails).buffer(1.1) | _lanes(draft, yard) | draft.passable
    free, huts = (yard.buffer(-_FENCE) & draft.table) - ways, []
    for inset in (_FENCE + 1.3, _FENCE + 4.6):
        for ring in (part.exterior for part in polygons(yard.buffer(-inset))):
            for step in range(int(ring.length / 0.4)):
                hut = ring.interpolate(step * 0.4).buffer(draft.chance.uniform(0.95, 1.25), quad_segs=4)
                if free.contains(hut):
                    huts.append(hut)
                    free -= hut.buffer(_LANE)
    return huts


def _gates(draft: Draft, yard: Polygon) -> list[Point]:
    """Where trails come in, and then wherever is furthest from a gate, until two are on the table."""
    ring, inner = yard.exterior, draft.table.buffer(-2)
    gates = [
        (x, y) for x, y in shapely.get_coordinates(ring & shapely.MultiLineString(draft.trails)).tolist()
    ]
    spots = [place_of(p) for k in range(24) if inner.contains(p := ring.interpolate(k / 24, normalized=True))]
    water = draft.water
    spots = [spot for spot in spots if not water.dwithin(shapely.Point(spot), 2.5)] or spots
    while spots and sum(inner.contains(shapely.Point(gate)) for gate in gates) < 2:
        gates.append(
            max(spots, key=lambda spot: min((math.dist(spot, gate) for gate in gates), default=spot[0]))
        )
        spots = [spot for spot in spots if math.dist(spot, gates[-1]) > 2 * _GATE]
    return gates


def _lanes(draft: Draft, yard: Polygon) -> BaseGeometry:
    middle = place_of(yard.centroid)
    return shapely.MultiLineString([LineString([gate, middle]) for gate in _gates(draft, yard)]).buffer(0.7)


def _fence(draft: Draft, yard: Polygon) -> None:
    openings = shapely.MultiPoint(_gates(draft, yard)).buffer(_GATE / 2) | draft.beaten
    draft.add("open", yard)
    draft.add("boma", yard - yard.buffer(-_FENCE) - openings)


def _fields(draft: Draft, beside: Polygon, count: int) -> None:
    free = draft.at_home(draft.table) - draft.water.buffer(0.5) - draft.beaten - draft.taken.buffer(0.4)
    centre = place_of(beside.centroid)
    for _ in range(25):
        edge = place_of(beside.exterior.interpolate(draft.chance.random(), normalized=True))
        angle = math.atan2(edge[1] - centre[1], edge[0] - centre[0]) + math.pi / 2
        field = oblong(towards(edge, centre, -2.5), draft.chance.uniform(4, 6), 3.2, angle)
        if count and free.contains(field):
            draft.add("crops", field)
            draft.take(field)
            free -= field.buffer(0.6)
            count -= 1
