"""Covered ways to the enemy: where a group should halt in each round, until it can strike.

A unit is shot at where it halts. So a way is a chain of hops on a coarse grid, and costs the danger at each.
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.attack_tables import NEXT, NOW, best_attacks
from skirmish.ai.veteran.point_values import PointValues
from skirmish.battle.engine.units import Unit
from skirmish.table.kernels import Floats, Ints, kernel
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import nearest_of
from skirmish.table.table import NOBODY, Footing, Table, as_array

_MOST_ROUNDS = 7
_SPACING, _MOST_NODES = 2.5, 320  # inches between nodes, unless that makes too many
_LONGEST_HOP = 13.0  # inches
_FRONT = 2.0  # inches from the middle of a group to those in front, and across the two bases
_FLANKS = 0.7  # share of the harm that a group takes if only one flank shows
_STAYS = 0.7  # the chance that a gun that stood still does so again
_AIMED = 1.5  # times its plain shot, for what it can then do
_EFFORT = 0.001  # for each AP, so that of two equal ways the shorter is taken


class _Grid(NamedTuple):
    nodes: Floats
    columns: int


class Way(NamedTuple):
    rounds: int  # activations before the one in which the group strikes
    covered: bool  # the first of them ends in safety
    shelter: Point | None  # the best safe halt within one move


class Approaches:
    """The ways to some `threats`, under their attacks, for groups that are like `model`.

    Danger is a share of the model's worth, and so is `delay`, which each round costs besides.
    """

    def __init__(self, values: PointValues, model: Unit, threats: list[Unit], delay: float) -> None:
        self._position, self._safe, table = values.position, float(values.weights.safe), values.position.table
        self._targets = [enemy for enemy in threats if not enemy.is_character] or threats
        self._grid, self._delay = _grid_of(table), delay
        outlooks = [_outlook(table, enemy.places) for enemy in threats]
        gaps, covers = (
            np.stack([each for each, _ in outlooks], 1),
            np.stack([each for _, each in outlooks], 1),
        )
        tables = values.tables(values.pairs([values.stats(e) for e in threats], [values.stats(model)]))
        # Guns that stood still are likely to stay, and shoot the better for it.
        stays = np.array([bool(e.profile.ranged_weapons) and not e.moved for e in threats], float)
        harms = best_attacks(tables, NEXT, gaps, covers, 1 - _STAYS * stays)[0]
        harms += best_attacks(tables, NOW, gaps, covers, _STAYS * _AIMED * stays)[0]
        self._danger = _danger_at_halts(harms, self._grid.columns) / (values.worth(model) or 1.0)
        self._routes: dict[tuple[Footing, int], tuple[Floats, Ints]] = {}

    def way(self, unit: Unit, ap: float) -> Way | None:
        """The unit's best way, if it has any. `ap` is what it has in its first activation."""
        table, footing = self._position.table, self._position.footing(unit)
        if (key := (footing, unit.profile.ap)) not in self._routes:
            rules = self._position.rules
            prices = (rules.close_combat.ap, rules.charge.pace, rules.charge.least_ap)
            strikes = np.minimum.reduce(
                [_ap_to_strike(table, footing, e.places, *prices) for e in self._targets]
            )
            tolls = self._danger + self._delay
            self._routes[key] = _routes(*_hops(table, footing), tolls, strikes, float(unit.profile.ap))
        hops = _hops_from(table, footing, middle(unit.places))
        rounds, covered, shelter = _best_way(*self._routes[key], self._danger, *hops, float(ap), self._safe)
        # Where it stands is a halt too, so a group that is already up has no covered way left to go.
        is_further = shelter >= 0 and math.dist(self._place(shelter), middle(unit.places)) > _SPACING
        return (
            Way(rounds, covered and is_further, self._place(shelter) if shelter >= 0 else None)
            if rounds
            else None
        )

    def is_safe(self, unit: Unit) -> bool:
        node = nearest_of(self._grid.nodes, as_array([middle(unit.places)])).argmin()
        return self._danger.item(node) <= self._safe

    def _place(self, node: int) -> Point:
        return (self._grid.nodes.item(node, 0), self._grid.nodes.item(node, 1))


@lru_cache(maxsize=48)
def _grid_of(table: Table) -> _Grid:
    width, depth = table.layout.width, table.layout.depth
    spacing = max(_SPACING, math.sqrt(width * depth / _MOST_NODES))
    columns, rows = (max(1, int(inches / spacing)) for inches in (width, depth))
    nodes = [
        (round((i + 0.5) * width / columns * 2) / 2, round((j + 0.5) * depth / rows * 2) / 2)
        for j in range(rows)
        for i in range(columns)
    ]
    return _Grid(as_array(nodes), columns)


@lru_cache(maxsize=256)
def _outlook(table: Table, places: tuple[Point, ...]) -> tuple[Floats, NDArray[np.int8]]:
    """For each node: the gap from an enemy at these places to a group there, and that group's cover."""
    nodes, eye = _grid_of(table).nodes, min(places, key=partial(math.dist, middle(places)))
    covers = table.sight_lines(as_array([eye]), nodes, covers=True)[0]
    return nearest_of(nodes, as_array(places)) - _FRONT, covers


def _hops_from(table: Table, footing: Footing, start: Point) -> tuple[Ints, Floats]:
    """The nodes near a place, and the AP straight to each."""
    nodes = _grid_of(table).nodes
    near = np.flatnonzero(nearest_of(nodes, as_array([start])) <= _LONGEST_HOP)
    return near, footing.costs_from(start, nodes[near], NOBODY)[0]


@lru_cache(maxsize=64)
def _hops(table: Table, footing: Footing) -> tuple[NDArray[np.int16], NDArray[np.float32]]:
    """For each node: the nodes near it, and the AP to each, the cheapest first."""
    each = [_hops_from(table, footing, (x, y)) for x, y in _grid_of(table).nodes.tolist()]
    shape = (len(each), max(len(near) for near, _ in each))
    ends, costs = np.zeros(shape, np.int16), np.full(shape, math.inf, np.float32)
    for node, (near, ap) in enumerate(each):
        order = np.argsort(ap, kind="stable")
        ends[node, : len(near)], costs[node, : len(near)] = near[order], ap[order]
    return ends, costs


@lru_cache(maxsize=256)
def _ap_to_strike(
    table: Table, footing: Footing, target: tuple[Point, ...], blow: float, pace: float, least: float
) -> Floats:
    """From each node, the AP to charge a target at these places, or to walk up and fight it."""
    starts = _grid_of(table).nodes
    found = np.full(len(starts), math.inf)
    for index in np.flatnonzero(nearest_of(starts, as_array(target)) <= _LONGEST_HOP).tolist():
        start = (starts.item(index, 0), starts.item(index, 1))
        mark = min(target, key=lambda each: math.dist(each, start))
        inches = math.dist(start, mark)
        if table.buildings and table.building_at(mark) is not None:  # a door, or a wall to fire
            found[index] = blow + inches - _FRONT
        elif inches > 0 and (ap := footing.cost((start, mark)) * max(0.0, 1 - _FRONT / inches)) < math.inf:
            charges = not table.crosses_hard_cover(start, mark) and table.sees(start, mark)
            found[index] = min(ap + blow, max(least, ap * pace + 1) if charges else math.inf)
    return found


@kernel
def _danger_at_halts(harms: Floats, columns: int) -> Floats:
    """The harm from all threats at each node or just beside it, since a group is wider than a point."""
    sums, danger = np.zeros(len(harms)), np.zeros(len(harms))
    for node in range(len(harms)):
        for threat in range(harms.shape[1]):
            sums[node] += harms[node, threat]
    for node in range(len(harms)):
        danger[node] = sums[node]
        for other in (node - columns, node - 1, node + 1, node + columns):
            if 0 <= other < len(harms) and abs(other % columns - node % columns) <= 1:
                danger[node] = max(danger[node], _FLANKS * sums[other])
    return danger


@kernel
def _routes(
    ends: NDArray[np.int16], hops: NDArray[np.float32], tolls: Floats, strikes: Floats, ap: float
) -> tuple[Floats, Ints]:
    """For a halt at each node: the least sum of `tolls` from there to a strike, and the next halt, or −1."""
    costs, onward = np.where(strikes <= ap, tolls + _EFFORT * strikes, math.inf), np.full(len(tolls), -1)
    for _ in range(_MOST_ROUNDS):
        settled = True
        for node in range(len(tolls)):
            for hop in range(0 if strikes[node] <= ap else hops.shape[1]):
                if hops[node, hop] > ap:
                    break
                cost = tolls[node] + costs[ends[node, hop]] + _EFFORT * hops[node, hop]
                if cost < costs[node]:
                    costs[node], onward[node], settled = cost, ends[node, hop], False
        if settled:
            break
    return costs, onward


@kernel
def _best_way(
    costs: Floats, onward: Ints, danger: Floats, nodes: Ints, hops: Floats, ap: float, safe: float
) -> tuple[int, bool, int]:
    """The fields of a `Way`. The shelter is a node, or −1."""
    halt, least, shelter, least_safe = -1, math.inf, -1, math.inf
    for hop in range(len(nodes)):
        cost = costs[nodes[hop]] + _EFFORT * hops[hop] if hops[hop] <= ap else math.inf
        if cost < least:
            halt, least = nodes[hop], cost
        if cost < least_safe and danger[nodes[hop]] <= safe:
            shelter, least_safe = nodes[hop], cost
    rounds, node = 0, halt
    while node >= 0:
        rounds, node = rounds + 1, onward[node]
    return rounds, halt == shelter, shelter
