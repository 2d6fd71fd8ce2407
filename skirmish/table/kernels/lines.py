"""The exact judge of a straight line: what it crosses, what it costs, and whether a base can follow it.

A *ground* is one array that holds a table's layers, so that a call passes a single argument:

    row `layer`   first and end row of the layer's rings
    row FACTS     width, depth, lowest cost, sight limit, hard weight, inches ignored near a shooter
    row HEIGHTS   highest level, AP to climb a level, and the inches of crest, lee and loophole
    a ring's row  its box (x0, y0, x1, y1), first and end row of its runs, weight
    a run's row   its box, first and end row of a few of the ring's edges
    an edge's row ax, ay, bx, by, with the layer on its left

Layers nest (all hard ground is in COVER too), which is why no seam shows between two kinds.
The layers from SOLID to GROUND are repeated for each level, with only what stands that high or higher.
"""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, Ints, kernel, leaf_kernel

FACTS, HEIGHTS, BARRIER, EXTRA_COST, WALLS, CONTOURS = (np.int64(row) for row in range(6))
SOLID, COVER, HARD, BUILDING, GROUND = (np.int64(row) for row in range(6, 11))
PER_LEVEL = np.int64(5)
COLUMNS = 7
SLACK = 1e-6  # the tolerance for rounding errors, in inches
ON_LINE = 1e-8
_OFF_TABLE = -2000.0  # an x that is west of any terrain


@leaf_kernel
def _rows(ground: Floats, row: int | np.int64, column: int) -> range:
    """The rows that a row points to. They are unsigned, so that indexing need not allow for negatives."""
    return range(np.uint32(ground[row, column]), np.uint32(ground[row, column + 1]))


@leaf_kernel
def _is_outside(ground: Floats, row: int, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a row's box misses another. It has no branch, since none could be predicted."""
    return bool((ground[row, 0] > x1) | (ground[row, 2] < x0) | (ground[row, 1] > y1) | (ground[row, 3] < y0))


@leaf_kernel
def _is_aside(ground: Floats, row: int, x: float, y: float, ux: float, uy: float) -> bool:
    """Whether a row's box misses the endless line that runs through a point in some direction."""
    wide, deep = ground[row, 2] - ground[row, 0], ground[row, 3] - ground[row, 1]
    aside = ux * (ground[row, 1] + deep / 2 - y) - uy * (ground[row, 0] + wide / 2 - x)
    return bool(abs(aside) > (abs(ux) * deep + abs(uy) * wide) / 2 + SLACK)


@leaf_kernel
def inches_in(ground: Floats, layer: np.int64, ax: float, ay: float, bx: float, by: float) -> float:
    """The weighted length of a line strictly inside a layer. Along an outline is not inside."""
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    if length < ON_LINE:
        return 0.0
    ux, uy = (bx - ax) / length, (by - ay) / length
    x0, y0, x1, y1 = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    total = 0.0
    for ring in _rows(ground, layer, 0):
        if _is_outside(ground, ring, x0, y0, x1, y1) or _is_aside(ground, ring, ax, ay, ux, uy):
            continue
        inside = 0.0
        for run in _rows(ground, ring, 4):
            if _is_aside(ground, run, ax, ay, ux, uy):
                continue
            for edge in _rows(ground, run, 4):
                px, py = ground[edge, 0] - ax, ground[edge, 1] - ay
                qx, qy = ground[edge, 2] - ax, ground[edge, 3] - ay
                p_left, q_left = ux * py - uy * px, ux * qy - uy * qx
                if (min(p_left, q_left) >= ON_LINE) | (max(p_left, q_left) <= -ON_LINE):
                    continue
                p_left = 0.0 if abs(p_left) < ON_LINE else p_left
                q_left = 0.0 if abs(q_left) < ON_LINE else q_left
                p_along, q_along = ux * px + uy * py, ux * qx + uy * qy
                if (p_left > 0) != (q_left > 0):
                    # Sum the exits minus the entries, for a line shifted very slightly to the left.
                    crossing = p_along + (q_along - p_along) * p_left / (p_left - q_left)
                    crossing = min(max(crossing, 0.0), length)
                    inside += crossing if q_left > 0 else -crossing
                elif p_left == 0 and q_left == 0 and q_along > p_along:
                    # The shifted line is inside here, but the true one only runs along the outline.
                    inside -= max(0.0, min(q_along, length) - max(p_along, 0.0))
        total += inside * ground[ring, 6]
    return total


@leaf_kernel
def stands_in(ground: Floats, layer: np.int64, x: float, y: float) -> bool:
    """Whether a point is strictly inside a layer."""
    step = 100 * SLACK
    return (
        inches_in(ground, layer, x - step, y - 0.37 * step, x + step, y + 0.37 * step) > 2.1 * step
        and inches_in(ground, layer, x + 0.37 * step, y - step, x - 0.37 * step, y + step) > 2.1 * step
    )


@leaf_kernel
def cover_at(ground: Floats, x: float, y: float) -> int:
    """0 in the open, 1 in soft cover, 2 in hard."""
    if not stands_in(ground, COVER, x, y):
        return 0
    return 2 if stands_in(ground, HARD, x, y) else 1


@kernel
def covers_at(ground: Floats, places: Floats) -> NDArray[np.int8]:
    covers = np.empty(len(places), np.int8)
    for i in range(len(places)):
        covers[i] = cover_at(ground, places[i, 0], places[i, 1])
    return covers


@leaf_kernel
def _contours_crossed(ground: Floats, ax: float, ay: float, bx: float, by: float) -> tuple[int, int]:
    """The levels that a line climbs, and those that it descends."""
    east, north, up, down = bx - ax, by - ay, 0, 0
    x0, y0, x1, y1 = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    for ring in _rows(ground, CONTOURS, 0):
        if _is_outside(ground, ring, x0, y0, x1, y1):
            continue
        for run in _rows(ground, ring, 4):
            if _is_outside(ground, run, x0, y0, x1, y1):
                continue
            for edge in _rows(ground, run, 4):
                px, py, qx, qy = ground[edge, 0], ground[edge, 1], ground[edge, 2], ground[edge, 3]
                if (east * (py - ay) > north * (px - ax)) != (east * (qy - ay) > north * (qx - ax)):
                    starts_above = (qx - px) * (ay - py) > (qy - py) * (ax - px)
                    ends_above = (qx - px) * (by - py) > (qy - py) * (bx - px)
                    up += ends_above and not starts_above
                    down += starts_above and not ends_above
    return up, down


@leaf_kernel
def levels_climbed(ground: Floats, ax: float, ay: float, bx: float, by: float) -> int:
    return _contours_crossed(ground, ax, ay, bx, by)[0]


@leaf_kernel
def level_at(ground: Floats, x: float, y: float) -> int:
    if not ground[HEIGHTS, 0]:
        return 0
    up, down = _contours_crossed(ground, _OFF_TABLE, y, x, y)
    return up - down


@kernel
def levels_at(ground: Floats, places: Floats) -> Ints:
    levels = np.empty(len(places), np.int64)
    for i in range(len(places)):
        levels[i] = level_at(ground, places[i, 0], places[i, 1])
    return levels


@kernel
def level_of_half(ground: Floats, places: Floats) -> int:
    levels = levels_at(ground, places)
    level = int(ground[HEIGHTS, 0])
    while level and 2 * np.count_nonzero(levels >= level) < len(places):
        level -= 1
    return level


@kernel
def indoors(ground: Floats, places: Floats) -> NDArray[np.bool_]:
    inside = np.empty(len(places), np.bool_)
    for i in range(len(places)):
        inside[i] = stands_in(ground, BUILDING, places[i, 0], places[i, 1])
    return inside


@kernel
def any_indoors(ground: Floats, places: Floats) -> bool:
    return bool(indoors(ground, places).any())


@leaf_kernel
def line_cost(ground: Floats, ax: float, ay: float, bx: float, by: float) -> float:
    """AP for the ground that a line crosses and climbs, whether or not a base could follow it."""
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    cost = length * ground[FACTS, 2] + inches_in(ground, EXTRA_COST, ax, ay, bx, by)
    if ground[HEIGHTS, 0]:
        cost += ground[HEIGHTS, 1] * _contours_crossed(ground, ax, ay, bx, by)[0]
    return float(cost)


@leaf_kernel
def more_back(ground: Floats, ax: float, ay: float, bx: float, by: float) -> float:
    """How many more AP any path from a to b costs when it is walked backwards."""
    up, down = _contours_crossed(ground, ax, ay, bx, by)
    return float(ground[HEIGHTS, 1] * (down - up))


@leaf_kernel
def is_plain(ground: Floats, ax: float, ay: float, bx: float, by: float, slow: float) -> bool:
    if inches_in(ground, BARRIER, ax, ay, bx, by) > SLACK:
        return False
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    return bool(line_cost(ground, ax, ay, bx, by) <= slow * ground[FACTS, 2] * length)


@kernel
def distance_to_line(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    squared = dx * dx + dy * dy
    along = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / squared)) if squared > 0 else 0.0
    return math.sqrt((ax + along * dx - x) ** 2 + (ay + along * dy - y) ** 2)


@leaf_kernel
def on_table(ground: Floats, radius: float, x: float, y: float) -> bool:
    inset = radius - SLACK
    return bool(inset <= x <= ground[FACTS, 0] - inset and inset <= y <= ground[FACTS, 1] - inset)


@leaf_kernel
def meets_barrier(ground: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether a base sliding from a to b would overlap impassable ground."""
    x0, y0, x1, y1 = min(ax, bx) - radius, min(ay, by) - radius, max(ax, bx) + radius, max(ay, by) + radius
    near = False
    for ring in _rows(ground, BARRIER, 0):
        if _is_outside(ground, ring, x0, y0, x1, y1):
            continue
        near = True
        for run in _rows(ground, ring, 4):
            if _is_outside(ground, run, x0, y0, x1, y1):
                continue
            for edge in _rows(ground, run, 4):
                px, py, qx, qy = ground[edge, 0], ground[edge, 1], ground[edge, 2], ground[edge, 3]
                if min(px, qx) > x1 or max(px, qx) < x0 or min(py, qy) > y1 or max(py, qy) < y0:
                    continue
                ends = min(distance_to_line(ax, ay, px, py, qx, qy), distance_to_line(bx, by, px, py, qx, qy))
                if min(ends, distance_to_line(px, py, ax, ay, bx, by)) < radius - SLACK:
                    return True
    return near and (stands_in(ground, BARRIER, ax, ay) or inches_in(ground, BARRIER, ax, ay, bx, by) > SLACK)


@leaf_kernel
def meets_base(bases: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether a base sliding from a to b would push into one of `bases` (rows of x, y, radius)."""
    x0, y0, x1, y1 = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    for i in range(len(bases)):
        x, y, apart = bases[i, 0], bases[i, 1], bases[i, 2] + radius
        if (x + apart < x0) | (x - apart > x1) | (y + apart < y0) | (y - apart > y1):
            continue
        # A base that already overlaps slightly may still move away.
        apart = min(apart, math.sqrt((x - ax) ** 2 + (y - ay) ** 2))
        if distance_to_line(x, y, ax, ay, bx, by) < apart - SLACK:
            return True
    return False


@kernel
def bases_near(bases: Floats, places: Floats, inches: float) -> Floats:
    """At least those of the bases whose edges are within some inches of any of the places."""
    x0, y0, x1, y1 = math.inf, math.inf, -math.inf, -math.inf
    for k in range(len(places)):
        x0, y0, x1, y1 = (
            min(x0, places[k, 0]),
            min(y0, places[k, 1]),
            max(x1, places[k, 0]),
            max(y1, places[k, 1]),
        )
    near, count = np.empty((len(bases), 3)), 0
    for k in range(len(bases)):
        near[count, 0], near[count, 1], near[count, 2] = x, y, radius = bases[k, 0], bases[k, 1], bases[k, 2]
        count += not max(x0 - x, x - x1, y0 - y, y - y1) > inches + radius
    return near[:count]


@leaf_kernel
def overlaps_base(bases: Floats, radius: float, x: float, y: float) -> bool:
    for i in range(len(bases)):
        if (bases[i, 0] - x) ** 2 + (bases[i, 1] - y) ** 2 < (bases[i, 2] + radius - SLACK) ** 2:
            return True
    return False


@leaf_kernel
def has_room(ground: Floats, bases: Floats, radius: float, x: float, y: float) -> bool:
    if not on_table(ground, radius, x, y) or overlaps_base(bases, radius, x, y):
        return False
    return not meets_barrier(ground, radius, x, y, x, y)


@leaf_kernel
def all_fit(ground: Floats, bases: Floats, radius: float, places: Floats) -> bool:
    for i in range(len(places)):
        x, y = places[i, 0], places[i, 1]
        for j in range(i):
            if math.sqrt((places[j, 0] - x) ** 2 + (places[j, 1] - y) ** 2) < 2 * radius - SLACK:
                return False
        if not has_room(ground, bases, radius, x, y):
            return False
    return True


@leaf_kernel
def walk_cost(
    ground: Floats, enemies: Floats, radius: float, ax: float, ay: float, bx: float, by: float
) -> float:
    """AP for a base to go straight from a to b, or infinity if it cannot."""
    if not on_table(ground, radius, bx, by) or meets_base(enemies, radius, ax, ay, bx, by):
        return math.inf
    if meets_barrier(ground, radius, ax, ay, bx, by):
        return math.inf
    return line_cost(ground, ax, ay, bx, by)


@leaf_kernel
def share_for(ground: Floats, radius: float, ax: float, ay: float, bx: float, by: float, ap: float) -> float:
    """Cost is piecewise linear along a line, so interpolating converges in a few tries."""
    nobody = ground[:0]
    low, low_cost, high, high_cost = 0.0, 0.0, 1.0, walk_cost(ground, nobody, radius, ax, ay, bx, by)
    for attempt in range(24):
        tried = low + (high - low) * ((ap - low_cost) / (high_cost - low_cost) if attempt % 3 < 2 else 0.5)
        cost = walk_cost(ground, nobody, radius, ax, ay, ax + (bx - ax) * tried, ay + (by - ay) * tried)
        if cost > ap + SLACK / 2:
            high, high_cost = tried, cost
        else:
            low, low_cost = tried, cost
            if cost > ap - 0.001:
                break
    return low


@kernel
def walk_costs(
    ground: Floats, enemies: Floats, radius: float, x: float, y: float, places: Floats
) -> tuple[Floats, int]:
    """`walk_cost` to each place, and how many that have room cannot be reached in a straight line."""
    costs, blocked = np.empty(len(places)), 0
    for k in range(len(places)):
        costs[k] = walk_cost(ground, enemies, radius, x, y, places[k, 0], places[k, 1])
        blocked += costs[k] == math.inf and has_room(ground, enemies, radius, places[k, 0], places[k, 1])
    return costs, blocked
