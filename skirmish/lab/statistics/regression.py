"""The regression that turns many battles into the worth of their ingredients.

An ingredient is whatever is being priced, such as a profile or a die of Agility. A force's strength is the
sum of its ingredients' worths. The first force's expected result, from 0 to 1, is a logistic curve in the log
of the ratio of the two strengths, whose steepness is fitted too. So only ratios of worths are measured, and
the caller fixes the scale.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Z = 1.96
_STEEPNESS, _STEEPNESS_SPREAD = 2.5, 0.7  # prior mean and standard deviation
_SCATTER = 0.2  # prior residual variance, as a share of the binomial variance
_SCATTER_WEIGHT = 10  # that prior counts as this many pairs
_MOST_ROUNDS = 60  # of fitting the curve and then the scatter about it
_WEAKEST = 0.02  # floor on a force's strength, as a share of its prior strength


@dataclass(frozen=True)
class Estimates:
    worths: Numbers
    errors: Numbers  # standard errors
    covariance: Numbers
    steepness: float
    scatter: float  # residual variance, as a share of the binomial variance

    def interval(self, index: int) -> tuple[float, float]:
        worth, margin = float(self.worths[index]), Z * float(self.errors[index])
        return worth - margin, worth + margin

    def expected(self, edge: float | Numbers) -> Numbers:
        """The result for a force whose strength over its enemy's has this logarithm."""
        return np.asarray(0.5 + 0.5 * np.tanh(self.steepness * edge / 2))


def fit(
    ours: Numbers,
    theirs: Numbers,
    standings: Numbers,
    belief: Numbers,
    spread: Numbers,
    scale: Callable[[Numbers], float],
    strata: NDArray[np.intp] | None = None,
) -> Estimates:
    """`ours` and `theirs` have a row for each pair, and a column for how much it had of each ingredient.

    `belief` and `spread` are the prior mean and standard deviation, which matter only while pairs are few.
    Worths are divided by their `scale`. Pairs with one number in `strata` are of a sort that every run has in
    the same share, so what they have in common adds nothing to the errors.
    """
    from scipy.optimize import approx_fprime, minimize

    first, unit = np.append(belief, _STEEPNESS), np.append(spread, _STEEPNESS_SPREAD)
    free, prior_precision = max(0, len(standings) - len(first)), np.eye(len(first))
    floors = _WEAKEST * ours @ belief, _WEAKEST * theirs @ belief

    def curve(shifts: Numbers) -> tuple[Numbers, Numbers]:
        """The expected results, and the Jacobian of their log-odds. Shifts are in prior deviations."""
        values = first + shifts * unit
        one, other = np.maximum(ours @ values[:-1], floors[0]), np.maximum(theirs @ values[:-1], floors[1])
        ratio = np.log(one / other)
        slopes = np.column_stack((values[-1] * (ours / one[:, None] - theirs / other[:, None]), ratio))
        return np.clip(0.5 + 0.5 * np.tanh(values[-1] * ratio / 2), 1e-3, 1 - 1e-3), slopes * unit

    def loss(shifts: Numbers) -> tuple[float, Numbers]:
        """The negative log posterior, and its gradient."""
        expected, slopes = curve(shifts)
        deviance = -float(standings @ np.log(expected) + (1 - standings) @ np.log(1 - expected))
        gradient = shifts - (standings - expected) @ slopes / scatter
        return deviance / scatter + float(shifts @ shifts) / 2, gradient

    def information(shifts: Numbers) -> Numbers:
        expected, slopes = curve(shifts)
        return (slopes.T * expected * (1 - expected)) @ slopes / scatter + prior_precision

    shifts, scatter = np.zeros(len(first)), _SCATTER
    for _ in range(_MOST_ROUNDS):
        shifts = minimize(loss, shifts, jac=True, hess=information, method="trust-exact", tol=1e-6).x
        expected, slopes = curve(shifts)
        residuals = standings - expected
        squares = float((_within(strata, residuals[:, None])[:, 0] ** 2 / (expected * (1 - expected))).sum())
        before, scatter = scatter, (squares + _SCATTER * _SCATTER_WEIGHT) / (free + _SCATTER_WEIGHT)
        if abs(scatter - before) < 1e-7:
            break
    # Use the larger of the model's standard error and the robust (sandwich) one.
    covariance = np.linalg.inv(information(shifts))
    influences = _within(strata, slopes * residuals[:, None] / scatter)
    observed = influences.T @ influences * len(residuals) / max(1, free) + prior_precision
    robust = covariance @ observed @ covariance

    def worths(shifts: Numbers) -> Numbers:
        unscaled = belief + shifts[:-1] * spread
        return unscaled / scale(unscaled)

    jacobian = approx_fprime(shifts, worths)
    covariance, robust = (jacobian @ each @ jacobian.T for each in (covariance, robust))
    errors = np.sqrt(np.maximum(np.maximum(np.diag(covariance), np.diag(robust)), 0.0))
    return Estimates(worths(shifts), errors, robust, float(first[-1] + shifts[-1] * unit[-1]), scatter)


def _within(strata: NDArray[np.intp] | None, rows: Numbers) -> Numbers:
    """Each row less the mean of its stratum, scaled to keep its variance. A lone row stays as it is."""
    if strata is None or not len(rows):
        return rows
    sizes, sums = np.bincount(strata)[strata, None], np.zeros((strata.max() + 1, rows.shape[1]))
    np.add.at(sums, strata, rows)
    return np.where(
        sizes > 1, (rows - sums[strata] / sizes) * np.sqrt(sizes / np.maximum(1, sizes - 1)), rows
    )


def middle_ratio(worths: Numbers, prices: Numbers) -> float:
    """The geometric mean of the middle half of the ratios, which a few outliers do not move."""
    logs, outer = np.sort(np.log(np.maximum(worths / prices, 1e-6))), len(prices) // 4
    return float(np.exp(logs[outer : len(logs) - outer].mean()))
