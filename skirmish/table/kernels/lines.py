"""The exact judge of a straight line: what it crosses, what it costs, and who sees along it.

A *ground* is one array that holds a table's layers, so that a call passes a single argument:

    row `layer`   first and end row of the layer's rings
    row FACTS     width, depth, lowest cost, sight limit, hard weight, inches ignored near a shooter
    a ring's row  its box (x0, y0, x1, y1), first and end row of its runs, weight
    a run's row   its box, first and end row of a few of the ring's edges
    an edge's row ax, ay, bx, by, with the layer on its left

Layers nest (all hard ground is in COVER too), which is why no seam shows between two kinds.
"""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, kernel

SOLID, COVER, HARD, BARRIER, EXTRA_COST, FACTS = (np.int64(row) for row in range(6))
COLUMNS = 7
UNSEEN = -1
SLACK = 1e-6  # the tolerance for rounding errors, in inches
ON_LINE = 1e-8


@kernel
def inches_in(ground: Floats, layer: np.int64, ax: float, ay: float, bx: float, by: float) -> float:
    """The weighted length of a line strictly inside a layer. Along an outline is not inside."""
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    if length < ON_LINE:
        return 0.0
    ux, uy = (bx - ax) / length, (by - ay) / length
    x0, y0, x1, y1 = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    total = 0.0
    for ring in range(int(ground[layer, 0]), int(ground[layer, 1])):
        if ground[ring, 0] > x1 or ground[ring, 2] < x0 or ground[ring, 1] > y1 or ground[ring, 3] < y0:
            continue
        wide, deep = ground[ring, 2] - ground[ring, 0], ground[ring, 3] - ground[ring, 1]
        aside = ux * (ground[ring, 1] + deep / 2 - ay) - uy * (ground[ring, 0] + wide / 2 - ax)
        if abs(aside) > (abs(ux) * deep + abs(uy) * wide) / 2 + SLACK:
            continue
        inside = 0.0
        for run in range(int(ground[ring, 4]), int(ground[ring, 5])):
            wide, deep = ground[run, 2] - ground[run, 0], ground[run, 3] - ground[run, 1]
            aside = ux * (ground[run, 1] + deep / 2 - ay) - uy * (ground[run, 0] + wide / 2 - ax)
            if abs(aside) > (abs(ux) * deep + abs(uy) * wide) / 2 + SLACK:
                continue
            for edge in range(int(ground[run, 4]), int(ground[run, 5])):
                px, py = ground[edge, 0] - ax, ground[edge, 1] - ay
                qx, qy = ground[edge, 2] - ax, ground[edge, 3] - ay
                p_left, q_left = ux * py - uy * px, ux * qy - uy * qx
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


@kernel
def stands_in(ground: Floats, layer: np.int64, x: float, y: float) -> bool:
    """Whether a point is strictly inside a layer."""
    step = 100 * SLACK
    return (
        inches_in(ground, layer, x - step, y - 0.37 * step, x + step, y + 0.37 * step) > 2.1 * step
        and inches_in(ground, layer, x + 0.37 * step, y - step, x - 0.37 * step, y + step) > 2.1 * step
    )


@kernel
def cover_at(ground: Floats, x: float, y: float) -> int:
    """0 in the open, 1 in soft cover, 2 in hard."""
    if not stands_in(ground, COVER, x, y):
        return 0
    return 2 if stands_in(ground, HARD, x, y) else 1


@kernel
def sees(ground: Floats, ax: float, ay: float, bx: float, by: float) -> bool:
    return _sight(ground, ax, ay, bx, by) > UNSEEN


@kernel
def _sight(ground: Floats, ax: float, ay: float, bx: float, by: float) -> int:
    """UNSEEN, 0 for a line that is clear all the way, or 1 for one that passes through cover."""
    if bx < ax or (bx == ax and by < ay):  # one order, so that rounding cannot differ by direction
        ax, ay, bx, by = bx, by, ax, ay
    cover = inches_in(ground, COVER, ax, ay, bx, by)
    if cover <= SLACK:
        return 0
    if cover > ground[FACTS, 3] + SLACK and ground[FACTS, 4] >= 1:
        return UNSEEN
    if inches_in(ground, SOLID, ax, ay, bx, by) > SLACK:
        return UNSEEN
    hard = inches_in(ground, HARD, ax, ay, bx, by)
    return 1 if cover - hard + ground[FACTS, 4] * hard <= ground[FACTS, 3] + SLACK else UNSEEN


@kernel
def cover_from(ground: Floats, ax: float, ay: float, bx: float, by: float) -> int:
    """The cover that a target at b has from a shooter at a."""
    return _cover_along(ground, cover_at(ground, bx, by), ax, ay, bx, by)


@kernel
def _cover_along(ground: Floats, cover: int, ax: float, ay: float, bx: float, by: float) -> int:
    """`cover` is what the target stands in."""
    length, near = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2), ground[FACTS, 5]
    if cover < 2 and length > near:
        x, y = ax + (bx - ax) * near / length, ay + (by - ay) * near / length
        if inches_in(ground, COVER, x, y, bx, by) > SLACK:
            return 2 if inches_in(ground, HARD, x, y, bx, by) > SLACK else 1
    return cover


@kernel
def sight_lines(ground: Floats, watchers: Floats, targets: Floats, covers: bool) -> NDArray[np.int8]:
    """For each pair: UNSEEN, or else the target's cover (0 throughout unless `covers`)."""
    lines = np.empty((len(watchers), len(targets)), np.int8)
    for i in range(len(watchers)):
        for j in range(len(targets)):
            ax, ay, bx, by = watchers[i, 0], watchers[i, 1], targets[j, 0], targets[j, 1]
            if not sees(ground, ax, ay, bx, by):
                lines[i, j] = UNSEEN
            else:
                lines[i, j] = cover_from(ground, ax, ay, bx, by) if covers else 0
    return lines


@kernel
def any_sees(ground: Floats, watchers: Floats, targets: Floats) -> bool:
    for i in range(len(watchers)):
        for j in range(len(targets)):
            if sees(ground, watchers[i, 0], watchers[i, 1], targets[j, 0], targets[j, 1]):
                return True
    return False


@kernel
def nearest_cover(ground: Floats, watchers: Floats, targets: Floats) -> int:
    apart = np.empty(len(watchers) * len(targets))
    for k in range(len(apart)):
        i, j = k // len(targets), k % len(targets)
        apart[k] = (watchers[i, 0] - targets[j, 0]) ** 2 + (watchers[i, 1] - targets[j, 1]) ** 2
    for _ in range(len(apart)):
        nearest = 0
        for k in range(len(apart)):
            nearest = k if apart[k] < apart[nearest] else nearest
        i, j, apart[nearest] = nearest // len(targets), nearest % len(targets), math.inf
        if sees(ground, watchers[i, 0], watchers[i, 1], targets[j, 0], targets[j, 1]):
            return cover_from(ground, watchers[i, 0], watchers[i, 1], targets[j, 0], targets[j, 1])
    return UNSEEN


@kernel
def covers_between(
    ground: Floats, places: Floats, marks: Floats
) -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8]]:
    """See `Table.covers_between`."""
    here, there = covers_at(ground, places), covers_at(ground, marks)
    ours, theirs = np.empty((len(places), len(marks)), np.int8), np.empty((len(places), len(marks)), np.int8)
    for i in range(len(places)):
        for j in range(len(marks)):
            ax, ay, bx, by = places[i, 0], places[i, 1], marks[j, 0], marks[j, 1]
            sight = _sight(ground, ax, ay, bx, by)
            if sight == 0:
                ours[i, j], theirs[i, j] = here[i], there[j]
            elif sight > 0:
                ours[i, j] = _cover_along(ground, here[i], bx, by, ax, ay)
                theirs[i, j] = _cover_along(ground, there[j], ax, ay, bx, by)
            else:
                ours[i, j] = theirs[i, j] = UNSEEN
    return here, ours, theirs


@kernel
def covers_at(ground: Floats, places: Floats) -> NDArray[np.int8]:
    covers = np.empty(len(places), np.int8)
    for i in range(len(places)):
        covers[i] = cover_at(ground, places[i, 0], places[i, 1])
    return covers


@kernel
def line_cost(ground: Floats, ax: float, ay: float, bx: float, by: float) -> float:
    """AP for the ground that a line crosses, whether or not a base could follow it."""
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    return float(length * ground[FACTS, 2] + inches_in(ground, EXTRA_COST, ax, ay, bx, by))


@kernel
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


@kernel
def on_table(ground: Floats, radius: float, x: float, y: float) -> bool:
    inset = radius - SLACK
    return bool(inset <= x <= ground[FACTS, 0] - inset and inset <= y <= ground[FACTS, 1] - inset)


@kernel
def meets_barrier(ground: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether a base sliding from a to b would overlap impassable ground."""
    x0, y0, x1, y1 = min(ax, bx) - radius, min(ay, by) - radius, max(ax, bx) + radius, max(ay, by) + radius
    near = False
    for ring in range(int(ground[BARRIER, 0]), int(ground[BARRIER, 1])):
        if ground[ring, 0] > x1 or ground[ring, 2] < x0 or ground[ring, 1] > y1 or ground[ring, 3] < y0:
            continue
        near = True
        for run in range(int(ground[ring, 4]), int(ground[ring, 5])):
            if ground[run, 0] > x1 or ground[run, 2] < x0 or ground[run, 1] > y1 or ground[run, 3] < y0:
                continue
            for edge in range(int(ground[run, 4]), int(ground[run, 5])):
                px, py, qx, qy = ground[edge, 0], ground[edge, 1], ground[edge, 2], ground[edge, 3]
                ends = min(distance_to_line(ax, ay, px, py, qx, qy), distance_to_line(bx, by, px, py, qx, qy))
                if min(ends, distance_to_line(px, py, ax, ay, bx, by)) < radius - SLACK:
                    return True
    return near and (stands_in(ground, BARRIER, ax, ay) or inches_in(ground, BARRIER, ax, ay, bx, by) > SLACK)


@kernel
def meets_base(bases: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether a base sliding from a to b would push into one of `bases` (rows of x, y, radius)."""
    x0, y0, x1, y1 = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    for i in range(len(bases)):
        x, y, apart = bases[i, 0], bases[i, 1], bases[i, 2] + radius
        if x + apart < x0 or x - apart > x1 or y + apart < y0 or y - apart > y1:
            continue
        # A base that already overlaps slightly may still move away.
        apart = min(apart, math.sqrt((x - ax) ** 2 + (y - ay) ** 2))
        if distance_to_line(x, y, ax, ay, bx, by) < apart - SLACK:
            return True
    return False


@kernel
def overlaps_base(bases: Floats, radius: float, x: float, y: float) -> bool:
    for i in range(len(bases)):
        if (bases[i, 0] - x) ** 2 + (bases[i, 1] - y) ** 2 < (bases[i, 2] + radius - SLACK) ** 2:
            return True
    return False


@kernel
def has_room(ground: Floats, bases: Floats, radius: float, x: float, y: float) -> bool:
    if not on_table(ground, radius, x, y) or overlaps_base(bases, radius, x, y):
        return False
    return not meets_barrier(ground, radius, x, y, x, y)


@kernel
def all_fit(ground: Floats, bases: Floats, radius: float, places: Floats) -> bool:
    for i in range(len(places)):
        x, y = places[i, 0], places[i, 1]
        for j in range(i):
            if math.sqrt((places[j, 0] - x) ** 2 + (places[j, 1] - y) ** 2) < 2 * radius - SLACK:
                return False
        if not has_room(ground, bases, radius, x, y):
            return False
    return True


@kernel
def walk_cost(
    ground: Floats, enemies: Floats, radius: float, ax: float, ay: float, bx: float, by: float
) -> float:
    """AP for a base to go straight from a to b, or infinity if it cannot."""
    if not on_table(ground, radius, bx, by) or meets_base(enemies, radius, ax, ay, bx, by):
        return math.inf
    if meets_barrier(ground, radius, ax, ay, bx, by):
        return math.inf
    return line_cost(ground, ax, ay, bx, by)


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
