"""Where a moving unit comes under a held shot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from skirmish.battle.engine.decisions import Decision, Illegal
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import State, Step
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules.aiming import aim_shot
from skirmish.battle.rules.checks import ranged_weapon
from skirmish.battle.rules.firing import least_range
from skirmish.battle.rules.screening import screened_from
from skirmish.table.kernels import Floats
from skirmish.table.layout import Path
from skirmish.table.paths import length, places_along
from skirmish.table.placing import distances
from skirmish.table.table import SLACK

_STRIDE = 0.25  # inches between the points of a path that are tried first


def first_chance(
    position: Position, mover: Unit, paths: Sequence[Path], passed: tuple[str, ...] = ()
) -> tuple[float, str] | None:
    """The fraction of the move at which the first held shot is offered, and the holder's id."""
    if mover.hidden:
        return None
    holders = (e for e in position.enemies(mover) if e.holding and e.id not in passed)
    chances = [(_nearest_share(position, holder, mover, paths), holder.id) for holder in holders]
    return min(((share, holder) for share, holder in chances if share is not None), default=None)


def _nearest_share(position: Position, holder: Unit, mover: Unit, paths: Sequence[Path]) -> float | None:
    if any(enemy.id != mover.id for enemy in position.in_contact(holder)):
        return None
    longest = max(map(length, paths))
    if not within(holder, mover, holder.profile.longest_range + longest + _STRIDE):
        return None
    count = math.ceil(longest / _STRIDE) + 1
    shares, best = np.linspace(0, 1, count), None
    for _ in range(3):  # each pass looks more closely round the best point of the last
        ranges = _ranges(position, holder, mover, places_along(paths, shares))
        index = int(ranges.argmin())
        if ranges[index] == math.inf:
            break
        best = float(shares[index])
        around = np.linspace(shares[max(0, index - 1)], shares[min(len(shares) - 1, index + 1)], 17)
        shares = np.sort(np.append(around, best))
    return best


def _ranges(position: Position, holder: Unit, mover: Unit, places: Floats) -> Floats:
    """The range of the shot at each moment of a move, or infinity where there is no shot."""
    rules, moments, flat = position.rules, len(places), places.reshape(-1, 2)
    weapon = ranged_weapon(holder, holder.holding)
    reach, least = weapon.range or 0.0, least_range(holder.profile, weapon) + SLACK / 2
    gaps = distances(flat, holder.bases) - holder.radius - mover.radius
    if gaps.min() > reach + SLACK:
        return np.full(moments, math.inf)
    screened = screened_from(position, holder, weapon, mover, flat).T
    gaps[(gaps > reach + SLACK) | (screened & (gaps > close_range(rules, reach)))] = math.inf
    ranges = position.table.least_seen(flat, holder.bases, gaps, places.shape[1])
    enemies = position.enemy_bases(mover)
    nearest_enemy = (distances(flat, enemies) - enemies[:, 2]).reshape(moments, -1).min(axis=1) - mover.radius
    clear = max(rules.bases.contact, rules.special.hold_clear)
    legal = (ranges >= max(rules.special.hold_nearest, least) - SLACK) & (ranges <= reach + SLACK / 2)
    return np.where(legal & (nearest_enemy > clear + 2 * SLACK), ranges, math.inf)


@dataclass(frozen=True)
class OfferHeldShot(Step):
    holder: str
    mover: str
    tag: Literal["held-shot"] = "held-shot"

    def run(self, state: State) -> None:
        holder, mover = state.units[self.holder], state.units[self.mover]
        try:
            strike = aim_shot(state, holder, mover, ranged_weapon(holder, holder.holding), None)
        except Illegal:  # the point was on the very edge of its sight, or a friend is too near for a blast
            return
        state.decision = Decision("held-shot", holder.side, (holder.id,), replace(strike, running=mover.id))
