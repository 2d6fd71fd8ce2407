"""A score with its 95% interval, where pairs on one table are not independent."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from skirmish.dice.intervals import wilson_interval
from skirmish.lab.running.table_pool import KINDS, TABLES, table_type
from skirmish.table.layout import REGIONS

_DOUBT = 2  # pairs
_MOST_LUCK = 1.3  # the greatest weight for luck, which a few battles could overstate


def score_of(pairs: Sequence[tuple[int, float]], seats: int = 2) -> tuple[float, tuple[float, float]]:
    """Each pair is its table's number and its mean score over `seats` battles. Errors cluster by table."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    if not pairs:
        return 0.5, (0.0, 1.0)
    mean = sum(score for _, score in pairs) / len(pairs)
    residuals: dict[int, float] = defaultdict(float)
    for table, score in pairs:
        residuals[table] += (score - mean) / len(pairs)
    mean = _a_share(mean)
    if len(residuals) < 2:
        return mean, (0.0, 1.0)
    if len(residuals) == TABLES:
        residuals, freedom = _unexplained(residuals), (len(REGIONS) - 1) * (len(KINDS) - 1)
    else:
        freedom = len(residuals) - 1
    variance = sum(residual**2 for residual in residuals.values()) * len(residuals) / freedom
    # Wilson's interval, for the effective sample size: the independent games that would give this variance.
    # Swapping seats and subtracting luck make each battle count for more, though not without limit.
    battles = seats * len(pairs)
    games = (
        min(mean * (1 - mean) / variance, 2 * seats * battles)
        if 0 < mean < 1 and variance > 1e-15
        else battles
    )
    return mean, wilson_interval(mean, games, float(stdtrit(freedom, 0.975)))


def mean_score(scores: Sequence[float], z: float) -> tuple[float, tuple[float, float]]:
    """For pairs of different forces, whose scores may pass 0 or 1 once luck is subtracted."""
    if not scores:
        return 0.5, (0.0, 1.0)
    mean = fmean(scores)
    # A few pairs of the greatest spread are counted in, or a short sweep would look certain.
    variance = (sum((score - mean) ** 2 for score in scores) + _DOUBT / 4) / (len(scores) - 1 + _DOUBT)
    margin = z * math.sqrt(variance / len(scores))
    return _a_share(mean), (_a_share(mean - margin), _a_share(mean + margin))


def without_luck(scores: Sequence[float], luck: Sequence[float]) -> list[float]:
    """Each score less its luck, weighted by how much luck mattered here: in a walkover, not at all."""
    usual, mean_luck = fmean(scores or [0]), fmean(luck or [0])
    together = sum((s - usual) * (each - mean_luck) for s, each in zip(scores, luck, strict=True))
    weight = max(0.0, min(_MOST_LUCK, together / (sum((each - mean_luck) ** 2 for each in luck) or 1)))
    return [score - weight * each for score, each in zip(scores, luck, strict=True)]


def _a_share(score: float) -> float:
    return max(0.0, min(1.0, score))


def _unexplained(residuals: dict[int, float]) -> dict[int, float]:
    """Removes the effects of region and kind of battle, which every full pool of tables has alike."""
    effects = defaultdict[str, float](float)
    for table, residual in residuals.items():
        effects[table_type(table).region] += residual / len(KINDS)
        effects[table_type(table).kind] += residual / len(REGIONS)
    return {
        t: residual - effects[table_type(t).region] - effects[table_type(t).kind]
        for t, residual in residuals.items()
    }


def rounded(score: float, interval: tuple[float, float]) -> dict[str, object]:
    return {"score": round(score, 4), "interval": [round(end, 4) for end in interval]}
