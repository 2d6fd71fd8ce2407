"""A table while it is being made."""

from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from typing import Any

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.seams import without_seams
from skirmish.battlefields.shapes import outlines_of
from skirmish.battlefields.summits import Summit
from skirmish.dice.streams import derive
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml
from skirmish.table.layout import Layout, Piece, Point, Region
from skirmish.table.outlines import grown

TRAIL_WIDTH = 2.8


@cache
def _regions() -> dict[str, Any]:
    return read_toml(shipped("profiles", "regions.toml"))


def nature_of(region: Region) -> dict[str, Any]:
    """What grows there, as `regions.toml` has it."""
    nature: dict[str, Any] = _regions()[region]
    return nature


@lru_cache(maxsize=1)
def _trail_ground(trails: tuple[LineString, ...]) -> BaseGeometry:
    return grown(shapely.MultiLineString(trails), TRAIL_WIDTH / 2, 3)


class Draft:
    def __init__(self, region: Region, width: float, depth: float, seed: int) -> None:
        self.region, self.width, self.depth, self.seed = region, width, depth, seed
        self.nature = nature_of(region)
        # Buildings have their own stream, so that they shift nothing else on a seed's table.
        self.chance, self.building_chance = Random(seed), Random(derive(seed, "buildings"))
        self.table = shapely.box(0, 0, width, depth)
        self.courses: list[LineString] = []  # the centre lines of the rivers
        self.trails: list[LineString] = []
        self.reserved: BaseGeometry = Polygon()  # where nothing more may grow or be built
        self.passable: BaseGeometry = Polygon()  # where nothing impassable may go
        self.homeland: BaseGeometry | None = None  # where villages may be, or None for anywhere
        self.bridges: list[Point] | None = None  # from the tiles, or None to place them at random
        self.base = 1.0  # the width of a base that must fit into a village
        self.old_generator = False  # as in `TableSpec`
        self.houses = True  # or else villages and missions are only solid huts
        self.on_top: tuple[Piece, ...] = ()  # as in `TableSpec`
        self.rises: list[tuple[Point, float, int]] = []  # the tiles' hills: middle, radius and levels
        self.hills: bool | None = None  # as in `TableSpec`
        self.summits: list[tuple[Summit, BaseGeometry]] = []  # each with the ground that it covers
        self._shapes: list[tuple[Piece, BaseGeometry]] = []  # each piece still lacks its outline
        self._drawn: dict[tuple[str, ...], BaseGeometry] = {}

    def add(
        self, kind: str, shape: BaseGeometry, look: str = "", level: int = 1, doors: tuple[Point, ...] = ()
    ) -> None:
        self._shapes.append((Piece(kind, (), look, level, doors), shape & self.table))
        self._drawn = {kinds: whole for kinds, whole in self._drawn.items() if kind not in kinds}

    def drain(self, dry: BaseGeometry) -> None:
        """Removes rivers and lakes from `dry`, for when no window on the valley leaves it dry."""
        self._drawn = {}
        self._shapes = [
            (piece, shape - dry if piece.kind in ("river", "lake") else shape)
            for piece, shape in self._shapes
        ]

    def reserve(self, shape: BaseGeometry) -> None:
        self.reserved |= shape

    def random_places(self, count: int, margin: float) -> list[Point]:
        uniform, east, north = self.chance.uniform, self.width - margin, self.depth - margin
        return [(uniform(margin, east), uniform(margin, north)) for _ in range(count)]

    def buildable(self, ground: BaseGeometry) -> BaseGeometry:
        """The part of some ground on which people may build and plant."""
        return ground if self.homeland is None else ground & self.homeland

    def drawn(self, *kinds: str) -> BaseGeometry:
        if kinds not in self._drawn:
            shapes = (shape for piece, shape in self._shapes if piece.kind in kinds)
            self._drawn[kinds] = shapely.union_all([Polygon(), *shapes])
        return self._drawn[kinds]

    def own(self, *kinds: str) -> BaseGeometry:
        """The ground of the pieces that a scenario will lay on top."""
        return shapely.union_all([Polygon(), *(Polygon(p.outline) for p in self.on_top if p.kind in kinds)])

    @property
    def high_ground(self) -> BaseGeometry:
        """The summits that were asked for, which water and cliffs must leave alone."""
        return shapely.union_all([Polygon(), *(top for _, top in self.summits)])

    @property
    def water(self) -> BaseGeometry:
        return self.drawn("river", "lake")

    @property
    def trail_ground(self) -> BaseGeometry:
        """The ground of the trails."""
        return _trail_ground(tuple(self.trails))

    def layout(self) -> Layout:
        pieces = [replace(p, outline=each) for p, shape in self._shapes for each in outlines_of(shape, 0.06)]
        pieces.sort(key=lambda piece: piece.kind != "hill")  # all else lies on them
        return Layout(self.width, self.depth, tuple(without_seams(pieces, self.table)), self.region)
