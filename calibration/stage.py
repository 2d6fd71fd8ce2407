"""What one stage of the chain is given and returns, and the test that its refit must pass."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scipy.special import stdtrit

from calibration.caching import cached_results

_CONFIDENCE = 0.99  # one-sided, and high because each of the seven stages might pass by luck
_FEWEST_SAMPLES = 10
_SEEDS_IN_A_BLOCK = 10_000_000  # the benchmarks use the first block, so a run's seed is at least 1


class Size(NamedTuple):
    """In battles."""

    fit: int
    trial: int


@dataclass(frozen=True)
class Run:
    size: Size
    seed: int
    folder: Path  # of cached battles, for one set of rules, code, weights and prices
    jobs: int | None = None

    @property
    def fit_seeds(self) -> range:
        first = 2 * self.seed * _SEEDS_IN_A_BLOCK
        return range(first, first + self.size.fit)

    @property
    def trial_seeds(self) -> range:
        first = self.fit_seeds.start + _SEEDS_IN_A_BLOCK
        return range(first, first + self.size.trial)

    def results(self, play: Callable[..., Any], tasks: Sequence[tuple[Any, ...]]) -> list[Any]:
        return cached_results(self.folder, self.jobs, play, tasks)


class Refit(NamedTuple):
    """The new file, and the old and new numbers' loss on each sample of the trial. Lower is better."""

    text: str
    old_losses: Sequence[float]
    new_losses: Sequence[float]

    @property
    def gain(self) -> float:
        return fmean(self.old_losses) - fmean(self.new_losses)

    @property
    def gain_needed(self) -> float | None:
        """By a paired t-test. None if the trial is too small to show anything."""
        gains = [old - new for old, new in zip(self.old_losses, self.new_losses, strict=True)]
        if len(gains) < _FEWEST_SAMPLES:
            return None
        return float(stdtrit(len(gains) - 1, _CONFIDENCE)) * stdev(gains) / math.sqrt(len(gains))

    @property
    def is_better(self) -> bool:
        return self.gain_needed is not None and self.gain > self.gain_needed


class Stage(NamedTuple):
    file: str  # in profiles/fitted
    refit: Callable[[Run], Refit]
    short: Size
    full: Size
    changes_battles: bool = False  # so none that was fought before it was replaced can be reused
