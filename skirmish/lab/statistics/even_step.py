"""Estimates a scenario's score at each size of a change, from battles at some of those sizes."""

from collections.abc import Mapping, Sequence

import numpy as np

_RIDGE = 0.02  # a weak ridge penalty, which keeps the fit finite when one side always wins


def scores_along(fought: Mapping[int, Sequence[float]], steps: int) -> list[float]:
    """The expected score at each step from 0, on a logistic curve through the scores at those `fought`."""
    from scipy.optimize import minimize
    from scipy.special import expit

    along = np.array([(1.0, step / steps) for step in fought])
    games, won = (np.array([count(scores) for scores in fought.values()]) for count in (len, sum))

    def loss(line: np.ndarray) -> float:
        odds = along @ line
        return float(games @ np.logaddexp(0, odds) - won @ odds + _RIDGE * line @ line)

    start, slope = minimize(loss, np.zeros(2)).x
    return [round(float(expit(start + slope * step / steps)), 3) for step in range(steps + 1)]
