"""Exact chances, cached by the sizes of the pools."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from skirmish.dice.pools import goals_on
from skirmish.rules.ruleset import DiceRules

Chances = NDArray[np.float64]


def added(one: Chances, other: Chances) -> Chances:
    """Convolves two distributions. Not `np.convolve`, whose order of addition varies by processor."""
    totals = np.add.outer(np.arange(len(one)), np.arange(len(other)))
    return np.asarray(np.bincount(totals.ravel(), np.outer(one, other).ravel()), np.float64)


class Odds:
    """The chances under one way of scoring goals."""

    def __init__(self, rules: DiceRules) -> None:
        self._die = np.bincount([goals_on(face, rules) for face in range(1, 7)], minlength=3) / 6
        self._goals = [np.ones(1)]
        self.margins = lru_cache(maxsize=4096)(self._margins)
        self.wounds = lru_cache(maxsize=8192)(self._wounds)

    def goals(self, dice: int) -> Chances:
        """The chance of each number of goals, indexed from 0."""
        known = self._goals
        if dice >= len(known):
            known = list(known)  # copied, since the window and the opponent call from two threads
            while dice >= len(known):
                known.append(added(known[-1], self._die))
            self._goals = known
        return known[dice]

    def check(self, dice: int, goals: int) -> float:
        return float(self.goals(dice)[goals:].sum())

    def opposed(self, dice: int, against: int) -> float:
        return 1.0 - float(self.margins(dice, against)[0])

    def _margins(self, dice: int, against: int) -> Chances:
        """The chance of winning by each margin. A tie or a loss is a margin of 0."""
        net = added(self.goals(dice), self.goals(against)[::-1])
        level = 2 * against
        return np.concatenate(([net[: level + 1].sum()], net[level + 1 :]))

    def _wounds(self, dice: int, against: int, damage: tuple[int, ...], soak: int, most: int) -> Chances:
        """The chance of each number of wounds, where a hit by margin m rolls `damage[m - 1]` dice."""
        margins = self.margins(dice, against)
        chances = np.zeros(most + 1)
        chances[0] = margins[0]
        for chance, damage_dice in zip(margins[1:], damage, strict=True):
            net = self.margins(damage_dice, soak)
            chances[: min(most, len(net))] += chance * net[:most]
            chances[most] += chance * net[most:].sum()
        return chances


@lru_cache(maxsize=8)
def odds_under(rules: DiceRules) -> Odds:
    return Odds(rules)
