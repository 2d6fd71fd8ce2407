"""Scores places for taking and keeping flags, and picks who goes for one that the enemy holds weakly."""

import math

from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.errands import assigned, rounds_to, spare_for_flags
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.wounds import points_left
from skirmish.battle.engine.terms import Objective
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.scoring import holder, holders
from skirmish.table.kernels import Floats, leaf_kernel

_MOST_FLAGS = 3
_GUARDS_WITHIN = 8.0  # inches from a flag
_ENOUGH = 0.8  # of its guards' points, for a unit that is sent to a flag


def score_flags(now: Situation, places: Floats, worth: Floats) -> None:
    view, unit, weights, side = now.view, now.unit, now.weights, now.unit.side
    flags = view.terms.flags
    if not flags:
        return
    gains, lost = [0, 0], []
    for flag in flags:
        if (owner := holder(view, flag)) is not None:
            gains[owner] += flag.points
        if owner == 1 - side:
            lost.append(flag)
    race = 0.0  # the leading side's share of the points that would win, counting the flags that are held now
    for had, gain, each in zip(view.earned, gains, view.terms.sides, strict=True):
        race = max(race, min(1.0, (had + gain) / each.goal.points)) if each.goal.points else race
    stakes = (1 + weights.flag_race * (race * race)) * (
        weights.outscored if gains[1 - side] > gains[side] else 1
    )
    if lost and (own := _flag_to_take(view, unit, lost)):
        flags = [own]
    elif len(flags) > _MOST_FLAGS:
        flags = sorted(flags, key=lambda flag: unit.inches_to(flag.at))[:_MOST_FLAGS]
    worth.fill(-math.inf)
    footing, spread = view.footing(unit), unit.radius * math.sqrt(len(unit.places)) / 2
    for flag in flags:
        points, ap = flag.points * stakes, ap_to_place(view.table, footing, flag.at, places)
        there = [each.id for each in holders(view, flag)[side]]
        is_manned = len(there) > (unit.id in there)
        prize, near = points * (weights.manned if is_manned else 1.0), flag.within + spread
        ap[0] = 0.0 if unit.id in there else max(ap.item(0), near + 1)
        _best_with_flag(worth, ap, near, prize, prize * weights.flag, points * weights.flag_pull)


def _flag_to_take(view: View, unit: Unit, lost: list[Objective]) -> Objective | None:
    """Each `lost` flag goes to the spare unit that can get there soonest, if it is a match for the guards."""
    spare, trips = [each for each in spare_for_flags(view, unit.side) if not each.roster.leader], []
    for index, flag in enumerate(lost):
        guards = (e for e in view.enemies(unit) if not e.broken and e.inches_to(flag.at) <= _GUARDS_WITHIN)
        needed = _ENOUGH * math.fsum([points_left(guard, vit_weight=1) for guard in guards])
        for other in spare:
            rounds = rounds_to(other, flag)
            in_time = view.round + rounds < view.terms.rounds
            if in_time and points_left(other, vit_weight=1) >= needed:
                trips.append((rounds, other.id, index))
    return assigned(unit, trips, lost)


@leaf_kernel
def _best_with_flag(best: Floats, ap: Floats, near: float, prize: float, bonus: float, pull: float) -> None:
    for k in range(len(best)):
        best[k] = max(best[k], prize + bonus if ap[k] <= near else prize - pull * (ap[k] - near))
