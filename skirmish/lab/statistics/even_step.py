"""How far up a ladder of changes a battle becomes even, from battles at some of its steps."""

from collections.abc import Mapping, Sequence

import numpy as np

_LOOSE = 0.02  # the weight of believing that a ladder does nothing, which only keeps the fit finite


def scores_along(fought: Mapping[int, Sequence[float]], steps: int) -> list[float]:
    """The expected score at each step from 0, on a logistic curve through the scores at those `fought`."""
    from scipy.optimize import minimize
    from scipy.special import expit

    along = np.array([(1.0, step / steps) for step in fought])
    games, won = (np.array([count(scores) for scores in fought.values()]) for count in (len, sum))

    def misfit(line: np.ndarray) -> float:
        odds = along @ line
        return float(games @ np.logaddexp(0, odds) - won @ odds + _LOOSE * line @ line)

    start, slope = minimize(misfit, np.zeros(2)).x
    return [round(float(expit(start + slope * step / steps)), 3) for step in range(steps + 1)]
