"""Natural-looking shapes."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.arithmetic import cos_sin
from skirmish.table.kernels.angles import sin
from skirmish.table.layout import Point
from skirmish.table.outlines import clean_outline, corners_of, grown
from skirmish.table.paths import bearing, between, polar

_DISC = np.array([cos_sin(-math.tau * k / 12) for k in range(12)])


def blob(chance: Random, at: Point, radius: float, rough: float = 1.0) -> Polygon:
    waves = [(k, rough * chance.uniform(0.05, 0.3) / k, chance.uniform(0, math.tau)) for k in (2, 3, 4, 5)]
    stretch, count = 1 + chance.uniform(0, 0.35) * rough, max(14, min(30, round(radius * 6)))
    corners = [
        polar(radius * (1 + math.fsum(far * sin(k * angle + phase) for k, far, phase in waves)), angle)
        for angle in (math.tau * corner / count for corner in range(count))
    ]
    shape = Polygon([(x * stretch, y / stretch) for x, y in corners])
    return _placed(shape, at, chance.uniform(0, math.pi))


def ridge(chance: Random, at: Point, radius: float, long: float) -> BaseGeometry:
    """Three knolls that run together along a bent spine, the largest at `at`."""
    heading, knolls = chance.uniform(0, math.tau), [blob(chance, at, radius, 0.6)]
    for angle in (heading, heading + math.pi + chance.uniform(-0.8, 0.8)):
        end = polar(long * chance.uniform(0.4, 0.6), angle, at)
        knolls.append(blob(chance, end, radius * chance.uniform(0.65, 0.95), 0.8))
    return grown(grown(shapely.union_all(knolls), 4, 4), -4, 4)


def _placed(shape: Polygon, at: Point, angle: float) -> Polygon:
    """The shape rotated about the origin, then moved to `at`."""
    east, north = cos_sin(angle)
    turned = ((x * east - y * north, x * north + y * east) for x, y in corners_of(shape))
    return Polygon([(at[0] + x, at[1] + y) for x, y in turned])


def craggy(chance: Random, shape: Polygon) -> Polygon:
    """The shape with a jagged edge."""
    middle = place_of(shape.centroid)
    return Polygon([between(middle, corner, chance.uniform(0.72, 1.0)) for corner in corners_of(shape)[:-1]])


def oblong(at: Point, long: float, wide: float, angle: float) -> Polygon:
    return _placed(shapely.box(-long / 2, -wide / 2, long / 2, wide / 2), at, angle)


def bend(start: Point, corner: Point, end: Point) -> list[Point]:
    """A curve that leaves `start` and reaches `end` in line with the corner, so that two join smoothly."""
    shares = np.linspace(0, 1, 11)[:, None]
    curve = np.square(1 - shares) * start + 2 * shares * (1 - shares) * corner + np.square(shares) * end
    return [(x, y) for x, y in curve.tolist()]


class Warp:
    """A smooth, random distortion of the plane, which hides the tile grid and keeps lines joined."""

    def __init__(self, chance: Random, strength: float = 1.0) -> None:
        self._waves = []
        for axis, (long, far) in product((0, 1), ((47, 1.5), (23, 0.9), (17, 0.6), (10, 0.25))):
            slant, phase = 0.5 * sin(chance.uniform(0, math.tau)), chance.uniform(0, math.tau)
            self._waves.append((slant, math.tau / long, strength * far, phase, axis))
        self._known: dict[Point, Point] = {}  # a cache: every window asks about the same places

    def __call__(self, place: Point) -> Point:
        if place not in self._known:
            moved = list(place)
            for slant, rate, far, phase, axis in self._waves:
                # A wave runs mostly across the way that it pushes, so that it bends lines and seldom bunches.
                along = place[1 - axis] + slant * place[axis]
                moved[axis] += far * sin(along * rate + phase)
            self._known[place] = (moved[0], moved[1])
        return self._known[place]

    def noise(self, place: Point) -> float:
        """Smooth noise, between about −1 and 1."""
        return (self((place[0] * 1.7 + 9, place[1] * 1.7))[0] - place[0] * 1.7 - 9) / 2.5


def ribbon(places: Sequence[Point], half_widths: Sequence[float]) -> BaseGeometry:
    discs = shapely.polygons(np.array(places)[:, None] + np.array(half_widths)[:, None, None] * _DISC)
    return shapely.union_all(shapely.convex_hull(shapely.union(discs[:-1], discs[1:])))


def polygons(shape: BaseGeometry, least: float = 0.0) -> Iterator[Polygon]:
    """The shape's polygons larger than `least`, split at any holes, since an outline cannot have one."""
    for part in shapely.get_parts(shape):
        if isinstance(part, Polygon) and part.interiors:
            x0, y0, x1, y1 = part.bounds
            hole, *others = list(part.interiors)
            cut = round(hole.centroid.x, 2)
            if not hole.bounds[0] < cut < hole.bounds[2]:  # a pinhole, which the cut would miss
                yield from polygons(Polygon(part.exterior, others), least)
                continue
            for half in (shapely.box(x0 - 1, y0 - 1, cut, y1 + 1), shapely.box(cut, y0 - 1, x1 + 1, y1 + 1)):
                yield from polygons(part & half, least)
        elif isinstance(part, Polygon) and part.area > least:
            yield part


def outlines_of(shape: BaseGeometry, within: float) -> Iterator[tuple[Point, ...]]:
    """Simplified outlines, rounded to 0.01" so that a table is the same after saving and loading."""
    for whole in polygons(shape.simplify(within), 0.4):
        for part in polygons(shapely.set_precision(whole, 0.01), 0.4):
            yield clean_outline([(round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in corners_of(part)])


def heading_at(line: LineString, inches: float) -> float:
    before, after = line.interpolate(max(0.0, inches - 0.5)), line.interpolate(inches + 0.5)
    return bearing((before.x, before.y), (after.x, after.y))


def place_of(point: BaseGeometry) -> Point:
    return corners_of(point)[0]
