"""A table from a seed."""

import math
import random
from dataclasses import dataclass

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.dice.streams import derive
from skirmish.files.errors import BadInput, choose
from skirmish.table.layout import REGIONS, Edge, Layout, Path, Piece, Point, Region
from skirmish.table.outlines import clean_outline

_COVER = {
    "veldt": ("tall-grass", "scrub", "scrub", "rocks", "thicket"),
    "jungle": ("jungle", "jungle", "jungle", "tall-grass", "thicket"),
    "swamp": ("swamp", "swamp", "tall-grass", "jungle", "thicket"),
    "desert": ("scrub", "rocks", "rocks"),
    "mountain": ("rocks", "rocks", "scrub"),
}


@dataclass(frozen=True)
class Wanted:
    region: Region
    width: float = 48.0
    depth: float = 48.0
    river: str = ""
    trail: bool = False
    camp: bool = False
    village: Edge | None = None
    reach: tuple[Point, ...] = ()
    clear: tuple[tuple[Point, ...], ...] = ()


@dataclass(frozen=True)
class Battlefield:
    layout: Layout
    trail: Path = ()
    camp: tuple[Point, ...] = ()


def _outline(shape: BaseGeometry) -> tuple[Point, ...]:
    assert isinstance(shape, Polygon)
    return clean_outline([(round(x, 2), round(y, 2)) for x, y in shape.exterior.coords])


def generate(wanted: Wanted, seed: int) -> Battlefield:
    choose("region", wanted.region, REGIONS)
    width, depth = float(wanted.width), float(wanted.depth)
    if not (24 <= width <= 120 and 24 <= depth <= 120):
        raise BadInput("a generated table is 24 to 120 inches each way.")
    chance = random.Random(derive(seed, "table"))
    table = shapely.box(0, 0, width, depth)
    taken: list[BaseGeometry] = []
    pieces = []
    trail: Path = ()
    camp: tuple[Point, ...] = ()
    if wanted.trail:
        phase = chance.uniform(0, math.tau)
        trail = tuple((width * k / 16, round(depth / 2 + 3 * math.sin(phase + k / 2), 2)) for k in range(17))
        pieces.append(Piece("trail", _outline(LineString(trail).buffer(1.5, quad_segs=1) & table)))
    if wanted.camp:
        middle = shapely.Point(width / 2, depth / 2)
        camp = _outline(middle.buffer(6.5, quad_segs=5))
        gates = shapely.box(0, depth / 2 - 1.5, width, depth / 2 + 1.5)
        fence = middle.buffer(7.3, quad_segs=5) - Polygon(camp) - gates
        pieces += [Piece("boma", _outline(part)) for part in shapely.get_parts(fence)]
        taken.append(middle.buffer(9))
    for _ in range(round(width * depth / 40)):
        x, y, size = chance.uniform(0, width), chance.uniform(0, depth), chance.uniform(2, 4.5)
        rays = [(k * math.tau / 10, size * chance.uniform(0.8, 1.2)) for k in range(10)]
        patch = Polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in rays]) & table
        if isinstance(patch, Polygon) and not any(patch.intersects(other) for other in taken):
            taken.append(patch)
            pieces.insert(0, Piece(chance.choice(_COVER[wanted.region]), _outline(patch)))
    return Battlefield(Layout(width, depth, tuple(pieces), wanted.region), trail, camp)
