"""A score with its 95% interval, where bouts on one table are not independent."""

import math
from collections import defaultdict
from collections.abc import Sequence

from skirmish.lab.arenas import arena
from skirmish.lab.fitting import Z


def score_of(bouts: Sequence[tuple[int, float]]) -> tuple[float, tuple[float, float]]:
    """From each bout's table and score. Tables are the clusters, and regions the strata."""
    if not bouts:
        return 0.5, (0.0, 1.0)
    mean, misses = sum(score for _, score in bouts) / len(bouts), defaultdict[int, float](float)
    for table, score in bouts:
        misses[table] += (score - mean) / len(bouts)
    strata = defaultdict[str, list[float]](list)
    for table, miss in misses.items():
        strata[arena(table).region].append(miss)
    groups = list(strata.values()) if min(map(len, strata.values())) >= 4 else [list(misses.values())]
    if len(misses) < 2:
        return mean, (0.0, 1.0)
    variance = sum(
        sum((miss - sum(group) / len(group)) ** 2 for miss in group) * len(group) / (len(group) - 1)
        for group in groups
    )
    # Wilson's interval for as many independent games as would be this exact, which keeps it honest near 0
    # and 1.
    games = min(mean * (1 - mean) / variance, 4.0 * len(bouts)) if variance > 1e-15 else 2.0 * len(bouts)
    wide = _student(len(misses) - len(groups)) ** 2 / games
    centre, margin = mean + wide / 2, math.sqrt(wide * mean * (1 - mean) + wide**2 / 4)
    return mean, (max(0.0, (centre - margin) / (1 + wide)), min(1.0, (centre + margin) / (1 + wide)))


def _student(freedom: int) -> float:
    """Student's t at 97.5%: exact for one and two degrees of freedom, and a close series beyond."""
    series = (
        Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2) + 3 / freedom**3
    )
    return {1: 12.71, 2: 4.30}.get(freedom, series)


def rounded(score: float, interval: tuple[float, float]) -> dict[str, object]:
    return {"score": round(score, 4), "interval": [round(end, 4) for end in interval]}
