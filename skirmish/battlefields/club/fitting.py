"""Gives a fight the table that a club has, in place of the one that it would choose."""

import math
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.club.laying import lay_out
from skirmish.battlefields.club.table import ClubTable
from skirmish.battlefields.generate import Battlefield, TableSpec, generate
from skirmish.battlefields.shapes import place_of
from skirmish.battlefields.summits import Summit
from skirmish.files.errors import BadInput
from skirmish.table.layout import LARGEST_GENERATED, SMALLEST_GENERATED, Layout, Path, Point
from skirmish.table.outlines import corners_of, grown
from skirmish.table.paths import middle

_OUTSIDE_A_CAMP = 6.0  # inches to the nearest edge, at least
_LEAST_CAMP = 60.0  # square inches inside a drawn fence
_STRIDE = 2.0  # inches between the corners of a way that is traced


def table_for_a_fight(club: ClubTable | Layout | None, spec: TableSpec, seed: int) -> Battlefield:
    if club is None or club == ClubTable():
        return generate(spec, seed)
    if isinstance(club, Layout):
        return _as_drawn(club, spec)
    spec = _resized(spec, club.width or spec.width, club.depth or spec.depth)
    field = generate(spec, seed) if club.scenery is None else lay_out(spec, club.scenery, seed)
    return replace(field, is_a_clubs=True, held=spec.clear)


def _resized(spec: TableSpec, width: float, depth: float) -> TableSpec:
    across, up = width / spec.width, depth / spec.depth

    def scaled(places: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((x * across, y * up) for x, y in places)

    def moved(summit: Summit) -> Summit:
        start, end = scaled((summit.start, summit.end))
        return summit._replace(start=start, end=end, broad=summit.broad * max(0.8, min(across, up)))

    return replace(
        spec,
        width=width,
        depth=depth,
        camp=min(spec.camp, min(width, depth) / 2 - _OUTSIDE_A_CAMP),
        clear=spec.clear and _moved_to(spec.clear, *scaled((middle(spec.clear),))),
        crossing=spec.crossing and (spec.crossing[0] * across, spec.crossing[1] * across),
        homeland=spec.homeland and scaled(spec.homeland),
        clearing=scaled(spec.clearing),
        town=spec.town and scaled((spec.town,))[0],
        summits=tuple(map(moved, spec.summits)),
    )


def _moved_to(places: tuple[Point, ...], aim: Point) -> tuple[Point, ...]:
    x, y = middle(places)
    return tuple((round(east + aim[0] - x, 2), round(north + aim[1] - y, 2)) for east, north in places)


def _as_drawn(layout: Layout, spec: TableSpec) -> Battlefield:
    if not all(SMALLEST_GENERATED <= side <= LARGEST_GENERATED for side in (layout.width, layout.depth)):
        raise BadInput(f'a table for an encounter is {SMALLEST_GENERATED}" to {LARGEST_GENERATED}" each way.')
    spec = _resized(spec, layout.width, layout.depth)
    way = _traced(layout, spec.waterway) if spec.trail or spec.waterway else ()
    camp = _camp_on(layout, spec.camp) if spec.camp else ()
    return Battlefield(layout, way, camp, is_a_clubs=True, held=spec.clear and _on_dry_ground(layout, spec))


def _ground(layout: Layout, *kinds: str) -> BaseGeometry:
    pieces = (shapely.Polygon(piece.outline) for piece in layout.pieces if piece.kind in kinds)
    return shapely.union_all([shapely.Polygon(), *pieces])


def _traced(layout: Layout, afloat: bool) -> Path:
    """The middle of the trail or river from west to east. Where there is no trail, it goes straight on."""
    ground = _ground(layout, "ford", "bridge", *(("river", "lake") if afloat else ("trail",)))
    y, way = layout.depth / 2, []
    for x in np.linspace(0, layout.width, math.ceil(layout.width / _STRIDE) + 1).tolist():
        inside = min(max(x, 0.3), layout.width - 0.3)
        cuts = shapely.get_parts(ground & shapely.LineString([(inside, 0), (inside, layout.depth)]))
        middles = [place_of(cut.centroid)[1] for cut in cuts if cut.length >= 1]
        if afloat and not middles:
            raise BadInput(
                "this fight needs a river from the west edge to the east, and that table has none."
            )
        y = min(((abs(at - y), at) for at in middles), default=(0.0, y))[1]
        way.append((round(x, 2), round(y, 2)))
    return tuple(way)


def _camp_on(layout: Layout, radius: float) -> tuple[Point, ...]:
    """Inside the thorn fence, or else in the middle."""
    fenced = grown(_ground(layout, "boma").convex_hull, -1.0)
    camp = fenced if fenced.area >= _LEAST_CAMP else grown(shapely.Point(layout.centre), radius, 3)
    return tuple((round(x, 2), round(y, 2)) for x, y in corners_of(camp.simplify(0.2))[:-1])


def _on_dry_ground(layout: Layout, spec: TableSpec) -> tuple[Point, ...]:
    blocked = grown(_ground(layout, "river", "lake", "hut", "cliff", "building"), spec.base)
    aim, margin = middle(spec.clear), 4
    xs, ys = (range(margin, int(side) - margin) for side in (layout.width, layout.depth))
    for at in sorted(((x, y) for x in xs for y in ys), key=lambda at: math.dist(at, aim)):
        if not blocked.intersects(shapely.MultiPoint(places := _moved_to(spec.clear, at))):
            return places
    raise BadInput("that table has no open ground for the prisoners to stand on.")
