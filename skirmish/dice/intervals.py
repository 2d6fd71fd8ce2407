"""A confidence interval for a proportion of games."""

import math


def wilson_interval(share: float, games: float, quantile: float = 1.96) -> tuple[float, float]:
    """The Wilson score interval, which remains accurate near 0 and 1."""
    wide = quantile * quantile / games
    centre, margin = share + wide / 2, math.sqrt(wide * share * (1 - share) + wide * wide / 4)
    return max(0.0, (centre - margin) / (1 + wide)), min(1.0, (centre + margin) / (1 + wide))
