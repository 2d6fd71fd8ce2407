"""Kernels for sets of figures: placing them, and the distances between them."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.arithmetic import cos_sin
from skirmish.table.kernels import Floats, Ints, kernel, leaf_kernel
from skirmish.table.kernels.lines import SLACK, cover_at, has_room, indoors, meets_barrier

_COMPASS = np.array([cos_sin(k * math.tau / 18) for k in range(18)])


@kernel
def find_room(
    ground: Floats,
    bases: Floats,
    radius: float,
    spots: Floats,
    count: int,
    link: float,
    cover_worth: float,
) -> Ints:
    """Picks up to `count` of `spots` (rows of x, y, penalty), the lowest penalty first.

    No two overlap, and each is within `link` of an earlier one with nothing impassable between.
    """
    penalties, measured = np.empty(len(spots)), np.zeros(len(spots), np.bool_)
    for i in range(len(spots)):
        penalties[i] = spots[i, 2] - max(0.0, cover_worth)
    linked = np.zeros(len(spots), np.int64)
    chosen = np.empty(count, np.int64)
    for found in range(count):
        best, least = -1, math.inf
        for i in range(len(spots)):
            if not (penalties[i] < least and (found == 0 or linked[i])):
                continue
            if not measured[i]:  # until now, its penalty was the least that it could be
                measured[i], penalties[i] = True, math.inf
                if has_room(ground, bases, radius, spots[i, 0], spots[i, 1]):
                    covered = cover_worth != 0 and cover_at(ground, spots[i, 0], spots[i, 1]) > 0
                    penalties[i] = spots[i, 2] - cover_worth * covered
            if penalties[i] < least:
                best, least = i, penalties[i]
        if best < 0:
            return chosen[:found]
        chosen[found] = best
        x, y = spots[best, 0], spots[best, 1]
        for i in range(len(spots) if found + 1 < count else 0):
            apart = math.sqrt((spots[i, 0] - x) ** 2 + (spots[i, 1] - y) ** 2)
            if apart < 2 * radius:
                penalties[i] = math.inf
            elif apart <= link and penalties[i] < math.inf and not linked[i]:
                linked[i] = not meets_barrier(ground, radius, x, y, spots[i, 0], spots[i, 1])
    return chosen


@kernel
def distances(these: Floats, those: Floats) -> Floats:
    apart = np.empty((len(these), len(those)))
    for i in range(len(these)):
        for j in range(len(those)):
            apart[i, j] = math.sqrt((these[i, 0] - those[j, 0]) ** 2 + (these[i, 1] - those[j, 1]) ** 2)
    return apart


@kernel
def nearest(these: Floats, those: Floats) -> Floats:
    """For each of these, the distance to the nearest of those."""
    least = np.full(len(these), math.inf)
    for i in range(len(these)):
        for j in range(len(those)):
            least[i] = min(least[i], (these[i, 0] - those[j, 0]) ** 2 + (these[i, 1] - those[j, 1]) ** 2)
        least[i] = math.sqrt(least[i])
    return least


@kernel
def pair_off(starts: Floats, ends: Floats) -> Ints:
    """Which end each start should take, so that nobody has much further to go than the rest."""
    apart = distances(starts, ends)
    taken = np.empty(len(starts), np.int64)
    for i in range(len(starts)):
        taken[i] = i
    for _ in range(len(starts)):
        for i in range(len(starts)):
            for j in range(i):
                swapped = apart[i, taken[j]] ** 4 + apart[j, taken[i]] ** 4
                if swapped < apart[i, taken[i]] ** 4 + apart[j, taken[j]] ** 4:
                    taken[i], taken[j] = taken[j], taken[i]
    return taken


@kernel
def straggle(places: Floats, link: float, spread: float) -> float:
    """Inches by which the minimum spanning tree's edges exceed `link`, plus the excess over `spread`."""
    apart = distances(places, places)
    nearest = np.full(len(places), math.inf)
    joined = np.zeros(len(places), np.int64)
    excess, tightest, last = 0.0, math.inf, 0
    for _ in range(len(places)):
        joined[last] = 1
        furthest, following = 0.0, -1
        for i in range(len(places)):
            furthest = max(furthest, apart[last, i])
            nearest[i] = min(nearest[i], apart[last, i])
            if not joined[i] and (following < 0 or nearest[i] < nearest[following]):
                following = i
        tightest = min(tightest, furthest)
        if following >= 0:
            excess += max(0.0, nearest[following] - link)
        last = following
    return excess + max(0.0, tightest - spread)


@leaf_kernel
def least_gap(these: Floats, those: Floats) -> float:
    """The shortest distance between the edges of two sets of bases (rows of x, y, radius)."""
    least = math.inf
    for i in range(len(these)):
        for j in range(len(those)):
            apart = math.sqrt((these[i, 0] - those[j, 0]) ** 2 + (these[i, 1] - those[j, 1]) ** 2)
            least = min(least, apart - these[i, 2] - those[j, 2])
    return least


@kernel
def _apart(ground: Floats, doors: Floats, these: Floats, those: Floats, link: float) -> Floats:
    """Distances, with `link` added between one who is indoors and one who is out, unless by a door."""
    apart, ours, theirs = distances(these, those), indoors(ground, these), indoors(ground, those)
    our_doors, their_doors = nearest(these, doors), nearest(those, doors)
    for i in range(len(these)):
        for j in range(len(those)):
            if ours[i] != theirs[j] and (their_doors[j] if ours[i] else our_doors[i]) > link:
                apart[i, j] += link
    return apart


@kernel
def astray(
    ground: Floats, doors: Floats, placed: Floats, spots: Floats, link: float, spread: float
) -> Floats:
    """Inches out of formation with the figures that are placed, where positive."""
    out, apart, across = (
        np.zeros(len(spots)),
        _apart(ground, doors, spots, placed, link),
        distances(placed, placed),
    )
    hubs = np.ones(len(placed), np.bool_)
    for j in range(len(placed)):
        for k in range(len(placed)):
            hubs[j] &= across[j, k] <= spread
    no_hub, straight = not hubs.any(), distances(spots, placed)
    for i in range(len(spots) if len(placed) else 0):
        to_any = to_a_hub = math.inf
        for j in range(len(placed)):
            to_any = min(to_any, apart[i, j])
            to_a_hub = min(to_a_hub, straight[i, j]) if hubs[j] or no_hub else to_a_hub
        out[i] = max(to_any - link, to_a_hub - spread)
    return out


@kernel
def is_split(ground: Floats, doors: Floats, places: Floats, link: float) -> bool:
    """Whether a chain passes through a wall, far from any door."""
    apart, joined = _apart(ground, doors, places, places, link), np.zeros(len(places), np.bool_)
    joined[0] = True
    for _ in range(len(places)):
        for i in range(len(places)):
            for j in range(len(places)):
                joined[j] |= joined[i] and apart[i, j] <= link + SLACK
    return not joined.all()


@leaf_kernel
def crosses(bases: Floats, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether the line between two places crosses one of `bases`."""
    dx, dy = bx - ax, by - ay
    squared, crossed = dx * dx + dy * dy, False
    for k in range(len(bases)):  # with no branch, since none could be predicted
        x, y, radius = bases[k, 0] - ax, bases[k, 1] - ay, bases[k, 2] + SLACK
        along, aside = x * dx + y * dy, x * dy - y * dx
        crossed |= (along > 0) & (along < squared) & (aside * aside <= radius * radius * squared)
    return crossed


@kernel
def crossing(starts: Floats, ends: Floats, bases: Floats) -> NDArray[np.bool_]:
    """`crosses` for each start and end."""
    crossed = np.empty((len(starts), len(ends)), np.bool_)
    for i in range(len(starts)):
        for j in range(len(ends)):
            crossed[i, j] = crosses(bases, starts[i, 0], starts[i, 1], ends[j, 0], ends[j, 1])
    return crossed


@kernel
def moved_by(rows: Floats, east: float, north: float, more: float) -> Floats:
    """Rows of x, y and a third number, with something added to each."""
    moved = np.empty((len(rows), 3))
    for k in range(len(rows)):
        moved[k, 0], moved[k, 1], moved[k, 2] = rows[k, 0] + east, rows[k, 1] + north, rows[k, 2] + more
    return moved


@kernel
def rings_around(centres: Floats, radii: Floats) -> Floats:
    places, k = np.empty((len(centres) * len(radii) * len(_COMPASS), 2)), 0
    for i in range(len(centres)):
        for radius in radii:
            for east, north in _COMPASS:
                places[k, 0], places[k, 1] = centres[i, 0] + east * radius, centres[i, 1] + north * radius
                k += 1
    return places
