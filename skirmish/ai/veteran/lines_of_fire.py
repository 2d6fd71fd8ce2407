"""The gap and the cover between each place that the acting unit could go to and each of its enemies."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.situation import Situation
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules.screening import screen_of
from skirmish.table.kernels import Floats, kernel, leaf_kernel
from skirmish.table.layout import Point
from skirmish.table.placing import crosses
from skirmish.table.table import UNSEEN, Cover

SET_DOWN = 2.0  # inches nearer than its marker that a blind's figures may be
_SOFT = int(Cover.SOFT)


class LinesOfFire:
    """`places` are the unit's `own`, then where each enemy stands, and then where some friends do.

    Cover is measured only where an attack could reach, and is taken to be open elsewhere.
    """

    def __init__(
        self, now: Situation, own: Floats, enemies: list[Point], friends: list[Point], radius: float
    ) -> None:
        self.now, unit, view = now, now.unit, now.view
        run = max(now.turn.ap, now.stats.ap) / min(1.0, now.rules.charge.pace)
        reach = max(run, unit.profile.longest_range, now.rules.special.soliloquy_range * unit.is_character)
        others: list[float] = []
        for (x, y), (inches, enemy), stats in zip(enemies, now.enemies, now.enemy_stats, strict=True):
            others += (x, y, enemy.radius, max(reach, stats.reach), 1.0 * (inches <= run + SET_DOWN))
        for x, y in friends:
            others += (x, y, 0.0, 0.0, 1.0)
        self.places, self.gaps, wanted = _with_gaps(own, np.array(others), len(enemies), radius)
        self.marks = marks = self.places[len(own) : len(own) + len(enemies)]
        self.covers, self.own_cover, self.their_cover = view.table.covers_between(self.places, marks, wanted)
        if len(screen := screen_of(view, unit)):
            close = np.array(
                [close_range(now.rules, enemy.profile.longest_range) for _, enemy in now.enemies]
            )
            _screen_own(self.own_cover, self.places, marks, screen, self.gaps, close)

    def cover_from_shots(self) -> NDArray[np.int8]:
        """`their_cover`, allowing for the troops who screen a character."""
        view, covers = self.now.view, self.their_cover.copy()
        close = close_range(view.rules, self.now.unit.profile.longest_range)
        for column, (_, enemy) in enumerate(self.now.enemies):
            if enemy.is_character and len(screen := screen_of(view, enemy)):
                _screen_target(covers, column, self.places, enemy.bases, screen, self.gaps, close)
        return covers


@kernel
def _with_gaps(
    own: Floats, others: Floats, enemies: int, radius: float
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """All the places, the gap from each to each enemy, and whether the line between them matters.

    `others` has five numbers for each enemy and then each friend: x, y, radius, the longest attack by it or
    on it, and whether anyone may be attacked there. The line to the nearest enemy always matters.
    """
    others = others.reshape(-1, 5)
    places = np.empty((len(own) + len(others), 2))
    gaps, wanted = np.empty((len(places), enemies)), np.empty((len(places), enemies), np.bool_)
    for k in range(len(places)):
        for axis in range(2):
            places[k, axis] = own[k, axis] if k < len(own) else others[k - len(own), axis]
        is_used = k < len(own) or others[k - len(own), 4] > 0
        for enemy in range(enemies):
            east, north = places[k, 0] - others[enemy, 0], places[k, 1] - others[enemy, 1]
            gaps[k, enemy] = math.sqrt(east * east + north * north) - (radius + others[enemy, 2])
            wanted[k, enemy] = is_used and (enemy == 0 or gaps[k, enemy] <= others[enemy, 3])
    return places, gaps, wanted


@leaf_kernel
def _screen_own(
    covers: NDArray[np.int8], places: Floats, marks: Floats, screen: Floats, gaps: Floats, close: Floats
) -> None:
    """Beyond close range a screen counts only as hard cover, since the enemy may find a clear line."""
    for k in range(len(covers)):
        for enemy in range(len(close)):
            x, y = marks[enemy, 0], marks[enemy, 1]
            if covers[k, enemy] > UNSEEN and crosses(screen, places[k, 0], places[k, 1], x, y):
                covers[k, enemy] = max(covers[k, enemy], _SOFT + (gaps[k, enemy] > close[enemy]))


@leaf_kernel
def _screen_target(
    covers: NDArray[np.int8],
    enemy: int,
    places: Floats,
    at: Floats,
    screen: Floats,
    gaps: Floats,
    close: float,
) -> None:
    for k in range(len(covers)):
        if covers[k, enemy] > UNSEEN and crosses(screen, places[k, 0], places[k, 1], at[0, 0], at[0, 1]):
            covers[k, enemy] = UNSEEN if gaps[k, enemy] > close else max(covers[k, enemy], _SOFT)
