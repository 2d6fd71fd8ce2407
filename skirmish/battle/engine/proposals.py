"""Turns a destination into a path for each figure. The movement rule still validates the result."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.battle.engine.filing import STRAYING, astray, filed, is_split
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.formation import fits
from skirmish.battle.rules.lapping import lap_round
from skirmish.table.kernels import Floats, kernel
from skirmish.table.layout import Edge, Path, Point
from skirmish.table.paths import length, middle, split
from skirmish.table.placing import (
    AWAY,
    bases_near,
    cheapest_spot,
    distances,
    furthest_shift,
    gathering_spots,
    last_room,
    nearest_first,
    nearest_of,
    nearest_room,
    pair_off,
    pick_spots,
    rings_around,
)
from skirmish.table.routes import Reach, as_far_as, box_round, find_paths, least_around, paths_to_edge
from skirmish.table.stations import Station, spots_for
from skirmish.table.table import SLACK, Footing, as_array, as_bases

Paths = tuple[Path, ...]
_ALL_BUT = 1.35
_MOST_OF = 0.93  # a move that gives up more than the rest of its length to find room is rearranged
_HASTY = 0.8  # in place of that, for a move that is planned in haste
_BEYOND = 4.0  # AP past a group's reach, to the place that it heads for
_QUEUING = 100.0  # added to the gap of a place by a door, so that any by the target is taken first
_COVER_WORTH = 1.2  # inches that a figure goes out of its way to stand in cover


def route(position: Position, unit: Unit, aims: Sequence[Point], enough: float = 0.0) -> Paths | None:
    """Paths through the waypoints to places around the last one, for `cut_short` to make a move of."""
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    paths: list[Path] = [(place,) for place in unit.places]
    for aim in aims:
        starts = [path[-1] for path in paths]
        for ends in _endings(position, unit, starts, aim):
            if legs := find_paths(footing, enemies, starts, ends, enough):
                break
        else:
            return None
        paths = [path + leg[1:] for path, leg in zip(paths, legs, strict=True)]
    return tuple(paths)


def towards_place(position: Position, unit: Unit, aim: Point, ap: float, hasty: bool = False) -> Paths | None:
    """Paths towards `aim`, cut to `ap`.

    If `hasty`, takes a nearly affordable straight line unsearched, and does not line a crest exactly.
    """
    paths = route(position, unit, [aim], _ALL_BUT * ap * hasty)
    if hasty and paths and not _passes_a_door(position, paths):
        return cut_short(position, unit, paths, ap, most_of=_HASTY)
    return paths and advance(position, unit, paths, aim, ap)


def in_step(position: Position, unit: Unit, aim: Point, ap: float) -> Paths | None:
    """Straight towards `aim` as the figures stand, as far as AP and room allow. It searches for no way."""
    footing, (x, y) = position.footing(unit), middle(unit.places)
    east, north = furthest_shift(
        footing,
        position.enemy_bases(unit),
        position.other_bases(unit),
        unit.bases,
        (aim[0] - x, aim[1] - y),
        ap,
    )
    return tuple([(at, (at[0] + east, at[1] + north)) for at in unit.places]) if east or north else None


def _passes_a_door(position: Position, paths: Paths) -> bool:
    if not (table := position.table).buildings:
        return False
    places = as_array([at for path in paths for at in (path[0], path[-1])])
    return table.any_indoors(places) and not table.indoors(places).all()


def advance(position: Position, unit: Unit, paths: Paths, aim: Point, ap: float) -> Paths | None:
    """A `route` to `aim`, cut to `ap`. A group gets as many as it can through a door or onto a hill."""
    table, plain = position.table, cut_short(position, unit, paths, ap)
    if len(paths) == 1 or not (table.buildings or table.has_hills):
        return plain
    station, ends = Station(table, position.rules, aim), [path[-1] for path in paths]
    stops = as_array([path[-1] for path in plain] if plain else unit.places)
    if station.holds(stops).all() and (plain or not any(map(length, paths))):
        return plain
    if not (table.any_indoors(unit.bases) or table.any_indoors(stops)):
        near = nearest_of(unit.bases, as_array(ends)).min() < ap / position.footing(unit).cheapest
        if not (station.building is not None or (station.level and near)):
            return plain
    return filed(position, unit, ends, station.holds, ap, plain)


def off_the_table(position: Position, unit: Unit, edge: Edge) -> Paths | None:
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    paths = paths_to_edge(footing, position.terms.layout, enemies, unit.places, edge)
    return tuple(paths) if paths else None


def into_contact(position: Position, unit: Unit, target: Unit, pinned: Sequence[int] = ()) -> Paths | None:
    """Paths for the unpinned figures to places beside the target or in a second rank, ignoring AP."""
    footing, enemies, touching = (
        position.footing(unit),
        position.enemy_bases(unit),
        unit.radius + target.radius,
    )
    spots = rings_around(target.places, (touching, touching + 2 * unit.radius + 0.05))
    gaps, ends = nearest_of(spots, target.bases), list(unit.places)
    reach = None
    if any(map(position.table.any_indoors, (unit.bases, target.bases, spots))):
        spots, gaps, reach = _clear_of_walls(position, unit, target, spots, gaps)
    bases = np.concatenate((unit.bases, bases_near(position.other_bases(unit), spots, unit.radius)))
    ranked = np.column_stack((spots, gaps))
    for index in nearest_first(unit.bases, target.bases):
        if index in pinned:
            continue
        ranked[:, 2] = distances(unit.bases[index : index + 1], spots)[0] + 2.5 * gaps
        bases[index, 0] = AWAY
        while (found := pick_spots(footing, bases, ranked, 1, 0.0)) and reach and not reach.way_to(found[0]):
            shut_in = (spots == found[0]).all(axis=1)  # between a base and a wall
            ranked[shut_in, 2] = gaps[shut_in] = math.inf
        ends[index] = bases[index, :2] = found[0] if found else ends[index]
    paths = find_paths(footing, enemies, unit.places, ends)
    return tuple(paths) if paths else None


def _clear_of_walls(
    position: Position, unit: Unit, target: Unit, spots: Floats, gaps: Floats
) -> tuple[Floats, Floats, Reach | None]:
    """The spots on the target's side of any wall. If a door lies between, also places to queue at it."""
    table, footing = position.table, position.footing(unit)
    marks = target.bases[distances(spots, target.bases).argmin(axis=1), :2].tolist()
    clear = [not table.crosses_a_wall(spot, mark) for spot, mark in zip(spots.tolist(), marks, strict=True)]
    spots, gaps = spots[clear], gaps[clear]
    manned = {table.building_at(place) for place in (*target.places, *unit.places)}
    if not (doors := [door for k, each in enumerate(table.buildings) if k in manned for door in each.doors]):
        return spots, gaps, None
    reach = Reach(footing, unit.places, position.enemy_bases(unit), outward=True)
    costs = reach.costs.astype(np.float32)
    if (walks := least_around(costs, spots)).min(initial=math.inf) < math.inf:
        door = min(doors, key=lambda door: math.dist(door, spots[walks.argmin()]))
        queue = gathering_spots(footing, door, len(unit.places))
        spots, gaps = np.concatenate((spots, queue[:, :2])), np.concatenate((gaps, _QUEUING + queue[:, 2]))
    return spots, np.where(least_around(costs, spots) < math.inf, gaps, math.inf), reach


def closing_with(
    position: Position, unit: Unit, target: Unit, ap: float, pinned: Sequence[int] = ()
) -> Paths | None:
    """Paths towards the target within `ap`, or None if no figure would reach contact."""
    if not (within(unit, target, position.rules.bases.contact) or _may_reach(position, unit, target, ap)):
        return None
    if len(unit.places) > 1 and (lapped := _lapping(position, unit, target, ap, pinned)):
        return lapped
    paths = into_contact(position, unit, target, pinned)
    paths = paths and cut_short(position, unit, paths, ap)
    contact = position.rules.bases.contact
    if paths and within(unit.but(places=tuple(path[-1] for path in paths)), target, contact):
        return paths
    standing = tuple((place,) for place in unit.places)
    tries = (
        _with_some_in_contact(position, unit, target, each, ap, pinned) for each in (paths, standing) if each
    )
    return next(filter(None, tries), None)


def _may_reach(position: Position, unit: Unit, target: Unit, ap: float) -> bool:
    """A quick check that some figure might get into contact, which a wall or a full doorway often stops."""
    footing, enemies, others = position.footing(unit), position.enemy_bases(unit), position.other_bases(unit)
    spots, most = rings_around(target.places, (unit.radius + target.radius,)), _ALL_BUT * ap + 1
    if any(cheapest_spot(footing, enemies, others, start, spots, ap, False) for start in unit.places):
        return True
    reach = Reach(
        footing,
        unit.places,
        enemies,
        most,
        outward=True,
        wanted=box_round(target.places, unit.radius + target.radius),
    )
    ways = (reach.way_to((x, y)) for x, y in spots.tolist() if footing.has_room((x, y), others))
    return any(way and way[1] <= most for way in ways)


def _lapping(position: Position, unit: Unit, target: Unit, ap: float, pinned: Sequence[int]) -> Paths | None:
    """As many figures as can go into contact, and the rest follow."""
    bases = np.concatenate((unit.bases, position.other_bases(unit)))
    front = lap_round(position, unit, target, bases, ap, pinned)
    if not any(length(path) > 0.01 for path in front.values()):
        return None
    there = unit.but(places=tuple((x, y) for x, y, _ in bases[: len(unit.places)].tolist()))
    rest = into_contact(position, there, target, [*pinned, *front])
    rest = (rest and cut_short(position, there, rest, ap)) or tuple((place,) for place in there.places)
    paths = tuple(front.get(index, path) for index, path in enumerate(rest))
    return paths if fits(position, unit, [path[-1] for path in paths]) else None


def _with_some_in_contact(
    position: Position, unit: Unit, target: Unit, paths: Paths, ap: float, pinned: Sequence[int]
) -> Paths | None:
    """A fallback for crowds: figures that can step straight into contact do, and the rest keep `paths`."""
    footing, enemies, others = position.footing(unit), position.enemy_bases(unit), position.other_bases(unit)
    spots, changed = rings_around(target.places, (unit.radius + target.radius,)), list(paths)
    for index in nearest_first(unit.bases, target.bases):
        start, ends = unit.places[index], [path[-1] for path in changed]
        costs, _ = footing.costs_from(start, spots, enemies)
        for spot in () if index in pinned else np.argsort(costs, kind="stable")[: int((costs <= ap).sum())]:
            ends[index] = end = (spots.item(spot, 0), spots.item(spot, 1))
            if footing.all_fit(as_array(ends), others) and fits(position, unit, ends):
                changed[index] = (start, end)
                break
    return None if changed == list(paths) else tuple(changed)


def cut_short(
    position: Position,
    unit: Unit,
    paths: Sequence[Path],
    ap: float,
    enemies: Floats | None = None,
    most_of: float = _MOST_OF,
) -> Paths | None:
    """As much of some paths as the AP pay for, ending legally. `enemies` are the bases to go round."""
    footing = position.footing(unit)
    furthest = [
        path if cost <= ap else as_far_as(footing, path, ap)
        for path, cost in zip(paths, footing.costs(paths), strict=True)
    ]

    def tries() -> Iterator[Paths | None]:
        yield tuple(furthest)
        shortened = _with_room(footing, position.other_bases(unit), furthest)
        if math.fsum(map(length, shortened)) >= most_of * math.fsum(map(length, furthest)):
            yield shortened
        for parted in (False, True):
            yield _regrouped(position, unit, paths, ap, enemies, parted)
        yield shortened
        for share in (0.75, 0.5, 0.25):  # in a crowd, one may go where others cannot follow
            yield _regrouped(position, unit, paths, share * ap, enemies, parted=False)
        if position.table.buildings and enemies is None and len(paths) > 1 and all(map(length, paths)):
            yield filed(position, unit, [path[-1] for path in paths], _nowhere, ap, None)

    def is_sound(ends: list[Point]) -> bool:
        if position.table.buildings and is_split(position, unit, as_array(ends)):
            return is_split(position, unit, unit.bases) and fits(position, unit, ends)
        return fits(position, unit, ends)

    for found in tries():
        if found and is_sound([path[-1] for path in found]):
            return found if max(map(length, found)) > 0.01 else None
    return None


def _nowhere(places: Floats) -> NDArray[np.bool_]:
    return np.zeros(len(places), np.bool_)


def _regrouped(
    position: Position, unit: Unit, paths: Sequence[Path], ap: float, enemies: Floats | None, parted: bool
) -> Paths | None:
    """From the hindmost on, each figure takes the furthest free place that keeps it with the rest.

    It keeps to its path if it can, unless the paths have `parted`. One whose path has no length stays.
    """
    footing, enemies = position.footing(unit), position.enemy_bases(unit) if enemies is None else enemies
    done = {index: path for index, path in enumerate(paths) if not length(path)}
    going = [index for index in range(len(paths)) if index not in done]
    # Those who leave their paths all head for one place, and so pass an obstacle on the same side.
    centre = middle([path[-1] for path in paths])
    guide = min(paths, key=lambda path: (not length(path), math.dist(path[-1], centre)))
    aim, near = (
        as_far_as(footing, guide, 2 * ap + _BEYOND)[-1:],
        box_round(unit.places, ap / footing.cheapest),
    )
    ahead = Reach(footing, aim, enemies, until=unit.places, wanted=near)
    others = bases_near(position.other_bases(unit), unit.bases, ap / footing.cheapest + unit.radius + 1)
    bases, behind = np.concatenate((unit.bases, others)), ahead.costs_near(unit.bases).tolist()
    bases[going, 0] = AWAY

    for index in sorted(going, key=lambda index: -behind[index]):
        path, placed = as_far_as(footing, paths[index], ap), bases.take(list(done), 0)
        free = not parted and footing.has_room(path[-1], bases)
        if not free or astray(position, unit, placed, as_array(path[-1:]))[0] > 0:
            reach = Reach(footing, path[:1], enemies, ap, outward=True)
            spots = reach.nodes(0.0, ap - 0.001)
            ranked = _ranked(spots, ahead.costs_near(spots), astray(position, unit, placed, spots), STRAYING)
            found = pick_spots(footing, bases, ranked, 1, 0.0)
            way = reach.way_to(found[0]) if found else None
            if way is None or way[1] > ap + SLACK:
                return None
            path = way[0]
        done[index], bases[index, :2] = path, path[-1]
    return tuple(done[index] for index in range(len(paths)))


@kernel
def _ranked(spots: Floats, to_go: Floats, out: Floats, straying: float) -> Floats:
    """Rows for `pick_spots`, by the AP still to go and the inches out of formation."""
    rows = np.empty((len(spots), 3))
    for k in range(len(spots)):
        rows[k, 0], rows[k, 1] = spots[k, 0], spots[k, 1]
        rows[k, 2] = min(to_go[k], straying) + straying * (out[k] > 0) * (1 + out[k])
    return rows


def _with_room(footing: Footing, others: Floats, paths: Sequence[Path]) -> Paths:
    """Each path, shortened until it ends where there is room."""
    done: list[Path] = [path[:1] for path in paths]
    fellows = as_bases([path[0] for path in paths], footing.radius)
    for _ in range(2):  # a second pass, since one figure may free a place for another
        for index, path in enumerate(paths):
            if done[index] is not path:
                fellows[index, 0] = AWAY
                if share := last_room(footing, others, fellows, path):
                    done[index] = split(path, share)[0]
                fellows[index, :2] = done[index][-1]
    return tuple(done)


def _endings(position: Position, unit: Unit, starts: Sequence[Point], aim: Point) -> Iterator[list[Point]]:
    """Ways for a unit to stand round a point, the best first."""
    footing, others, count = position.footing(unit), position.other_bases(unit), len(starts)
    if count > 1:
        yield from _formations(position, unit, starts, aim)
    # Where there is no room for all, they head for one place, and stop as near to it as they can.
    for bases in (others, position.enemy_bases(unit)):
        if place := nearest_room(footing, bases, aim, 3.0):
            yield [place] * count


def _formations(position: Position, unit: Unit, starts: Sequence[Point], aim: Point) -> Iterator[list[Point]]:
    footing, others, count = position.footing(unit), position.other_bases(unit), len(starts)
    x, y = middle(starts)
    shifted = [(sx + aim[0] - x, sy + aim[1] - y) for sx, sy in starts]
    seeks_cover = position.table.cover_at(aim) > 0
    sheltered = not seeks_cover or bool(position.table.covers_at(as_array(shifted)).all())
    if sheltered and (position.table.buildings or position.table.has_hills):
        station = Station(position.table, position.rules, aim)
        lines_a_wall = station.lines_the_edge and station.building is not None
        sheltered = not lines_a_wall and bool(station.holds(as_array(shifted)).all())
    if sheltered and _same_going(footing, starts, shifted) and fits(position, unit.but(places=()), shifted):
        yield shifted
    # Those sent to open ground keep to it, so that a column stays on its trail.
    worth = _COVER_WORTH if seeks_cover else -_COVER_WORTH
    for spots in spots_for(position.table, position.rules, footing, aim, count):
        gathered = pick_spots(footing, others, spots, count, position.rules.groups.chain_gap, worth)
        if len(gathered) == count and fits(position, unit, gathered):
            yield pair_off(starts, gathered)


def _same_going(footing: Footing, starts: Sequence[Point], ends: Sequence[Point]) -> bool:
    """Whether keeping in step drags no figure through much worse ground than the rest."""
    costs = footing.costs(list(zip(starts, ends, strict=True)))
    return max(costs) <= 1.25 * min(costs) + SLACK < math.inf
