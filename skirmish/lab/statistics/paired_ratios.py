"""The difference between two shares that were counted over the same seeds, with its 95% interval."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Count = Sequence[float]  # a numerator and a denominator


class Difference(NamedTuple):
    """None where there was nothing to count, or too little for an interval."""

    a: float | None
    b: float | None
    interval: tuple[float, float] | None  # of b − a


def difference(pairs: Sequence[tuple[Count, Count]]) -> Difference:
    """Paired by seed, so that luck which both battles of a seed share cancels."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    wholes = [sum(pair[k][1] for pair in pairs) for k in (0, 1)]
    a, b = (sum(pair[k][0] for pair in pairs) / whole if whole else None for k, whole in enumerate(wholes))
    if a is None or b is None or len(pairs) < 2:
        return Difference(a, b, None)
    influences = [(two[0] - b * two[1]) / wholes[1] - (one[0] - a * one[1]) / wholes[0] for one, two in pairs]
    error = math.sqrt(sum(influence**2 for influence in influences) * len(pairs) / (len(pairs) - 1))
    # A few seeds that all agree give an error of zero, so the rule of three sets a floor.
    margin = max(float(stdtrit(len(pairs) - 1, 0.975)) * error, 3 * abs(b - a) / len(pairs))
    return Difference(a, b, (b - a - margin, b - a + margin))
