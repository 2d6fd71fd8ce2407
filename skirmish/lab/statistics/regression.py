"""The regression that turns many battles into the worth of their ingredients.

A force's strength is the sum of its ingredients' worths. The first force's expected standing is a logistic
curve in the logarithm of the ratio of the two strengths, whose steepness is fitted too. So only ratios of
worths are measured, and a caller says what fixes the scale.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Z = 1.96
_STEEPNESS, _STEEPNESS_SPREAD = 3.0, 2.0  # what is believed before any battle
_SCATTER, _SCATTER_WEIGHT = (
    0.3,
    10,
)  # likewise for the scatter about the curve, and the pairs that this counts as
_MOST_STEPS = 60
_WEAKEST = 0.02  # of a force's strength by first belief


@dataclass(frozen=True)
class Estimates:
    worths: Numbers
    errors: Numbers  # standard errors

    def interval(self, index: int) -> tuple[float, float]:
        worth, margin = float(self.worths[index]), Z * float(self.errors[index])
        return worth - margin, worth + margin


def fit(
    ours: Numbers,
    theirs: Numbers,
    standings: Numbers,
    belief: Numbers,
    spread: Numbers,
    scale: Callable[[Numbers], float],
) -> Estimates:
    """`ours` and `theirs` have a row for each pair, and a column for how much it had of each ingredient.

    `belief`, give or take `spread`, only keeps the fit sane while pairs are few.
    Worths are divided by their `scale`.
    """
    first, firmness = np.append(belief, _STEEPNESS), 1 / np.append(spread, _STEEPNESS_SPREAD) ** 2
    floors = _WEAKEST * ours @ belief, _WEAKEST * theirs @ belief

    def curve(values: Numbers) -> tuple[Numbers, Numbers]:
        """The expected standings, and how their log-odds change with each value."""
        one, other = np.maximum(ours @ values[:-1], floors[0]), np.maximum(theirs @ values[:-1], floors[1])
        ratio = np.log(one / other)
        slopes = np.column_stack((values[-1] * (ours / one[:, None] - theirs / other[:, None]), ratio))
        return np.clip(0.5 + 0.5 * np.tanh(values[-1] * ratio / 2), 1e-3, 1 - 1e-3), slopes

    def misfit(values: Numbers, scatter: float) -> float:
        expected = curve(values)[0]
        deviance = -(standings @ np.log(expected) + (1 - standings) @ np.log(1 - expected))
        return float(deviance / scatter + firmness @ (values - first) ** 2 / 2)

    values, scatter = first, _SCATTER
    for _ in range(_MOST_STEPS):
        expected, slopes = curve(values)
        spreads, misses = expected * (1 - expected), standings - expected
        free = max(0, len(misses) - len(values))
        scatter = float((misses**2 / spreads).sum() + _SCATTER * _SCATTER_WEIGHT) / (free + _SCATTER_WEIGHT)
        doubt = np.linalg.inv(slopes.T @ (slopes * spreads[:, None]) / scatter + np.diag(firmness))
        step, before = (
            doubt @ (slopes.T @ misses / scatter - firmness * (values - first)),
            misfit(values, scatter),
        )
        while misfit(values + step, scatter) > before and np.abs(step).max() > 1e-9:
            step = step / 2
        values = values + step
        if np.abs(step * np.sqrt(firmness)).max() < 1e-6:
            break
    # The larger of two errors: by the model, and by the misses as they really fell.
    pulls = slopes * misses[:, None] / scatter
    robust = doubt @ (pulls.T @ pulls * len(misses) / max(1, free) + np.diag(firmness)) @ doubt
    worths, turns = values[:-1] / scale(values[:-1]), _how_scaling_turns(values[:-1], spread, scale)
    variances = [np.einsum("ij,jk,ik->i", turns, each[:-1, :-1], turns) for each in (doubt, robust)]
    return Estimates(worths, np.sqrt(np.maximum(np.maximum(*variances), 0.0)))


def _how_scaling_turns(worths: Numbers, spread: Numbers, scale: Callable[[Numbers], float]) -> Numbers:
    """How each scaled worth changes with each unscaled one."""
    by, nudges = scale(worths), 1e-6 * spread
    slopes = np.array([scale(worths + nudge) - by for nudge in np.diag(nudges)]) / nudges
    turns: Numbers = np.eye(len(worths)) / by - np.outer(worths, slopes) / by**2
    return turns


def middle_ratio(worths: Numbers, prices: Numbers) -> float:
    """The geometric mean of the middle half of the ratios, which a few wild prices cannot drag about."""
    logs, outer = np.sort(np.log(np.maximum(worths / prices, 1e-6))), len(prices) // 4
    return float(np.exp(logs[outer : len(logs) - outer].mean()))
