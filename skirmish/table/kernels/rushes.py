"""Where the figures of a charge, or of a move that is cut short, end up."""

import math

import numpy as np

from skirmish.arithmetic import cos_sin
from skirmish.table.kernels import Floats, kernel, leaf_kernel
from skirmish.table.kernels.lines import (
    FACTS,
    HARD,
    SLACK,
    bases_near,
    has_room,
    inches_in,
    overlaps_base,
    walk_cost,
)

_FAN = np.array([cos_sin(math.radians(degrees)) for degrees in (0, 5, -5, 10, -10)])
_STAGES = 10
_STRIDE = 0.25  # inches


@leaf_kernel
def _nearest(x: float, y: float, marks: Floats) -> float:
    least = math.inf
    for k in range(len(marks)):
        least = min(least, (marks[k, 0] - x) ** 2 + (marks[k, 1] - y) ** 2)
    return math.sqrt(least)


@leaf_kernel
def run_towards(
    ground: Floats,
    enemies: Floats,
    bases: Floats,
    radius: float,
    way: Floats,
    ranks: Floats,
    marks: Floats,
    ap: float,
    reach: float,
) -> tuple[float, float]:
    """The free place nearest to any of `marks` that a straight run reaches, avoiding hard cover.

    `way` is the runner's x and y, then those of the place that it heads for. The candidates are
    the places in `ranks`, and a narrow fan of places along that heading.
    """
    x, y = way[0], way[1]
    apart = math.sqrt((way[2] - x) ** 2 + (way[3] - y) ** 2)
    east, north = ((way[2] - x) / apart, (way[3] - y) / apart) if apart else (1.0, 0.0)
    run, now = min(reach, apart), _nearest(x, y, marks)
    best_x, best_y, least = x, y, math.inf
    for k in range(len(ranks) + len(_FAN) * _STAGES):
        if k < len(ranks):
            to_x, to_y = ranks[k, 0], ranks[k, 1]
        else:
            ahead, aside = _FAN[(k - len(ranks)) // _STAGES]
            far = run * (1 - (k - len(ranks)) % _STAGES / _STAGES)
            to_x, to_y = x + far * (ahead * east - aside * north), y + far * (ahead * north + aside * east)
        inches, gap = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2), _nearest(to_x, to_y, marks)
        if (
            gap + inches / 20 < least
            and gap < now
            and inches <= reach + SLACK
            and has_room(ground, bases, radius, to_x, to_y)
            and walk_cost(ground, enemies, radius, x, y, to_x, to_y) <= ap + SLACK
            and inches_in(ground, HARD, x, y, to_x, to_y) <= SLACK
        ):
            best_x, best_y, least = to_x, to_y, gap + inches / 20
    return best_x, best_y


@leaf_kernel
def cheapest_spot(
    ground: Floats,
    enemies: Floats,
    bases: Floats,
    radius: float,
    x: float,
    y: float,
    spots: Floats,
    ap: float,
    runs: bool,
) -> int:
    """The first of the free spots that cost least in a straight line, or −1. A run avoids hard cover."""
    best, least = -1, ap + SLACK
    for k in range(len(spots)):
        to_x, to_y = spots[k, 0], spots[k, 1]
        near = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2) * ground[FACTS, 2] <= least + SLACK
        if near and has_room(ground, bases, radius, to_x, to_y):
            cost = walk_cost(ground, enemies, radius, x, y, to_x, to_y)
            if cost < least and not (runs and inches_in(ground, HARD, x, y, to_x, to_y) > SLACK):
                best, least = k, cost
    return best


@kernel
def furthest_shift(
    ground: Floats, enemies: Floats, others: Floats, own: Floats, east: float, north: float, ap: float
) -> tuple[float, float]:
    """As much of a shift as all of the `own` bases can make at once, or (0, 0)."""
    whole = math.sqrt(east * east + north * north)
    inches = min(whole, ap / ground[FACTS, 2])
    near = inches + own[0, 2] + _STRIDE
    enemies, others = bases_near(enemies, own, near), bases_near(others, own, near)
    while inches >= _STRIDE:
        dx, dy = east * inches / whole, north * inches / whole
        for k in range(len(own)):
            x, y, radius = own[k, 0], own[k, 1], own[k, 2]
            if (
                not has_room(ground, others, radius, x + dx, y + dy)
                or walk_cost(ground, enemies, radius, x, y, x + dx, y + dy) > ap + SLACK / 2
            ):
                break
        else:
            return dx, dy
        inches -= _STRIDE
    return 0.0, 0.0


@leaf_kernel
def _length(path: Floats) -> float:
    length = 0.0
    for k in range(1, len(path)):
        length += math.sqrt((path[k, 0] - path[k - 1, 0]) ** 2 + (path[k, 1] - path[k - 1, 1]) ** 2)
    return length


@leaf_kernel
def _along(path: Floats, inches: float) -> tuple[float, float]:
    for k in range(1, len(path)):
        dx, dy = path[k, 0] - path[k - 1, 0], path[k, 1] - path[k - 1, 1]
        leg = math.sqrt(dx * dx + dy * dy)
        if inches < leg:
            return path[k - 1, 0] + dx * inches / leg, path[k - 1, 1] + dy * inches / leg
        inches -= leg
    return path[-1, 0], path[-1, 1]


@kernel
def places_along(path: Floats, shares: Floats) -> Floats:
    places, length = np.empty((len(shares), 2)), _length(path)
    for k in range(len(shares)):
        places[k, 0], places[k, 1] = _along(path, length * shares[k] if shares[k] < 1 else math.inf)
    return places


@leaf_kernel
def last_room(
    ground: Floats, others: Floats, fellows: Floats, radius: float, path: Floats, stride: float
) -> float:
    """The furthest fraction of a path at which there is room for a base, or 0."""
    length = _length(path)
    steps = math.ceil(length / stride)
    for step in range(steps, 0, -1):
        x, y = _along(path, length * step / steps if step < steps else math.inf)
        if not overlaps_base(fellows, radius, x, y) and has_room(ground, others, radius, x, y):
            return step / steps
    return 0.0
