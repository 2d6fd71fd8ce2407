"""Bridges and fords: wherever a trail meets the water, and wherever else the table needs one."""

import math

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.draft import TRAIL_WIDTH, Draft
from skirmish.battlefields.shapes import heading_at, oblong, place_of, polygons
from skirmish.table.outlines import grown
from skirmish.table.paths import bearing, between, polar

_FORD = 3.6  # inches of bank
_ASHORE = 0.15  # more than two outlines move when simplified, or a thread of water could bar the ford
_CLEARANCE = 0.7  # a base's radius, and a little over
_LONGEST_DETOUR = 22  # inches of river with no way across
_LEAST_GROUND = 1.5  # square inches that are worth a ford


def lay_trails(draft: Draft) -> None:
    water = draft.water
    for wet in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(draft.trails) & water)):
        if not isinstance(wet, LineString) or wet.is_empty:
            continue
        start, end = place_of(wet.interpolate(0)), place_of(wet.interpolate(wet.length))
        if _is_bridged(draft, wet):
            angle = bearing(start, end)
            draft.add("bridge", oblong(between(start, end, 0.5), wet.length + 2.6, 2.3, angle))
        else:
            _ford(draft, wet)
    draft.add("trail", draft.trail_ground - water - draft.drawn("boma", "hut", "building"))
    draft.passable |= grown(draft.trail_ground, TRAIL_WIDTH / 4)


def _is_bridged(draft: Draft, wet: LineString) -> bool:
    if draft.bridges is None:
        return 1.5 < wet.length < 5.5 and draft.chance.random() < 0.7
    return bool(wet.dwithin(shapely.MultiPoint(draft.bridges), 1.0))


def add_reeds(draft: Draft, trail: LineString) -> None:
    """Adds reed beds along the bank near a trail, where a swimmer can lie hidden."""
    water = draft.water
    edge = grown(water, 1.6) - grown(water, -1.1)
    beds = (edge & grown(trail & water, 6.5)) - grown(draft.trail_ground, 1.0) - draft.reserved
    draft.add("swamp", grown(grown(beds, -0.5), 0.5))
    draft.reserve(beds)


def add_fords(draft: Draft) -> None:
    """Adds fords so that no stretch of river is far from a crossing."""
    lakes, obstacles = draft.drawn("lake"), draft.drawn("boma", "hut", "building", "rocks")
    inner = grown(draft.table, -3.5) - grown(lakes, 3) - grown(obstacles, 3)
    for course in draft.courses:
        for inches in range(draft.chance.randint(3, 8), int(course.length), 2):
            spot, crossings = course.interpolate(inches), draft.drawn("ford", "bridge")
            if inner.contains(spot) and not crossings.dwithin(spot, _LONGEST_DETOUR * 0.7):
                at, across = place_of(spot), heading_at(course, inches) + math.pi / 2
                way = LineString([polar(far, across, at) for far in (-5, 5)])
                if (way & draft.water).length < 7:
                    _ford(draft, way)


def connect_ground(draft: Draft) -> None:
    """Adds fords until all the ground of any size can be reached on foot."""
    for _ in range(12):
        barrier = (draft.water - draft.drawn("ford", "bridge")) | draft.drawn("hut", "building", "cliff")
        ground = grown(draft.table, -_CLEARANCE) - grown(barrier, _CLEARANCE, 3)
        parts = [
            p for p in shapely.get_parts(ground) if p.area > _LEAST_GROUND or p.intersects(draft.passable)
        ]
        if len(parts) < 2:
            return
        cut_off = min(parts, key=lambda part: part.area)
        rest = shapely.union_all([part for part in parts if part is not cut_off])
        inner = grown(draft.table, -2.5) - grown(draft.drawn("hut", "building", "cliff"), 2.5)
        banks = (side if (side & inner).is_empty else side & inner for side in (cut_off, rest))
        _ford(draft, shapely.shortest_line(*banks))


def _ford(draft: Draft, way: BaseGeometry) -> None:
    shallows: BaseGeometry = grown(way, _FORD / 2, 2) & grown(draft.water, _ASHORE)
    draft.add("ford", shapely.union_all([Polygon(), *polygons(shallows)]))
    draft.passable |= grown(way, _FORD / 2)
