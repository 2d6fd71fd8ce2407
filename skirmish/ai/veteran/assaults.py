"""Times an assault: the groups gather by covered ways, and leave cover together."""

import math

from skirmish.ai.veteran.approaches import Approaches
from skirmish.ai.veteran.commander import fighting_groups
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.position import bases_of
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import least_gap

_MOST_THREATS = _MOST_GROUPS = 6  # the nearest
_TO_FIGHT = 3  # rounds that must be left after the first blow
_RACING = 3.0  # times the cost of a round's delay, while the enemy may be scoring or getting away


def gathering_place(view: View, values: PointValues, unit: Unit, ap: float) -> Point | None:
    """Where a unit should halt while the assault gathers, or None if it is time to go in.

    The enemy has only so many shots, and one group in the open draws them all. So the groups wait for
    each other only while every one of them is safe.
    """
    here = middle(unit.places)

    def away(other: Unit) -> float:
        return math.dist(other.places[0], here)

    armed = (e for e in view.enemies(unit) if e.is_armed and not (e.blind or e.captive or e.broken))
    threats = sorted(armed, key=away)[:_MOST_THREATS]
    spears = (g for g in fighting_groups(view, view.side) if not (shoots_far(g) or g.afloat or g.carrying))
    groups, spare = sorted(spears, key=away)[:_MOST_GROUPS], view.terms.rounds - view.round - _TO_FIGHT
    if not (threats and groups and spare > 0):
        return None
    fronts = bases_of(threats)
    if any(least_gap(group.bases, fronts) <= group.profile.ap for group in groups):  # it is too late to hide
        return None
    theirs = goal_of(view, 1 - view.side)
    is_a_race = theirs.scores_flags or theirs.goal.area or theirs.goal.edge
    delay = values.weights.delay * (_RACING if is_a_race else 1)
    approaches = Approaches(values, max(groups, key=lambda group: group.size), threats, delay)
    if not all(map(approaches.is_safe, groups)):
        return None
    ways = {g.id: approaches.way(g, ap if g is unit else values.stats(g).ap) for g in groups}
    if not any(
        way and way.covered and way.rounds + view.units[name].done <= spare for name, way in ways.items()
    ):
        return None
    own = ways.get(unit.id) or approaches.way(unit, ap)
    return (own and own.shelter) or (here if approaches.is_safe(unit) else None)
