"""Measured figures with their 95% intervals, and the aims that they are held to."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

from scipy.special import stdtrit

from skirmish.dice.intervals import wilson_interval


@dataclass(frozen=True)
class Estimate:
    value: float  # NaN if the sample had no case
    low: float
    high: float
    style: str = ".0%"

    def __str__(self) -> str:
        if math.isnan(self.value):
            return "no case"
        margin = max(self.value - self.low, self.high - self.value)
        shown = format(self.value, self.style).replace("-", "−")
        return f"{shown} ± {format(margin, self.style.lstrip('+')).rstrip('%')}"


NO_CASE = Estimate(math.nan, math.nan, math.nan)


def share(scores: Iterable[float]) -> Estimate:
    """The mean of results from 0 to 1, such as wins with a draw as half."""
    values = list(scores)
    return Estimate(fmean(values), *wilson_interval(fmean(values), len(values))) if values else NO_CASE


def mean(samples: Iterable[float], style: str = ".0%") -> Estimate:
    return ratio(((value, 1) for value in samples), style)


def ratio(samples: Iterable[Sequence[float]], style: str = ".0%") -> Estimate:
    """The sum of the parts over the sum of the wholes. Each battle gives one (part, whole)."""
    pairs = [(part, whole) for part, whole in samples if whole]
    if len(pairs) < 2:
        return NO_CASE
    value = sum(part for part, _ in pairs) / (total := sum(whole for _, whole in pairs))
    error = stdev(part - value * whole for part, whole in pairs) * math.sqrt(len(pairs)) / total
    if style == ".0%" and 0 <= value <= 1 and (not error or set(pairs) <= {(0, 1), (1, 1)}):
        return share([value] * len(pairs))  # or an event that was never seen would have no margin
    margin = float(stdtrit(len(pairs) - 1, 0.975)) * error
    return Estimate(value, value - margin, value + margin, style)


def change(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """In a score, between battles on the same seeds."""
    found = mean((new - old for old, new in zip(before, after, strict=True)), "+.0%")
    if found.low < found.high:
        return found
    unseen = wilson_interval(0, len(before))[1]  # the share of seeds that might still differ
    return replace(found, low=found.value - unseen, high=found.value + unseen)


@dataclass(frozen=True)
class Aim:
    least: float = -math.inf
    most: float = math.inf
    style: str = ".0%"

    def __str__(self) -> str:
        least, most = (format(end, self.style) for end in (self.least, self.most))
        if self.most == 0:
            return "none"
        if math.isinf(self.most):
            return f"at least {least}"
        return f"at most {most}" if math.isinf(self.least) else f"{least} to {most}"

    def verdict(self, found: Estimate | float) -> str:
        """Sure if the whole interval agrees, and probable if its middle half does."""
        if not isinstance(found, Estimate):
            found = Estimate(found, found, found)
        elif self.most == 0:  # no sample can prove that, so it is enough that none was seen
            return self.verdict(found.value)
        for part, doubt in ((1, ""), (0.5, "probably ")):
            low, high = (found.value + part * (end - found.value) for end in (found.low, found.high))
            if self.least <= low and high <= self.most:
                return f"{doubt}met"
            if high < self.least or low > self.most:
                return f"**{doubt}missed**"
        return "unclear"

    def judge(self, found: Estimate | float) -> str:
        """For a table's cell."""
        return f"{self}: {self.verdict(found)}"
