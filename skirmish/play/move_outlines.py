"""The two outlines round a unit that is about to move."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.views import View
from skirmish.battle.rules.firing import why_not_ready
from skirmish.battle.rules.movement import ap_for_moving, pinned_figures
from skirmish.play.attack_options import on_its_feet
from skirmish.play.contours import contour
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
    if not footing.has_room(start := centre, enemies):
        start = min(unit.places, key=lambda place: math.dist(place, centre))
    costs = Reach(footing, [start], enemies, ap + 2, outward=True).costs
    inner = contour(costs, STEP, spare) if spare > _LEAST_AP else shapely.Polygon()
    return Outlines(contour(costs, STEP, ap), inner)
