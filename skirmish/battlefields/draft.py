"""A table while it is being made."""

from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.shapes import polygons
from skirmish.table.layout import Layout, Piece, Region
from skirmish.table.outlines import clean_outline

TRAIL_WIDTH = 2.8


class Draft:
    def __init__(self, region: Region, width: float, depth: float, chance: Random) -> None:
        self.region, self.width, self.depth, self.chance = region, width, depth, chance
        self.table = shapely.box(0, 0, width, depth)
        self.courses: list[LineString] = []  # down the middle of the water
        self.trails: list[LineString] = []
        self.taken: BaseGeometry = Polygon()  # where nothing more may grow or be built
        self.passable: BaseGeometry = Polygon()  # where nothing impassable may go
        self.homeland: BaseGeometry | None = None  # where people live, if not anywhere
        self._shapes: list[tuple[str, BaseGeometry, str]] = []

    def add(self, kind: str, shape: BaseGeometry, look: str = "") -> None:
        self._shapes.append((kind, shape & self.table, look))

    def drain(self, dry: BaseGeometry) -> None:
        """Keeps the water off some ground, where no window on the valley did."""
        self._shapes = [
            (k, shape - dry if k in ("river", "lake") else shape, look) for k, shape, look in self._shapes
        ]

    def take(self, shape: BaseGeometry) -> None:
        self.taken |= shape

    def at_home(self, ground: BaseGeometry) -> BaseGeometry:
        """The part of some ground on which people may build and plant."""
        return ground if self.homeland is None else ground & self.homeland

    def drawn(self, *kinds: str) -> BaseGeometry:
        return shapely.union_all([Polygon(), *(shape for kind, shape, _ in self._shapes if kind in kinds)])

    @property
    def water(self) -> BaseGeometry:
        return self.drawn("river", "lake")

    @property
    def beaten(self) -> BaseGeometry:
        """The ground of the trails."""
        return shapely.MultiLineString(self.trails).buffer(TRAIL_WIDTH / 2, quad_segs=3)

    def layout(self) -> Layout:
        """Rounded to hundredths of an inch, so that it is the same table once saved and read again."""
        pieces = [
            Piece(kind, clean_outline([(round(x, 2), round(y, 2)) for x, y in part.exterior.coords]), look)
            for kind, shape, look in self._shapes
            for whole in polygons(shape.simplify(0.06), 0.4)
            for part in polygons(shapely.set_precision(whole, 0.01), 0.4)
        ]
        return Layout(self.width, self.depth, tuple(pieces), self.region)
