"""Fits the price formula's numbers to battles, on the same curve as `regression.py`."""

from collections.abc import Mapping, Sequence

import numpy as np

from skirmish.army.formula.amounts import UnitAmounts
from skirmish.army.formula.terms import BASES, LEADING, SECOND_WEAPON, TERMS, number_of, weight_of
from skirmish.lab.statistics.regression import Numbers

Example = tuple[Sequence[UnitAmounts], Sequence[UnitAmounts], float]  # both forces, and the first's standing
_STEEPNESS, _STEEPNESS_SPREAD = 2.3, 1.0
_SCATTER = 0.2  # residual variance, as a share of the binomial variance
_ROUNDS = 3  # of finding which weapons are the best, and then fitting


def fit_formula(fought: Sequence[Example], belief: Mapping[str, float], spread: float) -> dict[str, float]:
    """`belief` is the prior mean of the weights, and `spread` their prior standard deviation."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit

    if not fought:
        return dict(belief)
    columns = {term: column for column, term in enumerate(TERMS)}
    units = [
        (2 * k + side, unit) for k, pair in enumerate(fought) for side in (0, 1) for unit in pair[:2][side]
    ]
    parts = [
        (number, number if is_weapon else -1, part)
        for number, (_, unit) in enumerate(units)
        for is_weapon, listed in ((True, unit.weapons), (False, unit.others))
        for part in listed
    ]
    of_unit, owners = (np.array([part[k] for part in parts]) for k in (0, 1))
    forces, leads = np.array([(force, unit.leading) for force, unit in units]).T
    cells = [
        (a, row, columns[term]) for row, (*_, part) in enumerate(parts) for term, a in part.amounts.items()
    ]
    values, down, across = np.array(cells).T
    amounts = csr_array((values, (down.astype(int), across.astype(int))), shape=(len(parts), len(columns)))
    fixed, standings = np.array([part.fixed for *_, part in parts]), np.array([pair[2] for pair in fought])
    first = np.array([*(weight_of(term, belief[term]) for term in TERMS), _STEEPNESS])
    spreads = np.array([spread] * len(TERMS) + [_STEEPNESS_SPREAD])
    second, leading = columns[SECOND_WEAPON], columns[LEADING]

    def loss(weights: Numbers, ranks: Numbers) -> tuple[float, Numbers]:
        """The negative log posterior, and its gradient."""
        worths = np.exp(amounts @ weights[:-1] + fixed + ranks * weights[second])
        sums, floors = np.bincount(of_unit, worths), leads * np.exp(weights[leading])
        strengths = np.bincount(forces, np.maximum(sums, floors))
        ratios = np.log(strengths[0::2] / strengths[1::2])
        odds, shifts = weights[-1] * ratios, (weights - first) / spreads
        residuals = (expit(odds) - standings) / _SCATTER
        on_units = (weights[-1] * np.outer(residuals, (1, -1)).ravel() / strengths)[forces]
        influences = worths * (on_units * (sums >= floors))[of_unit]
        gradient = np.append(amounts.T @ influences, residuals @ ratios)
        gradient[second], gradient[leading] = influences @ ranks, on_units @ (floors * (sums < floors))
        deviance = float((np.logaddexp(0, odds) - standings * odds).sum()) / _SCATTER
        return deviance + float(shifts @ shifts) / 2, gradient + shifts / spreads

    # Battles measure only ratios, so terms in points are bounded later, once the scale is fixed.
    bounds = [
        (-10, 10) if name in BASES else (weight_of(name, term.least), weight_of(name, term.most))
        for name, term in TERMS.items()
    ]
    weights = first
    for _ in range(_ROUNDS):
        ranks = _ranks(amounts @ weights[:-1] + fixed, owners)
        weights = minimize(
            loss,
            weights,
            (ranks,),
            jac=True,
            bounds=[*bounds, (0.1, 20)],
            options={"ftol": 1e-13, "maxcor": 60},
        ).x
    return {term: number_of(term, float(weights[column])) for term, column in columns.items()}


def _ranks(worths: Numbers, owners: Numbers) -> Numbers:
    """Of each weapon among its unit's, from 0 for the best. The rest have the owner −1, and rank 0."""
    order, ranks = np.lexsort((-worths, owners)), np.zeros(len(owners))
    ranks[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return np.where(owners < 0, 0.0, ranks)
