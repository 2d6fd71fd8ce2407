"""How far places are from where a unit wants to be, in AP, going round what is in the way."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats
from skirmish.table.layout import Edge, Layout, Point
from skirmish.table.placing import nearest_room
from skirmish.table.routes import Reach, edge_places, least_around
from skirmish.table.table import NOBODY, Footing

_CELL = 4.0  # aims within one square of this size share a field
_FAR = 500.0
_Field = NDArray[np.float32]


def ap_to_edge(footing: Footing, layout: Layout, edge: Edge, places: Floats) -> Floats:
    return least_around(_to_edge(footing, layout, edge), places)


def ap_to_place(footing: Footing, aim: Point, places: Floats) -> Floats:
    direct = np.hypot(places[:, 0] - aim[0], places[:, 1] - aim[1]) * footing.cheapest
    field = _to_cell(footing, round(aim[0] / _CELL), round(aim[1] / _CELL))
    round_about = least_around(field, places)
    # Where there is no way at all, as across a river, nearer is still better.
    ap: Floats = np.where(round_about < _FAR, np.maximum(direct, round_about - _CELL), direct)
    return ap


@lru_cache(maxsize=16)
def _to_edge(footing: Footing, layout: Layout, edge: Edge) -> _Field:
    return _field(footing, edge_places(footing, layout, edge))


@lru_cache(maxsize=200)
def _to_cell(footing: Footing, column: int, row: int) -> _Field:
    place = nearest_room(footing, NOBODY, (column * _CELL, row * _CELL), 2 * _CELL)
    return _field(footing, [place] if place else [])


def _field(footing: Footing, sources: list[Point]) -> _Field:
    return np.minimum(Reach(footing, sources).costs, _FAR).astype(np.float32)
