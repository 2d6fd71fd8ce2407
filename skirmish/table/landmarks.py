"""Terrain and places in the words of somebody with a tape measure."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon

from skirmish.table.layout import EDGES, Edge, Layout, Point
from skirmish.table.paths import bearing

_WINDS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_FIRST = ("hill", "river", "lake", "ford", "trail", "bridge")  # the rest may lie on these
_RIBBONS = ("river", "trail")
_LEAST_AREA = 0.4  # square inches


class Landmark(NamedTuple):
    name: str  # such as "Jungle 2"
    kind: str
    shape: Polygon
    level: int = 1
    doors: tuple[Point, ...] = ()

    @property
    def middle(self) -> Point:
        west, south, east, north = self.shape.bounds
        return (west + east) / 2, (south + north) / 2

    @property
    def size(self) -> str:
        west, south, east, north = self.shape.bounds
        return f"{inches(east - west)} west to east, {inches(north - south)} south to north"


@lru_cache(maxsize=4)
def landmarks(layout: Layout) -> tuple[Landmark, ...]:
    """In the order to lay them. Pieces of a kind that touch are one, as the rules take them."""
    cloth, found = shapely.box(0, 0, layout.width, layout.depth), list[Landmark]()
    sorts = dict.fromkeys((p.kind, p.level if p.kind == "hill" else 1) for p in layout.pieces)
    for kind, level in sorted(sorts, key=lambda sort: ((*_FIRST, sort[0]).index(sort[0]), sort)):
        pieces = [p for p in layout.pieces if p.kind == kind and (kind != "hill" or p.level == level)]
        ground = shapely.union_all([Polygon(piece.outline) for piece in pieces]) & cloth
        for shape in sorted(_parts(ground), key=lambda shape: shape.bounds):
            doors = (at for piece in pieces for at in piece.doors if shape.dwithin(shapely.Point(at), 0.1))
            found.append(Landmark(kind.replace("-", " ").capitalize(), kind, shape, level, tuple(doors)))
    total, numbers = Counter(each.name for each in found), Counter[str]()

    def numbered(each: Landmark) -> Landmark:
        numbers[each.name] += 1
        return each._replace(name=f"{each.name} {numbers[each.name]}") if total[each.name] > 1 else each

    return tuple(map(numbered, found))


def _parts(ground: shapely.Geometry) -> Iterator[Polygon]:
    return (p for p in shapely.get_parts(ground) if isinstance(p, Polygon) and p.area >= _LEAST_AREA)


def inches(length: float) -> str:
    """To the nearest half inch."""
    whole, half = divmod(round(length * 2), 2)
    return f'{whole or ("" if half else 0)}{"½" * half}"'


def wind(start: Point, end: Point) -> str:
    return _WINDS[round(bearing(start, end) / math.tau * 8) % 8]


def nearest_edges(layout: Layout, at: Point) -> tuple[Edge, Edge]:
    return "west" if at[0] <= layout.width / 2 else "east", "south" if at[1] <= layout.depth / 2 else "north"


def from_edge(layout: Layout, at: Point, edge: Edge) -> str:
    return inches(math.dist(at, layout.beside(edge, at)))


def place_words(layout: Layout, at: Point) -> str:
    return ", ".join(f"{from_edge(layout, at, edge)} from the {edge}" for edge in nearest_edges(layout, at))


def how_to_lay(layout: Layout, landmark: Landmark) -> str:
    """Where a piece goes, and whatever else there is to know of it but its size."""
    ends = list(_ends(layout, landmark.shape)) if landmark.kind in _RIBBONS else []
    words = [f"It meets {', and '.join(ends)}." if ends else ""]
    if len(ends) < 2:
        words.insert(0, f"Its middle is {place_words(layout, landmark.middle)}.")
    if landmark.kind == "hill":
        words.append(f"Level {landmark.level}, measured by its flat top.")
    words += [f"A door {place_words(layout, door)}." for door in landmark.doors]
    return " ".join(filter(None, words))


def _ends(layout: Layout, shape: Polygon) -> Iterator[str]:
    for edge in EDGES[::-1]:
        for part in _parts(shape & Polygon(layout.strip(edge, 0.5))):
            at = (part.centroid.x, part.centroid.y)
            along = nearest_edges(layout, at)[edge in ("west", "east")]
            yield f"the {edge} edge {from_edge(layout, at, along)} from the {along}"
