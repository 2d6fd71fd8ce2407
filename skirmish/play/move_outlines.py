"""What is chalked round a unit that is about to move: how far it can go, and what it would see there."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.views import View
from skirmish.battle.rules.firing import why_not_ready
from skirmish.battle.rules.movement import ap_for_moving, pinned_figures
from skirmish.play.attack_options import on_its_feet
from skirmish.play.contours import contour
from skirmish.play.threats import unseen_by
from skirmish.table.outlines import clipped
from skirmish.table.paths import middle
from skirmish.table.routes import STEP, Reach

_LEAST_AP = 0.3


class Outlines(NamedTuple):
    whole: BaseGeometry  # where the middle of the unit can get to
    and_shoot: BaseGeometry


def ap_before_a_shot(view: View) -> float:
    """The AP that the acting unit can spend on moving and still shoot."""
    unit, turn = view.acting, view.turn
    shoots = any(not why_not_ready(unit.but(moved=True), weapon) for weapon in unit.profile.ranged_weapons)
    return min(ap_for_moving(view), turn.ap - view.rules.shooting.ap) if shoots and not turn.attacked else 0.0


@lru_cache(maxsize=2)
def outlines_of(view: View) -> Outlines:
    view = on_its_feet(view).view  # a click on the ground stands it up first
    unit, ap, spare = view.acting, ap_for_moving(view), ap_before_a_shot(view)
    if unit.prone or view.turn.rooted or ap < _LEAST_AP or pinned_figures(view):
        return Outlines(shapely.Polygon(), shapely.Polygon())
    footing, enemies, centre = view.footing(unit), view.enemy_bases(unit), middle(unit.places)
    nearest, table = min(unit.places, key=lambda place: math.dist(place, centre)), view.table
    is_apart = table.crosses_a_wall(centre, nearest) or table.level_at(centre) != table.level_at(nearest)
    start = centre if footing.has_room(centre, enemies) and not is_apart else nearest
    costs = Reach(footing, [start], enemies, ap + 2, outward=True).costs
    inner = contour(costs, STEP, spare) if spare > _LEAST_AP else shapely.Polygon()
    return Outlines(contour(costs, STEP, ap), inner)


@lru_cache(maxsize=2)
def sheltered(view: View) -> BaseGeometry:
    """The ground within reach that no enemy now sees, on a table with hills or buildings."""
    whole, enemies = outlines_of(view).whole, view.enemies(view.acting)
    watchers = [enemy.bases for enemy in enemies if not enemy.captive]
    if whole.is_empty or not (watchers and (view.table.has_hills or view.table.buildings)):
        return shapely.Polygon()
    return clipped(unseen_by(view, np.concatenate(watchers), whole), whole)


def out_of_view(view: View) -> BaseGeometry:
    """The middles of hilltops and rooms, which are too far from the crest or the wall to see down or out."""
    layout, rules = view.terms.layout, view.rules
    table = shapely.box(0, 0, layout.width, layout.depth)
    steps = pairwise([*view.table.layers.heights, shapely.Polygon()])
    tops = [height.buffer(-rules.hills.crest) - higher for height, higher in steps]
    rooms = [building.floor.buffer(-rules.buildings.loophole) for building in view.table.buildings]
    parts = shapely.get_parts([clipped(shape, table) for shape in (*tops, *rooms)])
    return shapely.MultiPolygon([part for part in parts if not part.is_empty])
