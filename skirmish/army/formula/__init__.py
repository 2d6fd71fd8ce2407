"""The fitted price: body × (best weapon + a share of each other) + presence + help.

A blow's worth is multiplied by the unit's staying power. A shot's depends less on that as its reach grows.
A character costs at least what its Resolve is worth to a side that it leads.
Each part is a product of terms, whose numbers are in the rules and are fitted by `lab formula`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skirmish.army.cells import larger
from skirmish.army.formula.amounts import Part, UnitAmounts, amounts_of
from skirmish.army.formula.terms import LEADING, SECOND_WEAPON, weight_of
from skirmish.army.profiles import Profile
from skirmish.rules.ruleset import Rules

_LARGEST_LOG = 30.0  # caps a part's logarithm, so that extreme coefficients cannot overflow


class Worth(NamedTuple):
    """The fitted price of a whole unit."""

    parts: list[tuple[str, float]]  # each part's name and points
    beyond: list[str]  # how the profile lies outside what the formula was fitted on

    @property
    def total(self) -> float:
        return sum(points for _, points in self.parts)


def worth_of(profile: Profile, figures: int, rules: Rules) -> Worth:
    return worth_by(amounts_of(profile, figures, rules), rules.formula)


def worth_by(amounts: UnitAmounts, formula: Mapping[str, float]) -> Worth:
    def value(part: Part) -> float:
        known = (term for term in part.amounts if term in formula)  # an old formula lacks the newer terms
        weighed = sum(part.amounts[term] * weight_of(term, formula[term]) for term in known)
        return math.exp(max(-_LARGEST_LOG, min(_LARGEST_LOG, weighed + part.fixed)))

    weapons = sorted(amounts.weapons, key=value, reverse=True)
    *points, as_leader = summands(
        [*map(value, weapons)], [*map(value, amounts.others)], amounts.leading, formula
    )
    parts = [(part.name, each) for part, each in zip((*weapons, *amounts.others), points, strict=True)]
    return Worth([*parts, ("its Resolve, as a leader", as_leader)] if as_leader else parts, amounts.beyond)


def summands(
    weapons: Sequence[float], others: Sequence[float], leading: float, formula: Mapping[str, float]
) -> list[float]:
    """What adds up to the price: the weapons, given best first, the other parts, and a leader's top-up."""
    parts = [*(points * formula[SECOND_WEAPON] ** rank for rank, points in enumerate(weapons)), *others]
    return [*parts, larger(0.0, leading * formula[LEADING] - sum(parts))]
