"""The height of the ground."""

from collections.abc import Iterable

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.table.layout import HIGHEST_LEVEL, Piece
from skirmish.table.outlines import whole


def high_ground(hills: Iterable[Piece]) -> list[BaseGeometry]:
    """The ground that is at level 1 or higher, then at 2 or higher, and so on while there is any."""
    shapes = [(hill.level, Polygon(hill.outline)) for hill in hills]
    levels = range(1, min(HIGHEST_LEVEL, max((level for level, _ in shapes), default=0)) + 1)
    return [whole(shape for level, shape in shapes if level >= least) for least in levels]
