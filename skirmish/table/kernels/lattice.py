"""Pathfinding: a search of a half-inch lattice, and then smoothing of the path."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, Ints, kernel, leaf_kernel
from skirmish.table.kernels.lines import FACTS, HEIGHTS, SLACK, bases_near, meets_base, more_back, walk_cost

STEP = 0.5
# Sixteen directions. Direction k + 8 is direction k reversed.
_EAST = np.array([1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2])
_NORTH = np.array([0, 1, 1, 2, 1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1])
_LONGEST_LINK = STEP * math.sqrt(5)
LINKS = 8
UNMEASURED = 0.0
Box = tuple[float, float, float, float]  # x0, y0, x1, y1


@leaf_kernel
def lattice_shape(ground: Floats) -> tuple[int, int]:
    """Columns and rows. Node n is in column n % columns."""
    return int(ground[FACTS, 0] / STEP) + 1, int(ground[FACTS, 1] / STEP) + 1


@kernel
def _window(x: float, y: float, inches: float, columns: int, rows: int) -> tuple[int, int, int, int]:
    return (
        max(0, math.ceil((x - inches) / STEP)),
        min(columns, int((x + inches) / STEP) + 1),
        max(0, math.ceil((y - inches) / STEP)),
        min(rows, int((y + inches) / STEP) + 1),
    )


def blank_links(ground: Floats) -> NDArray[np.float32]:
    """A cache of each link's terrain cost, and on a hilly table of its cost the other way too.

    The last rows are nodes that are never reached. A link off the table indexes those, from either end.
    """
    columns, rows = lattice_shape(ground)
    return np.full(((rows + 3) * columns, 2 * LINKS if ground[HEIGHTS, 0] else LINKS), UNMEASURED, np.float32)


@kernel
def _goal_nodes(ground: Floats, enemies: Floats, radius: float, goals: Floats) -> Ints:
    """A node of its own beside each goal, or −1, which is never reached."""
    columns, rows = lattice_shape(ground)
    nodes = np.full(max(1, len(goals)), -1, np.int64)
    for k in range(len(goals)):
        i0, i1, j0, j1 = _window(goals[k, 0], goals[k, 1], STEP, columns, rows)
        for j in range(j0, j1):
            for i in range(i0, i1):
                if nodes[k] < 0 and j * columns + i not in nodes:
                    cost = walk_cost(ground, enemies, radius, goals[k, 0], goals[k, 1], i * STEP, j * STEP)
                    nodes[k] = j * columns + i if cost < math.inf else -1
    return nodes


@kernel
def _inches_to(box: Box, x: float, y: float) -> float:
    east, north = max(box[0] - x, x - box[2], 0.0), max(box[1] - y, y - box[3], 0.0)
    return math.sqrt(east * east + north * north)


@kernel
def search(
    ground: Floats,
    links: NDArray[np.float32],
    enemies: Floats,
    radius: float,
    sources: Floats,
    goals: Floats,
    wanted: Box,
    limit: float,
    outward: bool,
) -> tuple[Floats, NDArray[np.int32]]:
    """Each node's cost from the nearest source, and the node before it (or −1 − the source's index).

    Stops at `limit` AP, or soon after reaching all `goals`, and heads for the `wanted` box as A* does.
    The walk is from the sources if `outward`, or else to them. `links` are from `blank_links`.
    """
    columns, rows = lattice_shape(ground)
    nodes, cheapest, ways = len(links), ground[FACTS, 2], links.shape[1]
    # `ahead` is the least that it could cost from a node to the box.
    costs, ahead, before = np.full(nodes, math.inf), np.empty(nodes), np.empty(nodes, np.int32)
    frontier, batch, size = np.empty(nodes, np.int32), np.empty(nodes, np.int32), 0
    # `first_near` and `end_near` span the enemies that a node's links might meet.
    queued, first_near, end_near = (
        np.zeros(nodes, np.int8),
        np.empty(nodes, np.int16),
        np.zeros(nodes, np.int16),
    )
    steps, slots, hopeful = np.empty((3, 2 * LINKS), np.int64)
    for k in range(2 * LINKS):  # a link is kept with the node at its southern end
        steps[k] = _NORTH[k] * columns + _EAST[k]
        slots[k] = k if k < LINKS else steps[k] * ways + k - LINKS
        slots[k] += LINKS if ways > LINKS and (k < LINKS) != outward else 0
    known, nobody, ends = links.reshape(-1), enemies[:0], _goal_nodes(ground, enemies, radius, goals)
    enemies = bases_near(enemies, sources, limit / cheapest + radius + 2 * _LONGEST_LINK)
    for k in range(len(enemies)):
        near = enemies[k, 2] + radius + _LONGEST_LINK
        i0, i1, j0, j1 = _window(enemies[k, 0], enemies[k, 1], near, columns, rows)
        for j in range(j0, j1):
            for i in range(i0, i1):
                node = j * columns + i
                first_near[node], end_near[node] = first_near[node] if end_near[node] else k, k + 1
    close = bases_near(enemies, sources, radius + 4 * STEP)
    for k in range(len(sources)):
        x, y = sources[k, 0], sources[k, 1]
        i0, i1, j0, j1 = _window(x, y, 2 * STEP, columns, rows)
        for j in range(j0, j1):
            for i in range(i0, i1):
                node, cost = j * columns + i, walk_cost(ground, close, radius, x, y, i * STEP, j * STEP)
                if not outward:
                    cost += more_back(ground, x, y, i * STEP, j * STEP)
                if cost < costs[node]:
                    costs[node], before[node] = cost, -1 - k
                    ahead[node] = cheapest * _inches_to(wanted, i * STEP, j * STEP)
                    frontier[size], size, queued[node] = node, size + 1 - queued[node], 1
    while True:  # expands a whole band of the frontier at once, which is twice as fast as a heap
        least, furthest, kept, taken = math.inf, 0.0, 0, 0
        for k in range(len(ends)):
            furthest = max(furthest, costs[ends[k]])
        for k in range(size):
            least = min(least, costs[frontier[k]] + ahead[frontier[k]])
        limit = min(limit, furthest + 1.0)
        if not size or least > limit:
            return costs[: rows * columns].reshape(rows, columns), before
        band = min(limit, least + min(1.0, STEP * cheapest))
        for k in range(size):
            frontier[kept] = batch[taken] = each = frontier[k]
            is_due = costs[each] + ahead[each] <= band
            kept, taken = kept + 1 - is_due, taken + is_due
        size = kept
        for turn in range(taken):
            node = batch[turn]
            here, queued[node], count = costs[node], 0, 0
            for k in range(2 * LINKS):  # with no branch, since none could be predicted
                hopeful[count] = k
                count += here + known[node * ways + slots[k]] <= costs[node + steps[k]]
            row = np.uint32(node) // np.uint32(columns)
            x, y = (node - row * columns) * STEP, row * STEP
            for each_way in range(count):
                k = hopeful[each_way]
                beyond, slot = node + steps[k], node * ways + slots[k]
                east, north = x + _EAST[k] * STEP, y + _NORTH[k] * STEP
                if known[slot] == UNMEASURED:
                    if (
                        here >= costs[beyond]
                    ):  # where the going is free, this saves all but one link to a node
                        continue
                    cost = walk_cost(ground, nobody, radius, x, y, east, north)
                    if not outward:
                        cost += more_back(ground, x, y, east, north)
                    known[slot] = np.rint(cost * 65536) / 65536  # the same whichever end came first
                cost, was = here + known[slot], costs[beyond]
                if cost > was or cost == math.inf:
                    continue
                # Of equal ways, the one that ends in the longest link smooths best.
                if cost == was and (before[beyond] < 0 or costs[before[beyond]] <= here):
                    continue
                if end_near[node] and meets_base(
                    enemies[first_near[node] : end_near[node]], radius, x, y, east, north
                ):
                    continue
                if was == math.inf:
                    ahead[beyond] = cheapest * _inches_to(wanted, east, north)
                costs[beyond], before[beyond] = cost, node
                if cost < was and not queued[beyond]:
                    frontier[size], size, queued[beyond] = beyond, size + 1, 1


@kernel
def trace(
    ground: Floats,
    enemies: Floats,
    radius: float,
    costs: Floats,
    before: NDArray[np.int32],
    sources: Floats,
    x: float,
    y: float,
    then: Floats,
    outward: bool,
) -> tuple[Floats, float]:
    """The smoothed path from a place to a source, and on to `then` if it has a row, with its exact cost."""
    columns, rows = lattice_shape(ground)
    i0, i1, j0, j1 = _window(x, y, 2 * STEP, columns, rows)
    first, cheapest = -1, math.inf
    for j in range(j0, j1):
        for i in range(i0, i1):
            cost = costs[j, i]
            if cost < cheapest:
                cost += walk_cost(ground, enemies, radius, x, y, i * STEP, j * STEP)
                if outward:
                    cost += more_back(ground, x, y, i * STEP, j * STEP)
                if cost < cheapest:
                    first, cheapest = j * columns + i, cost
    count, node = 0, first
    while node >= 0:
        count, node = count + 1, int(before[node])
    if first < 0:
        return sources, math.inf
    way, source = np.empty((count + 3, 2)), sources[-1 - node]
    last = then[0] if len(then) else source
    way[0, 0], way[0, 1] = x, y
    for k in range(1, count + 1):
        way[k, 0], way[k, 1] = first % columns * STEP, first // columns * STEP
        first = int(before[first])
    way[-2, 0], way[-2, 1], way[-1, 0], way[-1, 1] = source[0], source[1], last[0], last[1]
    return _smooth(ground, bases_near(enemies, way, radius), radius, way)


@kernel
def _smooth(ground: Floats, enemies: Floats, radius: float, way: Floats) -> tuple[Floats, float]:
    """The path without the corners that save nothing, and its exact cost."""
    count = len(way)
    cheapest = np.full(count, math.inf)
    previous, tried_for = np.zeros(count, np.int64), np.zeros(count, np.int64)
    cheapest[0] = 0.0
    for end in range(1, count):
        # Try a straight leg from each of the last three points, and from the two corners before each.
        for near in range(max(0, end - 3), end):
            for start in (int(previous[previous[near]]), int(previous[near]), near):
                ax, ay, bx, by = way[start, 0], way[start, 1], way[end, 0], way[end, 1]
                least = cheapest[start] + ground[FACTS, 2] * math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
                if tried_for[start] == end or least > cheapest[end] - SLACK / 2:
                    continue
                leg, tried_for[start] = walk_cost(ground, enemies, radius, ax, ay, bx, by), end
                if cheapest[start] + leg < cheapest[end] - SLACK:
                    cheapest[end], previous[end] = cheapest[start] + leg, start
    corners, at = 1, count - 1
    while at:
        corners, at = corners + 1, int(previous[at])
    smoothed = np.empty((corners, 2))
    at = count - 1
    for k in range(corners - 1, -1, -1):
        smoothed[k, 0], smoothed[k, 1] = way[at, 0], way[at, 1]
        at = int(previous[at])
    return smoothed, cheapest[count - 1]


@kernel
def least_around(costs: NDArray[np.float32], places: Floats) -> Floats:
    """For each place, the least of the four nodes round it, since the nearest may be inside a wall."""
    least = np.empty(len(places))
    for k in range(len(places)):
        i = min(max(int(places[k, 0] / STEP), 0), costs.shape[1] - 2)
        j = min(max(int(places[k, 1] / STEP), 0), costs.shape[0] - 2)
        least[k] = min(min(costs[j, i], costs[j + 1, i]), min(costs[j, i + 1], costs[j + 1, i + 1]))
    return least


@kernel
def costs_near(costs: Floats, places: Floats) -> Floats:
    near, (rows, columns) = np.empty(len(places)), costs.shape
    for k in range(len(places)):
        i, j = round(places[k, 0] / STEP), round(places[k, 1] / STEP)
        near[k] = costs[min(max(j, 0), rows - 1), min(max(i, 0), columns - 1)]
    return near


@kernel
def nodes_within(costs: Floats, least: float, most: float) -> Floats:
    places, count = np.empty((costs.size, 2)), 0
    for j in range(len(costs)):
        in_row = 0
        for i in range(costs.shape[1]):  # with no branch, so that an empty row is passed over quickly
            in_row += costs[j, i] <= most
        for i in range(costs.shape[1] if in_row else 0):
            if costs[j, i] <= most and costs[j, i] >= least:
                places[count, 0], places[count, 1], count = i * STEP, j * STEP, count + 1
    return places[:count].copy()
