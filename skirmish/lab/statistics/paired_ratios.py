"""The difference between two shares that were counted over the same seeds, with its 95% interval."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Count = Sequence[float]  # so many, out of so many


class Difference(NamedTuple):
    """None where there was nothing to count, or too little for an interval."""

    a: float | None
    b: float | None
    interval: tuple[float, float] | None  # of b − a


def difference(pairs: Sequence[tuple[Count, Count]]) -> Difference:
    """Each seed is a cluster, so whatever it does to both its battles cancels."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    wholes = [sum(pair[k][1] for pair in pairs) for k in (0, 1)]
    a, b = (sum(pair[k][0] for pair in pairs) / whole if whole else None for k, whole in enumerate(wholes))
    if a is None or b is None or len(pairs) < 2:
        return Difference(a, b, None)
    pulls = [(two[0] - b * two[1]) / wholes[1] - (one[0] - a * one[1]) / wholes[0] for one, two in pairs]
    error = math.sqrt(sum(pull**2 for pull in pulls) * len(pairs) / (len(pairs) - 1))
    # A few seeds that all agree show no spread, yet up to three in as many again might not agree.
    margin = max(float(stdtrit(len(pairs) - 1, 0.975)) * error, 3 * abs(b - a) / len(pairs))
    return Difference(a, b, (b - a - margin, b - a + margin))
