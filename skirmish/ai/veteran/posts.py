"""Chooses a crest or a building for a unit to shoot from."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.ai.veteran.situation import Situation
from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.fires import anyone_in, figures_in, fires_lit
from skirmish.table.kernels import Floats, Ints, kernel
from skirmish.table.layout import Point
from skirmish.table.outlines import grown, in_order
from skirmish.table.table import Table, as_array

OUTDOORS = -1
_BEHIND_CREST, _BEHIND_WALL, _APART = 1.5, 1.05, 2.0  # inches at which posts stand, and between them
_FLOOR_EACH = 2.0  # square inches that a figure needs
_MOVES_AWAY = 2.0  # a unit considers posts within this many full moves
_WIDEST = 0.6  # the radius of a base that is sure to pass a door
_BY_HIS_MEN = 8.0  # inches
_MOST_TRIED = 8


class Posts(NamedTuple):
    """Places to shoot from: just behind each crest, and just inside each wall."""

    places: Floats
    levels: Ints
    buildings: Ints  # the index of each one's building, or OUTDOORS


class Post(NamedTuple):
    at: Point
    level: int
    building: int
    worth: float  # in points
    waits: bool  # the enemy must come to it
    flag: Point | None  # that it covers, and leaves to a friend to take


@lru_cache(maxsize=48)
def posts_on(table: Table) -> Posts:
    places = [at for height in table.layers.heights for at in _round_the_edge(height, _BEHIND_CREST)]
    places = [at for at in places if table.building_at(at) is None]
    places += [at for each in table.buildings for at in _round_the_edge(each.floor, _BEHIND_WALL)]
    places = [at for at in places if table.footing(0.5).has_room(at)]
    inside = [OUTDOORS if (building := table.building_at(at)) is None else building for at in places]
    return Posts(as_array(places), table.levels_at(as_array(places)), np.array(inside, np.int64))


def _round_the_edge(shape: BaseGeometry, inset: float) -> list[Point]:
    rings = (part.exterior for part in in_order(grown(shape, -inset, 2)))
    along = [shapely.line_interpolate_point(r, np.arange(int(r.length / _APART) + 1) * _APART) for r in rings]
    return [
        (round(x * 2) / 2, round(y * 2) / 2)
        for each in along
        for x, y in shapely.get_coordinates(each).tolist()
    ]


def has_room_for(position: Position, unit: Unit, building: int) -> bool:
    """Whether a building would hold the unit as well as its friends, and is free of fire and enemies."""
    fits = unit.radius <= _WIDEST and "hard-cover" not in unit.profile.barred
    if not fits or building in fires_lit(position.units.values()):
        return False
    if anyone_in(position, building, position.enemies(unit)):
        return False
    friends = sum(len(figures_in(position, friend, [building])) for friend in position.friends(unit))
    return bool(position.table.buildings[building].floor.area >= _FLOOR_EACH * (unit.size + friends))


def best_post(now: Situation, centre: Point, marks: Floats) -> Post | None:
    """A post near the unit that it can reach first, and that looks out on any of `marks`, or on its flag."""
    view, unit, weights = now.view, now.unit, now.weights
    if not (len((posts := posts_on(view.table)).places) and _would_hold_a_post(now)):
        return None
    coming, their_level = _enemy_must_come(now), view.table.level_at((marks.item(0, 0), marks.item(0, 1)))
    reach = math.inf if coming else unit.profile.longest_range
    if flag := _nearest_flag(now, centre):
        if not _covers_a_friend(now):
            return None
        marks, coming, their_level, reach = as_array([flag]), True, 0, unit.profile.longest_range
    limits = (_MOVES_AWAY * unit.profile.ap, float(reach))
    prices = (float(weights.crest), float(weights.garrison), float(weights.post_pull))
    tried, shares = _best_first(*posts, *centre, marks, their_level, *limits, *prices)
    if not len(tried):
        return None
    looks_out = view.table.seen_by_any(posts.places[tried], marks)
    room: dict[int, bool] = {OUTDOORS: True}
    blind_walls = tried[posts.buildings[tried] != OUTDOORS].tolist() if coming else []  # a shelter, at least
    for index in tried[looks_out].tolist() + blind_walls:
        if (building := posts.buildings.item(index)) not in room:
            room[building] = has_room_for(view, unit, building)
        x, y = posts.places[index].tolist()
        if room[building] and not _strays(now, (x, y)):
            worth = shares.item(index) * now.worth
            return Post((x, y), posts.levels.item(index), building, worth, coming, flag)
    return None


@kernel
def _best_first(
    places: Floats,
    levels: Ints,
    buildings: Ints,
    x: float,
    y: float,
    marks: Floats,
    their_level: int,
    walk: float,
    reach: float,
    crest: float,
    garrison: float,
    pull: float,
) -> tuple[Ints, Floats]:
    """The posts that are worth the walk from x and y, and the share of a unit's worth that each post adds."""
    shares, net = np.zeros(len(places)), np.zeros(len(places))
    for k in range(len(places)):
        away, theirs = math.sqrt((places[k, 0] - x) ** 2 + (places[k, 1] - y) ** 2), math.inf
        for m in range(len(marks) if away <= walk else 0):
            east, north = places[k, 0] - marks[m, 0], places[k, 1] - marks[m, 1]
            theirs = min(theirs, math.sqrt(east * east + north * north))
        if away <= walk and away < theirs <= reach:
            rise = min(max(levels[k] - their_level, 0), 2)
            shares[k] = crest * rise + garrison * (buildings[k] != OUTDOORS)
            net[k] = shares[k] - pull * away
    best, count = np.empty(_MOST_TRIED, np.int64), 0
    while count < _MOST_TRIED and net.max() > 0:
        best[count] = net.argmax()
        net[best[count]], count = 0.0, count + 1
    return best[:count], shares


def _would_hold_a_post(now: Situation) -> bool:
    unit = now.unit
    is_bound_elsewhere = now.march or (now.errand and now.errand.urgent)
    return shoots_far(unit) and not (is_bound_elsewhere or unit.blind or unit.afloat)


def _strays(now: Situation, post: Point) -> bool:
    """Whether a character would be leaving its men for a post."""
    if not now.unit.is_character:
        return False
    groups = [f for f in now.view.friends(now.unit) if f.is_armed and not f.is_character]
    return all(math.dist(group.places[0], post) > _BY_HIS_MEN for group in groups) and bool(groups)


def _nearest_flag(now: Situation, centre: Point) -> Point | None:
    flags = [each.at for each in now.view.terms.flags]
    wanted = flags and goal_of(now.view, now.unit.side).scores_flags
    return min(flags, key=partial(math.dist, centre)) if wanted else None


def _covers_a_friend(now: Situation) -> bool:
    """Whether the unit outranges a group that can take the flag, and so does better to shoot from afar."""
    unit = now.unit
    able = (f for f in now.view.friends(unit) if f.is_armed and not (f.is_character or f.broken))
    return any(friend.profile.longest_range < unit.profile.longest_range for friend in able)


def _enemy_must_come(now: Situation) -> bool:
    view, side = now.view, now.unit.side
    if view.terms.stalemate is not None:
        return view.terms.stalemate == side
    outranges = all(
        enemy.profile.longest_range < now.unit.profile.longest_range for _, enemy in now.enemies[:3]
    )
    is_early = 2 * view.round <= view.terms.rounds
    return outranges and is_early and goal_of(view, side).score() >= goal_of(view, 1 - side).score()
