"""Moves a group figure by figure, through a door or over a crest, so that as many as can arrive."""

import math
from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.formation import fits
from skirmish.table import placing
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.kernels import Floats
from skirmish.table.layout import Path, Point
from skirmish.table.paths import length
from skirmish.table.placing import AWAY, nearest_of, pick_spots, rings_around
from skirmish.table.routes import Reach, box_round
from skirmish.table.table import SLACK, as_array, as_bases

_Paths = tuple[Path, ...]
Wanted = Callable[[Floats], NDArray[np.bool_]]
STRAYING = 1000.0  # outweighs any progress
_ARRIVING = 300.0  # outweighs any progress, but not straying
_DOORS_TRIED = 4
_BY_A_DOOR, _NUDGE = 3.0, 0.2  # inches
_NUDGES = rings_around([(0.0, 0.0)], [_NUDGE])[::3]
_INDOORS = 0.2  # the weight of the walk from the door, when the choice is of a way in


def astray(position: Position, unit: Unit, placed: Floats, spots: Floats) -> Floats:
    """Inches out of formation with the figures that are placed, where positive."""
    groups = position.rules.groups
    return placing.astray(position.table, placed, spots, unit.radius, groups.chain_gap, groups.spread)


def is_split(position: Position, unit: Unit, ends: Floats) -> bool:
    """Whether a group's chain passes through a wall, far from any door. That is legal, but hard to undo."""
    return placing.is_split(position.table, ends, unit.radius, position.rules.groups.chain_gap)


def filed(
    position: Position, unit: Unit, ends: Sequence[Point], wanted: Wanted, ap: float, plain: _Paths | None
) -> _Paths | None:
    """The move towards `ends` that leaves most figures on wanted ground. `plain` is the move to beat."""
    footing = position.footing(unit)
    ends = list(dict.fromkeys(list(compress(ends, wanted(as_array(ends)))) or ends))
    ahead, enemies = _by_one_door(position, unit, ends)
    if plain and max(footing.costs(plain, enemies)) == math.inf:
        plain = None

    def to_go(place: Point) -> float:
        way = ahead.way_from(place)
        return min(way[1], _ARRIVING) if way else _ARRIVING

    behind = list(map(to_go, unit.places))
    reaches = [Reach(footing, [place], enemies, ap, outward=True) for place in unit.places]
    doors, nudging = position.table.doors, _NUDGE * position.rules.movement.hard
    choices = []  # for each figure, rows of x, y, AP from there to the ends, and AP to get there
    for reach, place, left in zip(reaches, unit.places, behind, strict=True):
        nodes, ways = reach.nodes(0.0, ap - 0.001), filter(None, map(reach.way_to, ends))
        exact = [(*place, left, 0.0), *((*path[-1], -1.0, cost) for path, cost in ways if cost <= ap)]
        rows = np.column_stack(
            (nodes, np.minimum(ahead.costs_near(nodes), _ARRIVING), reach.costs_near(nodes))
        )
        # The lattice is too coarse to fill a doorway, so each node there stands for some places round it.
        tight = rows[(nearest_of(rows, doors) < _BY_A_DOOR) & (rows[:, 3] + nudging <= ap)]
        nudged = (tight[:, None] + np.pad(_NUDGES, ((0, 0), (0, 2)), constant_values=0.01)).reshape(-1, 4)
        choices.append(np.concatenate((exact, rows, nudged[position.table.indoors(nudged)])))
    arrived = [wanted(rows) for rows in choices]

    def in_order(order: Sequence[int], deepest: bool) -> _Paths | None:
        bases, done = np.concatenate((unit.bases, position.other_bases(unit))), dict[int, Path]()
        bases[: len(order), 0] = AWAY
        for index in order:
            rows, start = choices[index], unit.places[index]
            out = astray(position, unit, bases[list(done)], rows)
            there = -rows[:, 3] if deepest else rows[:, 2] + rows[:, 3] / 100
            ranks = np.where(arrived[index], there - _ARRIVING, rows[:, 2]) + STRAYING * (out > 0) * (1 + out)
            if not (found := pick_spots(footing, bases, np.column_stack((rows[:, :2], ranks)), 1, 0.0)):
                return None
            way = ((start,), 0.0) if found[0] == start else reaches[index].way_to(found[0])
            if way is None or way[1] > ap + SLACK:
                return None
            done[index], bases[index, :2] = way[0], found[0]
        paths = tuple(done[index] for index in range(len(order)))
        return paths if fits(position, unit, [path[-1] for path in paths]) else None

    def merit(paths: _Paths) -> tuple[bool, int, float]:
        places = [path[-1] for path in paths]
        rows = as_array(places)
        return not is_split(position, unit, rows), int(wanted(rows).sum()), -math.fsum(map(to_go, places))

    # The hindmost first keeps the group together. The foremost first, and deepest, leaves room at the door.
    order = sorted(range(len(behind)), key=lambda index: behind[index])
    tries = [plain, in_order(order[::-1], False), in_order(order, False)]
    most = max((wanted(as_array([path[-1] for path in each])).sum() for each in tries if each), default=0)
    if most < sum(each.any() for each in arrived):
        tries += [in_order(order, True), in_order(order[::-1], True)]
    best = max((tuple((place,) for place in unit.places), *filter(None, tries)), key=merit)
    if any(length(path) > 0.01 for path in best):
        return best
    # A group that is stretched round both sides of a building closes up on its foremost figure.
    front, stretched = unit.places[order[0]], not wanted(unit.bases).any()
    return filed(position, unit, [front], wanted, ap, None) if stretched and ends != [front] else None


def _by_one_door(position: Position, unit: Unit, ends: Sequence[Point]) -> tuple[Reach, Floats]:
    """The AP to `ends`, and the bases to go round. Those block all doors but one, or the group might part."""
    table, footing, enemies = position.table, position.footing(unit), position.enemy_bases(unit)
    entered = table.building_at(ends[0])
    building = next((b for b in (entered, *map(table.building_at, unit.places)) if b is not None), None)
    doors = () if building is None else table.buildings[building].doors
    by_any = Reach(footing, ends, enemies, until=[*unit.places, *doors])
    if len(doors) < 2:
        return by_any, enemies

    def cost(reach: Reach, places: Sequence[Point]) -> float:
        return math.fsum(way[1] if way else math.inf for way in map(reach.way_from, places)) / len(places)

    def by_way_of(door: Point) -> float:
        to_it = cost(
            Reach(footing, [door], enemies, until=unit.places, wanted=box_round(unit.places)), unit.places
        )
        return to_it + cost(by_any, [door]) * (1.0 if entered is None else _INDOORS)

    plug = max(0.0, DOOR_WIDTH / 2 - 2 * unit.radius) + 0.01  # the least base that blocks a door
    nearest = sorted(doors, key=lambda door: min(math.dist(door, place) for place in unit.places))
    for door in sorted(nearest[:_DOORS_TRIED], key=by_way_of):
        others = as_bases([other for other in doors if other != door], plug)
        shut = np.concatenate((enemies, others[nearest_of(others, unit.bases) > unit.radius + plug]))
        reach = Reach(footing, ends, shut, until=unit.places)
        if cost(reach, unit.places) < math.inf:
            return reach, shut
    return by_any, enemies
