"""How a profile's worth depends on whom it fights and where, and what that adds to its interval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skirmish.army.forces import Recruit
from skirmish.army.profiles import Profile
from skirmish.lab.statistics.regression import Estimates, Numbers

STYLES = ("shooters", "close fighters", "characters")
COUNTRIES = ("open", "close")
_SHOOTS_FROM = 10.0  # inches. Javelins are thrown on the way in
_SPREAD = 0.2  # by which the logarithm of a worth differs between them, before the battles say
_LISTS_DIFFER = 0.2  # the variance of a worth between lists, as a share of that between pure styles
_LEAST_SEEN = 0.3  # the share of its doubt that the battles must remove, for a worth to be given
_BAD_FIT, _SURELY = 1.3, 2.5  # a ratio between its best and worst worths, and so many standard errors


class Dependence(NamedTuple):
    """Logarithms of a worth in each condition over the worth in all, with their covariance."""

    shifts: Numbers
    doubt: Numbers

    def known(self) -> list[int]:
        return [
            k for k, variance in enumerate(np.diag(self.doubt)) if variance < (1 - _LEAST_SEEN) * _SPREAD**2
        ]

    def between_lists(self) -> float:
        """The variance of the logarithm of its worth, over the companies that it might have been tried in."""
        unseen = float(np.trace(self.doubt) / len(self.shifts) - self.doubt.mean())
        return _LISTS_DIFFER * (float(self.shifts.var()) + unseen)

    def extremes(self) -> tuple[int, int] | None:
        """Where it is best and worst, if one number fits it badly."""
        if len(known := self.known()) < 2:
            return None
        worst, *_, best = sorted(known, key=lambda k: float(self.shifts[k]))
        gap, doubt = self.shifts[best] - self.shifts[worst], self.doubt
        error = np.sqrt(doubt[best, best] + doubt[worst, worst] - 2 * doubt[best, worst])
        return (best, worst) if gap > max(np.log(_BAD_FIT), _SURELY * error) else None


def style_of(profile: Profile) -> str:
    if profile.kind == "character":
        return "characters"
    shoots = any((weapon.range or 0) >= _SHOOTS_FROM for weapon in profile.weapons)
    return "shooters" if shoots else "close fighters"


def styles_in(force: Sequence[Recruit]) -> list[float]:
    """Shares of its points."""
    whole = sum(unit.points for unit in force)
    return [sum(u.points for u in force if style_of(u.profile) == style) / whole for style in STYLES]


def dependences(
    amounts: Numbers, conditions: Numbers, standings: Numbers, fit: Estimates
) -> list[Dependence]:
    """For each ingredient, with all the others at their worths in all. From what the `fit` left unexplained.

    `amounts` is by pair, force and ingredient, and `conditions` by pair, force and what that force faced.
    """
    parts = amounts * np.maximum(fit.worths, 1e-6)
    strengths = parts.sum(axis=2)
    expected = 1 / (1 + (strengths[:, 1] / strengths[:, 0]) ** fit.steepness)
    pulls = fit.steepness * parts / strengths[:, :, None] * np.array([1, -1])[:, None]
    found = []
    for slopes in np.einsum("pfi,pfc->ipc", pulls, conditions):
        information = (slopes.T * expected * (1 - expected)) @ slopes / fit.scatter
        doubt = np.linalg.inv(information + np.eye(len(information)) / _SPREAD**2)
        found.append(Dependence(doubt @ slopes.T @ (standings - expected) / fit.scatter, doubt))
    return found
