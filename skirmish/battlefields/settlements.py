"""Villages, camps and mission stations."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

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
_BEHIND = _FENCE + 0.5  # inches from a great house to the outside of the fence
_YARD_FOR_A_HOUSE = 220  # square inches of village for each great house after the first
_TOWN = 6.6  # inches from its middle to its fence
_SITES_TRIED = 6
_IN_THE_WAY = ("river", "lake", "ford", "bridge", "trail", "hut", "building", "cliff", "boma")


class _House(NamedTuple):
    floor: Polygon
    doors: tuple[Point, ...]
    steps: tuple[Point, ...]  # a pace outside each door

    @property
    def porches(self) -> BaseGeometry:
        """The ground before its doors, which must stay open."""
        return grown(shapely.MultiPoint(self.steps), 1.2, 2)


def village(draft: Draft, ground: BaseGeometry) -> bool:
    """Builds on the ground, or on more if a great house leaves too little. Returns whether it could."""
    if not draft.houses:
        return _village(draft, ground)
    return any(_village(draft, grown(ground, more, 2)) for more in (0.5, 2.0, 3.5))


def _village(draft: Draft, ground: BaseGeometry) -> bool:
    fences = draft.drawn("boma").area
    free = draft.buildable(ground) - grown(draft.water, 1.0) - grown(draft.reserved, 1.0)
    for plot in polygons(grown(grown(free, -2.2), 2.2), 35):
        yard, houses = _with_great_houses(draft, plot) if draft.houses else (plot, [])
        if len(huts := _huts(draft, yard, houses)) < 2 or (draft.houses and not houses):
            continue  # too little of it is on the table
        _fence(draft, yard, houses)
        for house in houses:
            draft.add("building", house.floor, doors=house.doors)
        for hut in huts:
            draft.add("hut", hut)
        draft.reserve(yard)
        _fields(draft, yard, 3)
    return draft.drawn("boma").area > fences


def town(draft: Draft, near: Point) -> None:
    """Builds a village on the roomiest ground near a place, if there is any."""
    free = draft.buildable(draft.table) - grown(draft.water | draft.reserved, 1.0, 2)

    def merit(at: Point) -> float:
        return round((grown(shapely.Point(at), _TOWN, 3) & free).area - 2 * math.dist(at, near), 3)

    grid = product(range(3, int(draft.width) - 2, 3), range(3, int(draft.depth) - 2, 3))
    sites = sorted((at for at in grid if shapely.contains_xy(free, *at)), key=merit, reverse=True)
    for at in sites[:_SITES_TRIED]:
        if village(draft, blob(draft.chance, at, _TOWN, rough=0.3)):
            return


def camp(draft: Draft, at: Point, radius: float, fence: bool = True, captives: bool = False) -> BaseGeometry:
    """Adds a camp, and returns the ground inside it. Raiders pitch more tents, round their `captives`."""
    yard = blob(draft.chance, at, radius + _FENCE, rough=0.2)
    if fence:
        _fence(draft, yard)
    else:
        draft.add("open", yard)
    free = grown(yard, -_FENCE - 0.2) - draft.trail_ground - _lanes(draft, yard)
    turn = draft.chance.uniform(0, math.tau)
    wanted = [("hut", 2.6, 1.9, "tent"), ("hut", 2.4, 1.8, "tent"), ("ruins", 1.9, 1.3, "stores")]
    if captives:
        free, wanted = free - grown(draft.passable, 0.5, 2), wanted[:2] * 2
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
    if not draft.houses:
        return _solid_mission(draft, near)
    site, turn = _building_site(draft), draft.building_chance.randrange(4)
    for (long, wide), attempt in product(((7.0, 4.4), (5.6, 3.8)), range(80)):
        facing = (turn + attempt) * math.pi / 2 + draft.building_chance.uniform(-0.4, 0.4)
        if not shapely.contains_xy(site, *(at := polar(attempt * 0.14, attempt * 2.4, near))):
            continue
        house = _house(at, long, wide, facing, end_door=True)
        if site.contains(house.floor) and draft.table.contains(house.porches):
            draft.add("building", house.floor, "mission", doors=house.doors)
            draft.reserve(grown(house.floor, _LANE) | house.porches)
            return _fields(draft, grown(house.floor, 1.8), 1)
    return None


def _solid_mission(draft: Draft, near: Point) -> None:
    dry = draft.buildable(grown(draft.table, -1)) - grown(draft.water, _LANE)
    free = dry - draft.trail_ground - grown(draft.reserved, _LANE) - draft.passable
    # A tile's face has little room, so there it is smaller, square to the edges and longer looked for.
    long, wide, askew, step = (4.2, 2.6, 0.4, 0.2) if draft.old_generator else (3.0, 1.8, 0.0, 0.02)
    for attempt in range(round(6 / step)):
        at = polar(attempt * step, attempt * 2.4, near)
        if free.contains(house := oblong(at, long, wide, draft.chance.uniform(-askew, askew))):
            draft.add("hut", house, "mission")
            draft.reserve(grown(house, _LANE))
            _fields(draft, grown(house, 1.2), 1)
            return


def _house(at: Point, long: float, wide: float, facing: float, end_door: bool = False) -> _House:
    """An oblong house with a door in the middle of the long wall that is `facing` some way."""
    ways = [(wide / 2, facing), (long / 2, facing + math.pi / 2)][: 1 + end_door]
    doors = (polar(far, angle, at) for far, angle in ways)
    steps = tuple(polar(far + 1.0, angle, at) for far, angle in ways)
    floor = oblong(at, long, wide, facing + math.pi / 2)
    return _House(floor, tuple((round(x, 2), round(y, 2)) for x, y in doors), steps)


def _building_site(draft: Draft) -> BaseGeometry:
    """Where a building may stand, with room to walk all round it."""
    taken = draft.water | draft.reserved | draft.own(*_IN_THE_WAY)
    ground = grown(draft.buildable(draft.table), -_BEHIND - 0.2, 2) - grown(taken, _BEHIND + 1.0, 3)
    contours = shapely.union_all([shapely.LinearRing(p.outline) for p in draft.on_top if p.kind == "hill"])
    return ground - grown(draft.trail_ground | draft.passable, 0.3, 2) - grown(contours, 0.3, 2)


def _with_great_houses(draft: Draft, plot: Polygon) -> tuple[Polygon, list[_House]]:
    """Great houses that back on to the fence and face the middle, and the yard, let out to hold them."""
    chance, houses, shown = draft.building_chance, list[_House](), plot & draft.table
    if shown.is_empty:
        return plot, houses
    centre, start = place_of(shown.centroid), chance.random()
    site = _building_site(draft) - grown(shapely.Point(centre), 1.2, 2)
    long, wide = chance.uniform(5.2, 6.0), chance.uniform(3.8, 4.2)
    for inset, step in product((2.2, 3.4, 1.0, -0.2, -1.4), range(24)):
        edge = place_of(plot.exterior.interpolate((start + step * 7 / 24) % 1, normalized=True))
        if not shapely.contains_xy(site, *(at := towards(edge, centre, inset))):
            continue
        house = _house(at, long, wide, bearing(edge, centre))
        if site.contains(house.floor) and plot.intersects(house.floor):
            houses.append(house)
            site -= grown(house.floor, 4.0, 2)
            if len(houses) > shown.area / _YARD_FOR_A_HOUSE:
                break
    if not houses:
        return plot, houses
    grounds = shapely.union_all([plot, *(grown(house.floor, _BEHIND, 3) for house in houses)])
    smooth = draft.buildable(grown(grown(grounds, 5, 4), -5, 4)) - grown(draft.water | draft.reserved, 0.9, 3)
    return max(polygons(smooth), key=lambda part: part.area), houses


def _huts(draft: Draft, yard: Polygon, houses: Sequence[_House]) -> list[BaseGeometry]:
    """Huts in a ring inside the fence, leaving the gates and the middle open."""
    ways = grown(shapely.MultiLineString(draft.trails), 1.1) | _lanes(draft, yard, houses) | draft.passable
    for house in houses:
        ways |= grown(house.floor, _LANE, 3) | grown(house.porches, 0.4, 2)
    free, huts = (grown(yard, -_FENCE) & draft.table) - ways, []
    for inset in (_FENCE + 1.3, _FENCE + 4.6):
        for ring in (part.exterior for part in polygons(grown(yard, -inset))):
            for spot in shapely.line_interpolate_point(
                ring, [k * 0.4 for k in range(int(ring.length / 0.4))]
            ):
                radius = draft.chance.uniform(0.95, 1.25)
                if free.contains(spot) and free.contains(hut := grown(spot, radius, 4)):
                    huts.append(hut)
                    free -= grown(hut, _LANE)
    return huts


def _gates(draft: Draft, yard: Polygon, houses: Sequence[_House]) -> list[Point]:
    """Gates where trails cross the fence, plus widely spaced ones until two are on the table."""
    ring, inner = yard.exterior, grown(draft.table, -2)
    gates = corners_of(ring & shapely.MultiLineString(draft.trails))
    gates = gates if draft.old_generator else _few_and_apart(gates, inner, ring.length)
    spots = [place_of(p) for k in range(24) if inner.contains(p := ring.interpolate(k / 24, normalized=True))]
    for house in houses:
        spots = [spot for spot in spots if not house.floor.dwithin(shapely.Point(spot), _GATE)]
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


def _lanes(draft: Draft, yard: Polygon, houses: Sequence[_House] = ()) -> BaseGeometry:
    lanes = [LineString([gate, place_of(yard.centroid)]) for gate in _gates(draft, yard, houses)]
    return grown(shapely.MultiLineString(lanes), draft.base / 2 + 0.2)


def _fence(draft: Draft, yard: Polygon, houses: Sequence[_House] = ()) -> None:
    openings = grown(shapely.MultiPoint(_gates(draft, yard, houses)), _GATE / 2)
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
