"""Scores places for holding a post, and for being indoors or out."""

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.ai.veteran.distance_fields import ap_to_doors
from skirmish.ai.veteran.posts import OUTDOORS, Post
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.fires import figures_in
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.paths import towards
from skirmish.table.placing import nearest_of
from skirmish.table.table import Table, as_array

_GOING_IN = 12.0  # AP for a group to get from a door to its places
_PAST_THE_DOOR = (1.0, 2.0)  # inches
_MOSTLY = 0.75  # with this share of its figures at a post, a group is there


def score_post(now: Situation, post: Post, places: Floats, sees: NDArray[np.bool_], worth: Floats) -> None:
    """Rewards the post, any place as good, and being nearer. `sees` is whether each has a target."""
    view, unit, table = now.view, now.unit, now.view.table
    if post.building == OUTDOORS:
        short = np.maximum(post.level - table.levels_at(places), 0)
        ap = nearest_of(places, as_array([post.at])) + now.rules.hills.climb * short
        ap[sees & (short == 0)] = 0.0
        arrived = int((table.levels_at(unit.bases) >= post.level).sum())
    else:
        inside = shapely.intersects_xy(table.buildings[post.building].floor, places[:, 0], places[:, 1])
        across = np.minimum(nearest_of(places, as_array([post.at])), _GOING_IN / 2) * ~sees
        ap = np.where(
            inside, across, _GOING_IN + ap_to_doors(table, view.footing(unit), post.building, places)
        )
        arrived = len(figures_in(view, unit, [post.building]))
    if arrived < _MOSTLY * unit.size:  # it has yet to bring the rest up
        ap[0] = max(ap[0], _GOING_IN / 2 if post.building == OUTDOORS else _GOING_IN)
    urgency = now.weights.refuge if post.building != OUTDOORS and post.waits and _faces_a_rush(now) else 1.0
    worth += urgency * np.maximum(0.0, post.worth - now.weights.post_pull * now.worth * ap)


def _faces_a_rush(now: Situation) -> bool:
    """Whether far more are coming to fight hand to hand than the unit could shoot down first."""
    rushing = (
        enemy for _, enemy in now.enemies if enemy.is_armed and not (shoots_far(enemy) or enemy.broken)
    )
    return sum(enemy.size for enemy in rushing) > 2 * now.unit.size


def is_filing_in(now: Situation, post: Post) -> bool:
    """Whether much of a group has yet to get into the building that it is making for."""
    if post.building == OUTDOORS or now.unit.size == 1:
        return False
    return len(figures_in(now.view, now.unit, [post.building])) < _MOSTLY * now.unit.size


def score_cooping_up(now: Situation, aim: Point, places: Floats, worth: Floats) -> None:
    """A unit that fights hand to hand keeps outdoors, where it can charge, unless its business is inside."""
    table, unit = now.view.table, now.unit
    if (
        unit.is_armed
        and not shoots_far(unit)
        and table.any_indoors(places)
        and table.building_at(aim) is None
    ):
        indoors = table.indoors(places)
        indoors[0] = table.any_indoors(unit.bases)
        worth -= now.weights.cooped_up * now.worth * indoors


def doorways(table: Table, unit: Unit, aim: Point | None) -> list[Point]:
    """Places just inside the doors of the building that `aim` is in, and outside those of any other."""
    bound_for, places = None if aim is None else table.building_at(aim), []
    if aim is not None and bound_for is not None:
        places += [
            towards(door, aim, far) for door in table.buildings[bound_for].doors for far in _PAST_THE_DOOR
        ]
    if not table.any_indoors(unit.bases):
        return places
    for number in sorted(
        {each for each in map(table.building_at, unit.places) if each is not None} - {bound_for}
    ):
        floor, doors = table.buildings[number]
        centre = (round(floor.centroid.x, 3), round(floor.centroid.y, 3))
        places += [towards(door, centre, -1.5 * far) for door in doors for far in _PAST_THE_DOOR]
    return places
