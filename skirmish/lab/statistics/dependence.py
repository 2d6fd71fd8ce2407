"""How a profile's worth depends on whom it fights and where, and what that adds to its interval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skirmish.ai.weapons import FAR_SHOT
from skirmish.army.forces import Recruit
from skirmish.army.profiles import Profile
from skirmish.lab.statistics.regression import Estimates, Numbers

STYLES = ("shooters", "close fighters", "characters")
COUNTRIES = ("open", "close")
_SPREAD = 0.2  # prior standard deviation of log worth between conditions
_LISTS_DIFFER = 0.2  # the variance of a worth between lists, as a share of that between pure styles
_LEAST_LEARNED = 0.3  # the share of the prior variance that battles must remove for a worth to be shown
_BAD_FIT, _LEAST_ERRORS = 1.3, 2.5  # best over worst worth, and its standard errors, that earn a warning


class Dependence(NamedTuple):
    """The log of a profile's worth in each condition over its overall worth, with the covariance."""

    shifts: Numbers
    covariance: Numbers

    def known(self) -> list[int]:
        learned = np.diag(self.covariance) < (1 - _LEAST_LEARNED) * _SPREAD**2
        return [int(k) for k in np.flatnonzero(learned)]

    def between_lists(self) -> float:
        """The variance of its log worth over other lists that it might have been tested with."""
        unseen = float(np.trace(self.covariance) / len(self.shifts) - self.covariance.mean())
        return _LISTS_DIFFER * (float(self.shifts.var()) + unseen)

    def extremes(self) -> tuple[int, int] | None:
        """The conditions in which it is worth most and least, if those clearly differ."""
        if len(known := self.known()) < 2:
            return None
        worst, *_, best = sorted(known, key=lambda k: float(self.shifts[k]))
        gap, covariance = self.shifts[best] - self.shifts[worst], self.covariance
        error = np.sqrt(covariance[best, best] + covariance[worst, worst] - 2 * covariance[best, worst])
        return (best, worst) if gap > max(np.log(_BAD_FIT), _LEAST_ERRORS * error) else None


def style_of(profile: Profile) -> str:
    if profile.kind == "character":
        return "characters"
    shoots = profile.longest_range >= FAR_SHOT
    return "shooters" if shoots else "close fighters"


def styles_in(force: Sequence[Recruit]) -> list[float]:
    """The share of the force's points that each style has."""
    whole = sum(unit.points for unit in force)
    return [sum(u.points for u in force if style_of(u.profile) == style) / whole for style in STYLES]


def dependences(
    amounts: Numbers, conditions: Numbers, standings: Numbers, fit: Estimates
) -> list[Dependence]:
    """One for each ingredient, from the fit's residuals, holding the others at their overall estimates.

    `amounts` is by pair, force and ingredient, and `conditions` by pair, force and what that force faced.
    """
    parts = amounts * np.maximum(fit.worths, 1e-6)
    strengths = parts.sum(axis=2)
    expected = 1 / (1 + (strengths[:, 1] / strengths[:, 0]) ** fit.steepness)
    influences = fit.steepness * parts / strengths[:, :, None] * np.array([1, -1])[:, None]
    found = []
    for slopes in np.einsum("pfi,pfc->ipc", influences, conditions):
        information = (slopes.T * expected * (1 - expected)) @ slopes / fit.scatter
        covariance = np.linalg.inv(information + np.eye(len(information)) / _SPREAD**2)
        found.append(Dependence(covariance @ slopes.T @ (standings - expected) / fit.scatter, covariance))
    return found
