"""A table while it is being made."""

from functools import lru_cache
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.seams import without_seams
from skirmish.battlefields.shapes import outlines_of
from skirmish.table.layout import Layout, Piece, Point, Region
from skirmish.table.outlines import grown

TRAIL_WIDTH = 2.8


@lru_cache(maxsize=1)
def _trail_ground(trails: tuple[LineString, ...]) -> BaseGeometry:
    return grown(shapely.MultiLineString(trails), TRAIL_WIDTH / 2, 3)


class Draft:
    def __init__(self, region: Region, width: float, depth: float, chance: Random) -> None:
        self.region, self.width, self.depth, self.chance = region, width, depth, chance
        self.table = shapely.box(0, 0, width, depth)
        self.courses: list[LineString] = []  # the centre lines of the rivers
        self.trails: list[LineString] = []
        self.reserved: BaseGeometry = Polygon()  # where nothing more may grow or be built
        self.passable: BaseGeometry = Polygon()  # where nothing impassable may go
        self.homeland: BaseGeometry | None = None  # where villages may be, or None for anywhere
        self.bridges: list[Point] | None = None  # from the tiles, or None to place them at random
        self.base = 1.0  # the width of a base that must fit into a village
        self.old_generator = False  # as in `TableSpec`
        self._shapes: list[tuple[str, BaseGeometry, str]] = []
        self._drawn: dict[tuple[str, ...], BaseGeometry] = {}

    def add(self, kind: str, shape: BaseGeometry, look: str = "") -> None:
        self._shapes.append((kind, shape & self.table, look))
        self._drawn = {kinds: whole for kinds, whole in self._drawn.items() if kind not in kinds}

    def drain(self, dry: BaseGeometry) -> None:
        """Removes rivers and lakes from `dry`, for when no window on the valley leaves it dry."""
        self._drawn = {}
        self._shapes = [
            (k, shape - dry if k in ("river", "lake") else shape, look) for k, shape, look in self._shapes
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
            shapes = (shape for kind, shape, _ in self._shapes if kind in kinds)
            self._drawn[kinds] = shapely.union_all([Polygon(), *shapes])
        return self._drawn[kinds]

    @property
    def water(self) -> BaseGeometry:
        return self.drawn("river", "lake")

    @property
    def trail_ground(self) -> BaseGeometry:
        """The ground of the trails."""
        return _trail_ground(tuple(self.trails))

    def layout(self) -> Layout:
        pieces = [
            Piece(kind, each, look) for kind, shape, look in self._shapes for each in outlines_of(shape, 0.06)
        ]
        return Layout(self.width, self.depth, tuple(without_seams(pieces, self.table)), self.region)
