"""Pathfinding: Dijkstra's algorithm on a half-inch lattice, and then smoothing of the path."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, Ints, kernel
from skirmish.table.kernels.lines import FACTS, SLACK, meets_base, more_back, walk_cost

STEP = 0.5
# Sixteen directions. Direction k + 8 is direction k reversed.
_EAST = np.array([1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2])
_NORTH = np.array([0, 1, 1, 2, 1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1])
_LONGEST_LINK = STEP * math.sqrt(5)
LINKS = 8
UNMEASURED = -1.0


@kernel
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


@kernel
def _sift_up(heap: Ints, slots: Ints, costs: Floats, node: int, slot: int) -> None:
    while slot > 0 and costs[heap[(slot - 1) >> 1]] > costs[node]:
        heap[slot] = heap[(slot - 1) >> 1]
        slots[heap[slot]] = slot
        slot = (slot - 1) >> 1
    heap[slot] = node
    slots[node] = slot


@kernel
def dijkstra(
    ground: Floats,
    links: NDArray[np.float32],
    enemies: Floats,
    radius: float,
    sources: Floats,
    goals: Floats,
    limit: float,
    outward: bool,
) -> tuple[Floats, Ints]:
    """Each node's cost from the nearest source, and the node before it (or −1 − the source's index).

    Stops at `limit` AP, or soon after reaching all `goals`. The walk is from the sources if `outward`, or
    else to them. `links` caches each link's terrain cost, and on a hilly table its cost the other way too.
    """
    columns, rows = lattice_shape(ground)
    nodes = columns * rows
    costs = np.full(nodes, math.inf)
    before = np.empty(nodes, np.int64)
    heap = np.empty(nodes, np.int64)
    slots = np.full(nodes, -1, np.int64)
    near_enemy = np.zeros(nodes, np.int8)
    is_goal = np.zeros(nodes, np.int8)
    nobody = enemies[:0]
    for k in range(len(enemies)):
        near = enemies[k, 2] + radius + _LONGEST_LINK
        i0, i1, j0, j1 = _window(enemies[k, 0], enemies[k, 1], near, columns, rows)
        for j in range(j0, j1):
            for i in range(i0, i1):
                near_enemy[j * columns + i] = 1
    waiting = 0
    for k in range(len(goals)):
        i0, i1, j0, j1 = _window(goals[k, 0], goals[k, 1], STEP, columns, rows)
        marked = False
        for j in range(j0, j1):
            for i in range(i0, i1):
                cost = walk_cost(ground, enemies, radius, goals[k, 0], goals[k, 1], i * STEP, j * STEP)
                if not marked and cost < math.inf and not is_goal[j * columns + i]:
                    is_goal[j * columns + i], marked = 1, True
        waiting += 1
    size = 0
    for k in range(len(sources)):
        i0, i1, j0, j1 = _window(sources[k, 0], sources[k, 1], 2 * STEP, columns, rows)
        for j in range(j0, j1):
            for i in range(i0, i1):
                node = j * columns + i
                x, y = sources[k, 0], sources[k, 1]
                cost = walk_cost(ground, enemies, radius, x, y, i * STEP, j * STEP)
                if not outward:
                    cost += more_back(ground, x, y, i * STEP, j * STEP)
                if cost < costs[node]:
                    costs[node], before[node] = cost, -1 - k
                    if slots[node] < 0:
                        slots[node] = size
                        size += 1
                    _sift_up(heap, slots, costs, node, int(slots[node]))
    while size:
        node = int(heap[0])
        here = costs[node]
        if here > limit:
            break
        size -= 1
        slot = 0
        while 2 * slot + 1 < size:
            child = 2 * slot + 1
            if child + 1 < size and costs[heap[child + 1]] < costs[heap[child]]:
                child += 1
            heap[slot] = heap[child]
            slots[heap[slot]] = slot
            slot = child
        _sift_up(heap, slots, costs, int(heap[size]), slot)
        if is_goal[node]:
            waiting -= 1
            if waiting == 0:
                limit = min(limit, here + 1.0)
        j = node // columns
        i = node - j * columns
        for k in range(2 * LINKS):
            east, north = i + _EAST[k], j + _NORTH[k]
            if not (0 <= east < columns and 0 <= north < rows):
                continue
            beyond = north * columns + east
            if costs[beyond] <= here:
                continue
            owner, way = (node, k) if k < LINKS else (beyond, k - LINKS)
            if links.shape[1] > LINKS and (k < LINKS) != outward:
                way += LINKS
            if links[owner, way] == UNMEASURED:
                cost = walk_cost(ground, nobody, radius, i * STEP, j * STEP, east * STEP, north * STEP)
                if not outward:
                    cost += more_back(ground, i * STEP, j * STEP, east * STEP, north * STEP)
                links[owner, way] = np.rint(cost * 65536) / 65536  # the same whichever end came first
            cost = here + links[owner, way]
            if cost >= costs[beyond]:
                continue
            if near_enemy[node] and meets_base(
                enemies, radius, i * STEP, j * STEP, east * STEP, north * STEP
            ):
                continue
            if costs[beyond] == math.inf:
                slots[beyond] = size
                size += 1
            costs[beyond], before[beyond] = cost, node
            _sift_up(heap, slots, costs, beyond, int(slots[beyond]))
    return costs, before


@kernel
def trace(
    ground: Floats,
    enemies: Floats,
    radius: float,
    costs: Floats,
    before: Ints,
    x: float,
    y: float,
    outward: bool,
) -> tuple[Floats, int]:
    """The nodes from a place down to a source, and that source's index (−1 if there is no path)."""
    columns, rows = lattice_shape(ground)
    i0, i1, j0, j1 = _window(x, y, 2 * STEP, columns, rows)
    first, cheapest = -1, math.inf
    for j in range(j0, j1):
        for i in range(i0, i1):
            cost = costs[j * columns + i]
            if cost < cheapest:
                cost += walk_cost(ground, enemies, radius, x, y, i * STEP, j * STEP)
                if outward:
                    cost += more_back(ground, x, y, i * STEP, j * STEP)
                if cost < cheapest:
                    first, cheapest = j * columns + i, cost
    count, node = 0, first
    while node >= 0:
        count, node = count + 1, int(before[node])
    way = np.empty((count, 2))
    source = -1 - node if first >= 0 else -1
    for k in range(count):
        way[k, 0], way[k, 1] = first % columns * STEP, first // columns * STEP
        first = int(before[first])
    return way, source


@kernel
def smooth(ground: Floats, enemies: Floats, radius: float, way: Floats) -> tuple[Floats, float]:
    """The path without the corners that save nothing, and its exact cost."""
    count = len(way)
    cheapest = np.full(count, math.inf)
    previous = np.zeros(count, np.int64)
    cheapest[0] = 0.0
    for end in range(1, count):
        # Try a straight leg from each of the last three points, and from the two corners before each.
        for near in range(max(0, end - 3), end):
            for start in (int(previous[previous[near]]), int(previous[near]), near):
                leg = walk_cost(
                    ground, enemies, radius, way[start, 0], way[start, 1], way[end, 0], way[end, 1]
                )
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
