"""Cached distance fields: the AP from each node of the lattice to a destination, going round obstacles."""

import math
import threading
from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, kernel
from skirmish.table.layout import Edge, Layout, Point
from skirmish.table.placing import nearest_of, nearest_room
from skirmish.table.routes import Reach, edge_places, least_around
from skirmish.table.table import NOBODY, Footing, Table, as_array

_CELL = 4.0  # destinations within one square of this size share a field
_FAR = 500.0
_SLOW = 1.4  # times the cost of open ground, above which a detour may beat a straight line
_MOST_DOORS = 3
_NO_WAY = np.empty(0)
_MOST_BYTES = 50_000_000  # one table needs far less, but the lab returns to forty
_Field = NDArray[np.float32]
_fields: dict[Hashable, _Field] = {}
_lock = threading.Lock()


def ap_to_edge(footing: Footing, layout: Layout, edge: Edge, places: Floats) -> Floats:
    return least_around(_to_edge(footing, layout, edge), places)


def ap_to_place(table: Table, footing: Footing, aim: Point, places: Floats) -> Floats:
    """The AP to `aim` from each place. All must be near `places[0]`."""
    if (building := table.building_at(aim)) is not None and (
        doors := _doors_to(table, footing, building, aim)
    ):
        through = np.min([least_around(field, places) + more for field, more in doors], axis=0)
        inside = shapely.intersects_xy(table.buildings[building].floor, places[:, 0], places[:, 1])
        return np.where(inside, table.ap_indoors * nearest_of(places, as_array([aim])), through)
    x, y = places[0].tolist()
    direct = footing.is_plain((x, y), aim, _SLOW)  # if so, a costly field would add little
    detours = _NO_WAY if direct else least_around(_to_place(table, footing, aim), places)
    return _ap_to(places, *aim, footing.cheapest, detours)


def ap_to_doors(table: Table, footing: Footing, building: int, places: Floats) -> Floats:
    """The AP from each place to the nearest door of a building."""
    doors = _doors_to(table, footing, building, (places.item(0, 0), places.item(0, 1)))
    least: Floats = np.min(
        [np.full(len(places), _FAR), *(least_around(field, places) for field, _ in doors)], 0
    )
    return least


@kernel
def _ap_to(places: Floats, x: float, y: float, cheapest: float, detours: Floats) -> Floats:
    ap = np.empty(len(places))
    for k in range(len(places)):
        ap[k] = math.sqrt((places[k, 0] - x) ** 2 + (places[k, 1] - y) ** 2) * cheapest
        # Where there is no way at all, as across a river, nearer is still better.
        if len(detours) and detours[k] < _FAR:
            ap[k] = max(ap[k], detours[k] - _CELL)
    return ap


def field_towards(table: Table, footing: Footing, start: Point, aim: Point | Edge) -> _Field | None:
    """The distance field for a place or an edge, or None if a straight line will do."""
    if isinstance(aim, str):
        return _to_edge(footing, table.layout, aim)
    if (building := table.building_at(aim)) is not None and (
        doors := _doors_to(table, footing, building, aim)
    ):
        best, _ = min(doors, key=lambda door: least_around(door[0], as_array([start])).item(0) + door[1])
        return None if table.building_at(start) == building else best
    return None if footing.is_plain(start, aim, _SLOW) else _to_place(table, footing, aim)


def _doors_to(table: Table, footing: Footing, building: int, aim: Point) -> list[tuple[_Field, float]]:
    """For each door that the base fits: the field to it, and the AP from it to a place inside."""
    doors = sorted(filter(footing.has_room, table.buildings[building].doors), key=partial(math.dist, aim))
    return [
        (
            _cached((footing, "door", door), partial(_field, footing, [door])),
            table.ap_indoors * math.dist(door, aim),
        )
        for door in doors[:_MOST_DOORS]
    ]


def _to_edge(footing: Footing, layout: Layout, edge: Edge) -> _Field:
    return _cached((footing, edge), lambda: _field(footing, edge_places(footing, layout, edge)))


def _to_place(table: Table, footing: Footing, aim: Point) -> _Field:
    for size in (_CELL, _CELL / 4, _CELL / 16):
        cell = (round(aim[0] / size) * size, round(aim[1] / size) * size)
        if not (table.buildings and (table.crosses_a_wall(aim, cell) or table.building_at(cell) is not None)):
            break  # a cell beyond a wall would be a long way round from the aim

    def compute() -> _Field:
        place = nearest_room(footing, NOBODY, cell, 2 * _CELL)
        return _field(footing, [place] if place else [])

    return _cached((footing, cell), compute)


def _cached(key: Hashable, compute: Callable[[], _Field]) -> _Field:
    """A least-recently-used cache, limited to `_MOST_BYTES`."""
    with _lock:  # the window's hint and the opponent ask from two threads
        field = _fields.pop(key, None)
        _fields[key] = field = compute() if field is None else field
        while len(_fields) > max(8, _MOST_BYTES // field.nbytes):
            del _fields[next(iter(_fields))]
        return field


def _field(footing: Footing, sources: list[Point]) -> _Field:
    return np.minimum(Reach(footing, sources).costs, _FAR).astype(np.float32)
