"""Scores places for taking and keeping flags, and picks who goes for one that the enemy holds weakly."""

import math

from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.wounds import points_left
from skirmish.battle.engine.terms import Objective
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.scoring import holds
from skirmish.table.kernels import Floats, leaf_kernel

_MOST_FLAGS = 3
_GUARDS_WITHIN = 8.0  # inches from a flag
_ENOUGH = 0.8  # of its guards' points, for a unit that is sent to a flag


def score_flags(now: Situation, places: Floats, worth: Floats) -> None:
    view, unit, weights, side = now.view, now.unit, now.weights, now.unit.side
    flags = [flag for flag in view.terms.objectives if not flag.stores]
    if not flags:
        return
    friends, enemies, gains, manned, lost = view.friends(unit), view.enemies(unit), [0, 0], set(), []
    for flag in flags:
        if any(holds(friend, flag) for friend in friends):
            manned.add(flag.name)
        ours, theirs = flag.name in manned or holds(unit, flag), any(holds(e, flag) for e in enemies)
        if ours != theirs:
            gains[1 - side if theirs else side] += flag.points
        if theirs and not ours:
            lost.append(flag)
    race = 0.0  # the leading side's share of the points that would win, counting the flags that are held now
    for had, gain, each in zip(view.earned, gains, view.terms.sides, strict=True):
        race = max(race, min(1.0, (had + gain) / each.goal.points)) if each.goal.points else race
    stakes = (1 + weights.flag_race * (race * race)) * (
        weights.outscored if gains[1 - side] > gains[side] else 1
    )
    if lost and (own := _flag_to_take(view, unit, flags, lost)):
        flags = [own]
    elif len(flags) > _MOST_FLAGS:
        flags = sorted(flags, key=lambda flag: unit.inches_to(flag.at))[:_MOST_FLAGS]
    worth.fill(-math.inf)
    footing, spread = view.footing(unit), unit.radius * math.sqrt(len(unit.places)) / 2
    for flag in flags:
        points, ap = flag.points * stakes, ap_to_place(view.table, footing, flag.at, places)
        prize, near = points * (weights.manned if flag.name in manned else 1.0), flag.within + spread
        ap[0] = 0.0 if holds(unit, flag) else max(ap.item(0), near + 1)
        _best_with_flag(worth, ap, near, prize, prize * weights.flag, points * weights.flag_pull)


def _flag_to_take(view: View, unit: Unit, flags: list[Objective], lost: list[Objective]) -> Objective | None:
    """Each `lost` flag goes to the spare unit that can get there soonest, if it is a match for the guards."""
    own, trips = view.on_table(unit.side), []
    spare = [u for u in own if u.is_armed and not (u.broken or u.roster.leader or u.roster.wanted)]
    for flag in flags:  # the cheapest unit at each flag stays to keep it
        keeper = min([u for u in own if holds(u, flag)], key=lambda u: u.roster.points, default=None)
        spare = [u for u in spare if u is not keeper]
    for index, flag in enumerate(lost):
        guards = (e for e in view.enemies(unit) if not e.broken and e.inches_to(flag.at) <= _GUARDS_WITHIN)
        needed = _ENOUGH * math.fsum([points_left(guard, vit_weight=1) for guard in guards])
        for other in spare:
            rounds = (other.inches_to(flag.at) - flag.within) / other.profile.ap
            in_time = view.round + rounds < view.terms.rounds
            if in_time and points_left(other, vit_weight=1) >= needed and not view.in_contact(other):
                trips.append((rounds, other.id, index))
    while trips:
        _, name, index = min(trips)
        if name == unit.id:
            return lost[index]
        trips = [trip for trip in trips if trip[1] != name and trip[2] != index]
    return None


@leaf_kernel
def _best_with_flag(best: Floats, ap: Floats, near: float, prize: float, bonus: float, pull: float) -> None:
    for k in range(len(best)):
        best[k] = max(best[k], prize + bonus if ap[k] <= near else prize - pull * (ap[k] - near))
