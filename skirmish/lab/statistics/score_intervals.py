"""A score with its 95% interval, where pairs on one table are not independent."""

from collections import defaultdict
from collections.abc import Sequence

from skirmish.dice.intervals import wilson_interval
from skirmish.lab.running.table_pool import KINDS, TABLES, table_type
from skirmish.table.layout import REGIONS


def score_of(pairs: Sequence[tuple[int, float]], seats: int = 2) -> tuple[float, tuple[float, float]]:
    """Each pair is its table's number and its mean score over `seats` battles. Errors cluster by table."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    if not pairs:
        return 0.5, (0.0, 1.0)
    mean = sum(score for _, score in pairs) / len(pairs)
    residuals: dict[int, float] = defaultdict(float)
    for table, score in pairs:
        residuals[table] += (score - mean) / len(pairs)
    if len(residuals) < 2:
        return mean, (0.0, 1.0)
    if len(residuals) == TABLES:
        residuals, freedom = _unexplained(residuals), (len(REGIONS) - 1) * (len(KINDS) - 1)
    else:
        freedom = len(residuals) - 1
    variance = sum(residual**2 for residual in residuals.values()) * len(residuals) / freedom
    # Wilson's interval, for the effective sample size: the independent games that would give this variance.
    # Swapping seats cancels luck, so a whole pair may be worth up to twice its battles.
    battles = seats * len(pairs)
    games = min(mean * (1 - mean) / variance, seats * battles) if variance > 1e-15 else battles
    return mean, wilson_interval(mean, games, float(stdtrit(freedom, 0.975)))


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
