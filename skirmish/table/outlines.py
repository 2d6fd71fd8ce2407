"""Validates users' outlines, and wraps shapely so that its results are the same on every system."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.files.errors import BadInput
from skirmish.table.layout import Point

_SEAM = 1e-5  # gaps and slivers thinner than this come from rounding, not from the author
_GRID = 1 / 2**20


def clean_outline(corners: Sequence[Point]) -> tuple[Point, ...]:
    """The outline anticlockwise and unclosed, whichever way it was drawn."""
    ring = [c for c, after in zip(corners, [*corners[1:], *corners[:1]], strict=True) if c != after]
    if len(set(ring)) < 3:
        raise BadInput("an outline needs at least 3 different corners.")
    shape = Polygon(ring)
    if shape.convex_hull.area < _SEAM:
        raise BadInput("the outline encloses no ground: its corners are in a line.")
    if not shape.is_valid:
        place = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shape) or "")
        near = f" near ({float(place[1]):.4g}, {float(place[2]):.4g})" if place else ""
        raise BadInput(f"the outline crosses itself{near}. List its corners in order, going round it.")
    if not shape.exterior.is_ccw:
        ring.reverse()
    first = ring.index(min(ring))
    return tuple(ring[first:] + ring[:first])


def corners_of(shape: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def whole(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    """The union of shapes, with no seam where they abut."""
    return mitred(shapely.union_all([mitred(shape, _SEAM) for shape in shapes]), -_SEAM)


def without(shape: BaseGeometry, hole: BaseGeometry) -> BaseGeometry:
    """The difference of two shapes, with no slivers where their outlines run together."""
    return shape if hole.is_empty else mitred(mitred(shape.difference(hole), -_SEAM), _SEAM)


def clipped(shape: BaseGeometry, bounds: BaseGeometry) -> BaseGeometry:
    """The intersection of two shapes, without the lines and points where they only touch."""
    shared = shape & bounds
    if isinstance(shared, Polygon | MultiPolygon):
        return shared
    return MultiPolygon([part for part in shapely.get_parts(shared) if isinstance(part, Polygon)])


def rings_of(shape: BaseGeometry) -> list[list[Point]]:
    """Closed rings that have the shape on their left, in an order that is the same on every system."""
    # Adding 0 turns −0 into 0.
    shape, rings = shapely.transform(shape, lambda places: places.round(10) + 0.0).normalize(), []
    for part in in_order(shape):
        for ring, anticlockwise in [(part.exterior, True), *((hole, False) for hole in part.interiors)]:
            rings.append(corners_of(ring if ring.is_ccw == anticlockwise else ring.reverse()))
    return rings


def grown(shape: BaseGeometry, inches: float, corners: int = 16) -> BaseGeometry:
    """A shape buffered by some inches, which may be negative, with `corners` to each quarter circle.

    shapely uses the system's sines, whose last bits vary, so the result is snapped to a grid.
    """
    rounded: BaseGeometry = shapely.transform(
        shape.buffer(inches, corners), lambda places: np.rint(places / _GRID) * _GRID
    )
    rounded = rounded if rounded.is_valid else mitred(rounded, 0.0)
    return MultiPolygon(in_order(rounded)) if isinstance(rounded, MultiPolygon) else rounded


def in_order(shape: BaseGeometry) -> list[Polygon]:
    """A shape's polygons, from east to west. shapely's own order differs between systems."""
    parts = (part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty)
    return sorted(parts, key=lambda part: (-part.bounds[2], part.bounds))


def mitred(shape: BaseGeometry, inches: float) -> BaseGeometry:
    return shape.buffer(inches, join_style="mitre", mitre_limit=1000)
