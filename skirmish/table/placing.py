"""Finds places where there is room for bases."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from skirmish.table.kernels import Floats, crowds, lines, rushes
from skirmish.table.layout import Path, Point
from skirmish.table.table import SLACK, Footing, Table, as_array

distances = crowds.distances
nearest_of = crowds.nearest
least_gap, bases_near = crowds.least_gap, lines.bases_near
crosses, crossing, moved_by = crowds.crosses, crowds.crossing, crowds.moved_by
AWAY = -1000.0  # an x far off the table, for a base that should block nothing
ELBOW_ROOM = 0.25  # inches between the bases of a group in close order


@lru_cache(maxsize=64)
def _hex_grid(spacing: float, reach: float) -> Floats:
    """A hexagonal grid round the origin, as rows of x, y and distance."""
    count = math.ceil(1.2 * reach / spacing) + 1
    across, up = np.mgrid[-count : count + 1, -count : count + 1].reshape(2, -1)
    x, y = (across + up % 2 / 2) * spacing, up * spacing * math.sqrt(3) / 2
    spots = np.column_stack((x, y, np.sqrt(x * x + y * y)))
    near: Floats = spots[spots[:, 2] <= reach + SLACK]
    return near


def spots_around(centre: Point, spacing: float, reach: float) -> Floats:
    """Rows of x, y and distance from the centre, evenly spread."""
    return moved_by(_hex_grid(spacing, reach), float(centre[0]), float(centre[1]), 0.0)


def pick_spots(
    footing: Footing, bases: Floats, spots: Floats, count: int, gap: float, cover_worth: float = 0.0
) -> list[Point]:
    """Up to `count` free spots, the nearest first, in a chain whose gaps are at most `gap`."""
    link = 2 * footing.radius + gap
    chosen = crowds.find_room(footing.ground, bases, footing.radius, spots, count, link, cover_worth)
    return [(spots.item(k, 0), spots.item(k, 1)) for k in chosen.tolist()]


def gathering_spots(footing: Footing, centre: Point, count: int) -> Floats:
    spacing = 2 * footing.radius + ELBOW_ROOM
    return spots_around(centre, spacing, spacing * (1.2 + 0.75 * math.sqrt(count)))


def nearest_room(footing: Footing, bases: Floats, place: Point, reach: float) -> Point | None:
    if footing.has_room(place, bases):
        return place
    found = pick_spots(footing, bases, spots_around(place, max(0.2, reach / 16), reach), 1, 0.0)
    return found[0] if found else None


def run_towards(
    footing: Footing,
    enemies: Floats,
    bases: Floats,
    way: tuple[Point, Point],
    ranks: Floats,
    marks: Floats,
    ap: float,
) -> Point:
    """Where a charging figure stops. See `rushes.run_towards`."""
    line, reach = np.array((*way[0], *way[1])), ap / footing.cheapest
    return rushes.run_towards(
        footing.ground, enemies, bases, footing.radius, line, ranks, marks, float(ap), reach
    )


def cheapest_spot(
    footing: Footing, enemies: Floats, bases: Floats, start: Point, spots: Floats, ap: float, runs: bool
) -> Point | None:
    """See `rushes.cheapest_spot`."""
    k = rushes.cheapest_spot(footing.ground, enemies, bases, footing.radius, *start, spots, float(ap), runs)
    return (spots.item(k, 0), spots.item(k, 1)) if k >= 0 else None


def furthest_shift(
    footing: Footing, enemies: Floats, others: Floats, own: Floats, by: Point, ap: float
) -> Point:
    return rushes.furthest_shift(footing.ground, enemies, others, own, *by, float(ap))


def last_room(footing: Footing, others: Floats, fellows: Floats, path: Path) -> float:
    """The furthest fraction of a path at which a base overlaps no other, or 0."""
    return rushes.last_room(footing.ground, others, fellows, footing.radius, as_array(path), 0.2)


def nearest_first(own: Floats, others: Floats) -> list[int]:
    """The indexes of some bases, in order of their distance from any of the others."""
    return sorted(range(len(own)), key=nearest_of(own, others).tolist().__getitem__)


def pair_off(starts: Sequence[Point], ends: Sequence[Point]) -> list[Point]:
    """Assigns an end to each start, and gives the ends in the order of `starts`."""
    return [ends[i] for i in crowds.pair_off(as_array(starts), as_array(ends)).tolist()]


def straggle(places: Sequence[Point], radius: float, gap: float, spread: float) -> float:
    """Inches out of formation: a chain with gaps of at most `gap`, all within `spread` of one figure."""
    return crowds.straggle(as_array(places), 2 * radius + gap, 2 * radius + spread)


def astray(table: Table, placed: Floats, spots: Floats, radius: float, gap: float, spread: float) -> Floats:
    """Inches that each spot is out of formation with the figures that are placed, where positive."""
    return crowds.astray(table.ground, table.doors, placed, spots, 2 * radius + gap, 2 * radius + spread)


def is_split(table: Table, places: Floats, radius: float, gap: float) -> bool:
    return table.any_indoors(places) and crowds.is_split(table.ground, table.doors, places, 2 * radius + gap)


def rings_around(centres: Sequence[Point], radii: Sequence[float]) -> Floats:
    """Places on circles round some centres."""
    return crowds.rings_around(as_array(centres), np.array(radii, np.float64))
