"""The exact judge of who sees whom, and of the cover that a target has. `lines` describes a ground."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, kernel, leaf_kernel
from skirmish.table.kernels.lines import (
    BUILDING,
    COVER,
    FACTS,
    GROUND,
    HARD,
    HEIGHTS,
    PER_LEVEL,
    SLACK,
    SOLID,
    cover_at,
    covers_at,
    inches_in,
    level_at,
    levels_at,
    stands_in,
)

UNSEEN = -1

# A line of sight, from its lower end: x and y of each end, its length, and the level of each end.
_Line = tuple[float, float, float, float, float, int, int]


@kernel
def _line(ax: float, ay: float, a_level: int, bx: float, by: float, b_level: int) -> tuple[_Line, bool]:
    """One line for both directions, so that sight is the same both ways. And whether it runs from b."""
    length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    if b_level < a_level or (b_level == a_level and (bx < ax or (bx == ax and by < ay))):
        return (bx, by, ax, ay, length, b_level, a_level), True
    return (ax, ay, bx, by, length, a_level, b_level), False


@leaf_kernel
def _crossed(ground: Floats, layer: np.int64, line: _Line, start: float, end: float) -> float:
    """The inches of a layer on the line, from `start` inches along it to `end`."""
    if end <= start:
        return 0.0
    ax, ay, bx, by, length, _, _ = line
    east, north, back = (bx - ax) / length, (by - ay) / length, length - end
    return inches_in(
        ground, layer, ax + east * start, ay + north * start, bx - east * back, by - north * back
    )


@leaf_kernel
def _in_the_way(ground: Floats, layer: np.int64, line: _Line, start: float, end: float) -> float:
    """As `_crossed`, without what stands below the higher end, unless it is beside the lower end."""
    lower, higher = line[5], line[6]
    if lower == higher:
        return _crossed(ground, layer + higher * PER_LEVEL, line, start, end)
    lee = min(max(ground[HEIGHTS, 3], start), end)
    beyond = _crossed(ground, layer + higher * PER_LEVEL, line, lee, end)
    return _crossed(ground, layer, line, start, lee) + beyond


@leaf_kernel
def _hills_block(ground: Floats, line: _Line) -> bool:
    length, lower, higher = line[4], line[5], line[6]
    above = GROUND + (higher + 1) * PER_LEVEL
    if higher < ground[HEIGHTS, 0] and _crossed(ground, above, line, 0.0, length) > SLACK:
        return True
    if lower == higher:
        return False
    crest = length - ground[HEIGHTS, 2]
    if _crossed(ground, GROUND + higher * PER_LEVEL, line, 0.0, crest) > SLACK:
        return True
    return (
        _crossed(ground, GROUND + (lower + 1) * PER_LEVEL, line, 0.0, min(ground[HEIGHTS, 3], crest)) > SLACK
    )


@leaf_kernel
def _walls_block(ground: Floats, line: _Line) -> bool:
    ax, ay, bx, by, length, _, _ = line
    indoors, loophole = _crossed(ground, BUILDING, line, 0.0, length), ground[HEIGHTS, 4]
    if indoors <= SLACK or indoors >= length - SLACK:
        return False
    a_inside, b_inside = stands_in(ground, BUILDING, ax, ay), stands_in(ground, BUILDING, bx, by)
    start, end = loophole if a_inside else 0.0, length - loophole if b_inside else length
    if end <= start + SLACK:
        return False
    # A figure's own roof is never seen over, whatever level it stands on.
    deep = loophole + 10 * SLACK
    if a_inside and _crossed(ground, BUILDING, line, 0.0, deep) > deep - SLACK:
        return True
    if b_inside and _crossed(ground, BUILDING, line, length - deep, length) > deep - SLACK:
        return True
    return _in_the_way(ground, BUILDING, line, start, end) > SLACK


@leaf_kernel
def _look(ground: Floats, line: _Line) -> tuple[bool, float, float]:
    """Whether there is sight along a line, and if so its inches in any cover, and in hard cover."""
    length, has_buildings = line[4], ground[BUILDING, 1] > ground[BUILDING, 0]
    if (ground[HEIGHTS, 0] and _hills_block(ground, line)) or (has_buildings and _walls_block(ground, line)):
        return False, 0.0, 0.0
    cover = _in_the_way(ground, COVER, line, 0.0, length)
    if cover <= SLACK:
        return True, 0.0, 0.0
    # A floor is hard cover, but hides nothing.
    floor = _in_the_way(ground, BUILDING, line, 0.0, length) if has_buildings else 0.0
    if cover - floor > ground[FACTS, 3] + SLACK and ground[FACTS, 4] >= 1:
        return False, 0.0, 0.0
    hard = _in_the_way(ground, HARD, line, 0.0, length)
    too_deep = cover - hard + ground[FACTS, 4] * (hard - floor) > ground[FACTS, 3] + SLACK
    return (
        not (too_deep or (hard > SLACK / 2 and _in_the_way(ground, SOLID, line, 0.0, length) > SLACK)),
        cover,
        hard,
    )


@leaf_kernel
def _cover_along(
    ground: Floats, cover: int, line: _Line, at_the_start: bool, inches: tuple[float, float]
) -> int:
    """The cover of a target that stands in `cover` at one end of a line with these `inches` of cover."""
    length, near = line[4], min(ground[FACTS, 5], line[4])
    start, end = (length - near, length) if at_the_start else (0.0, near)  # ignored, as beside the shooter
    for more in range(2, cover, -1):
        whole, layer = inches[more - 1], HARD if more == 2 else COVER
        if whole > SLACK and (
            whole > near + SLACK or whole - _in_the_way(ground, layer, line, start, end) > SLACK
        ):
            return more
    return cover


@leaf_kernel
def sees(ground: Floats, ax: float, ay: float, bx: float, by: float) -> bool:
    return _look(ground, _line(ax, ay, level_at(ground, ax, ay), bx, by, level_at(ground, bx, by))[0])[0]


@leaf_kernel
def what_blocks(ground: Floats, ax: float, ay: float, bx: float, by: float) -> int:
    """0 for nothing, and then in the order of `Block`."""
    line = _line(ax, ay, level_at(ground, ax, ay), bx, by, level_at(ground, bx, by))[0]
    length, higher = line[4], line[6]
    if _look(ground, line)[0]:
        return 0
    if _hills_block(ground, line):
        above = GROUND + (higher + 1) * PER_LEVEL
        return 1 if higher < ground[HEIGHTS, 0] and _crossed(ground, above, line, 0.0, length) > SLACK else 2
    if _walls_block(ground, line):
        return 3
    return 4 if _in_the_way(ground, SOLID, line, 0.0, length) > SLACK else 5


@leaf_kernel
def cover_from(ground: Floats, ax: float, ay: float, bx: float, by: float) -> int:
    """The cover that a target at b has from a shooter at a."""
    line, from_b = _line(ax, ay, level_at(ground, ax, ay), bx, by, level_at(ground, bx, by))
    inches = _in_the_way(ground, COVER, line, 0.0, line[4]), _in_the_way(ground, HARD, line, 0.0, line[4])
    return _cover_along(ground, cover_at(ground, bx, by), line, from_b, inches)


@kernel
def sight_lines(ground: Floats, watchers: Floats, targets: Floats, covers: bool) -> NDArray[np.int8]:
    """For each pair: UNSEEN, or else the target's cover (0 throughout unless `covers`)."""
    lines, levels = np.zeros((len(watchers), len(targets)), np.int8), levels_at(ground, targets)
    there = covers_at(ground, targets if covers else targets[:0])
    for i in range(len(watchers)):
        ax, ay = watchers[i, 0], watchers[i, 1]
        level = level_at(ground, ax, ay)
        for j in range(len(targets)):
            bx, by = targets[j, 0], targets[j, 1]
            line, from_b = _line(ax, ay, level, bx, by, levels[j])
            seen, cover, hard = _look(ground, line)
            if not seen:
                lines[i, j] = UNSEEN
            elif covers:
                lines[i, j] = _cover_along(ground, there[j], line, from_b, (cover, hard))
    return lines


@kernel
def seen_by_any(ground: Floats, targets: Floats, watchers: Floats) -> NDArray[np.bool_]:
    seen, levels, last = np.zeros(len(targets), np.bool_), levels_at(ground, watchers), 0
    for i in range(len(targets)):
        ax, ay = targets[i, 0], targets[i, 1]
        level = level_at(ground, ax, ay)
        for k in range(len(watchers)):
            j = (last + k) % len(watchers)  # whoever saw the last target is likeliest to see this one
            if _look(ground, _line(ax, ay, level, watchers[j, 0], watchers[j, 1], levels[j])[0])[0]:
                seen[i], last = True, j
                break
    return seen


@leaf_kernel
def any_sees(ground: Floats, watchers: Floats, targets: Floats) -> bool:
    for i in range(len(watchers)):
        for j in range(len(targets)):
            if sees(ground, watchers[i, 0], watchers[i, 1], targets[j, 0], targets[j, 1]):
                return True
    return False


@kernel
def least_seen(ground: Floats, watchers: Floats, targets: Floats, gaps: Floats, group: int) -> Floats:
    least = np.full(len(watchers) // group, math.inf)
    for i in range(len(watchers)):
        x, y = watchers[i, 0], watchers[i, 1]
        for j in range(len(targets)):
            if gaps[i, j] < least[i // group] and sees(ground, x, y, targets[j, 0], targets[j, 1]):
                least[i // group] = gaps[i, j]
    return least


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
    ground: Floats, places: Floats, marks: Floats, wanted: NDArray[np.bool_]
) -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8]]:
    """See `Table.covers_between`."""
    here, there, levels = covers_at(ground, places), covers_at(ground, marks), levels_at(ground, marks)
    ours, theirs = np.zeros((len(places), len(marks)), np.int8), np.zeros((len(places), len(marks)), np.int8)
    for i in range(len(places)):
        level = level_at(ground, places[i, 0], places[i, 1])
        for j in range(len(marks)):
            if not wanted[i, j]:
                continue
            line, from_mark = _line(places[i, 0], places[i, 1], level, marks[j, 0], marks[j, 1], levels[j])
            seen, cover, hard = _look(ground, line)
            if seen:
                ours[i, j] = _cover_along(ground, here[i], line, not from_mark, (cover, hard))
                theirs[i, j] = _cover_along(ground, there[j], line, from_mark, (cover, hard))
            else:
                ours[i, j] = theirs[i, j] = UNSEEN
    return here, ours, theirs
