"""A score with its 95% interval, where pairs on one table are not independent."""

from collections import defaultdict
from collections.abc import Sequence

from skirmish.dice.intervals import wilson_interval
from skirmish.lab.running.table_pool import KINDS, TABLES, table_type
from skirmish.table.layout import REGIONS


def score_of(pairs: Sequence[tuple[int, float]], seats: int = 2) -> tuple[float, tuple[float, float]]:
    """From each pair's table, and its score in so many of its seats. Tables are the clusters."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    if not pairs:
        return 0.5, (0.0, 1.0)
    mean = sum(score for _, score in pairs) / len(pairs)
    misses: dict[int, float] = defaultdict(float)
    for table, score in pairs:
        misses[table] += (score - mean) / len(pairs)
    if len(misses) < 2:
        return mean, (0.0, 1.0)
    if len(misses) == TABLES:
        misses, freedom = _unexplained(misses), (len(REGIONS) - 1) * (len(KINDS) - 1)
    else:
        freedom = len(misses) - 1
    variance = sum(miss**2 for miss in misses.values()) * len(misses) / freedom
    # The interval is that of as many independent games as would be this exact.
    # Swapping seats cancels luck, so a whole pair may be worth up to twice its battles.
    battles = seats * len(pairs)
    games = min(mean * (1 - mean) / variance, seats * battles) if variance > 1e-15 else battles
    return mean, wilson_interval(mean, games, float(stdtrit(freedom, 0.975)))


def _unexplained(misses: dict[int, float]) -> dict[int, float]:
    """Any such pool has each kind of battle once in each region, so what those two explain is not chance."""
    effects = defaultdict[str, float](float)
    for table, miss in misses.items():
        effects[table_type(table).region] += miss / len(KINDS)
        effects[table_type(table).kind] += miss / len(REGIONS)
    return {
        t: miss - effects[table_type(t).region] - effects[table_type(t).kind] for t, miss in misses.items()
    }


def rounded(score: float, interval: tuple[float, float]) -> dict[str, object]:
    return {"score": round(score, 4), "interval": [round(end, 4) for end in interval]}
