"""An audit's prices as whole numbers, and whether forces that are bought at them are even."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from statistics import NormalDist, median
from typing import Any, NamedTuple

import numpy as np

from skirmish.army.profiles import Profile
from skirmish.files.errors import fold
from skirmish.lab.experiments.meetings import factions_in, serves
from skirmish.lab.running.battle_pairs import Force, Fought
from skirmish.lab.statistics.regression import Estimates, Z
from skirmish.lab.statistics.score_intervals import mean_score, rounded
from skirmish.lab.statistics.verdicts import EVEN_WITHIN, FEWEST_PAIRS, SAME_COST

_Row = dict[str, Any]
_MULTIPLES = (1, 2, 3, 5, 10, 20, 50, 100)
_STRETCHES = sorted((step / 200 for step in range(184, 217)), key=lambda stretch: abs(stretch - 1))
_ROUNDING = 0.06  # the most that rounding may move a price, unless its worth is known less well than that
_NEAR_ENOUGH = 0.04  # the designer's own whole number is kept if it is so near
_HOLDS_WITHIN = 0.08  # and the whole list is kept, if every price is so near or is fair
# What counts against a stretch, beside its worst rounding. Changing the designer's numbers counts too,
# so that a list changes little as its new prices are typed in one by one.
_STRETCHING, _CHANGING = 8, 0.4
_TELLS_WITHIN = 0.13  # a score with a wider margin confirms nothing
SHIPPED_ARMIES = "the shipped armies"


class WholePrices(NamedTuple):
    prices: list[int]
    times: int = 1
    stretch: float = 1.0


def whole_prices(rows: Sequence[_Row], free_scale: bool) -> WholePrices:
    """A whole price for one figure of each.

    Only ratios matter to a list that is its own scale. So it is stretched by a few percent if that makes
    for less rounding, and multiplied if its cheapest profiles would otherwise be rounded too far.
    """
    if all(map(_holds, rows)):
        return WholePrices([int(row["price"]) for row in rows])
    fairs = [max(0.01, row["fair"] if is_measured(row) else row["price"]) for row in rows]
    margins = [(row["interval"][1] - row["interval"][0]) / 4 for row in rows]

    def at(times: int, stretch: float) -> tuple[float, list[int]]:
        """The worst error as a share of what is allowed, and the prices."""
        prices, worst = [], 0.0
        for row, fair, margin in zip(rows, fairs, margins, strict=True):
            wanted, own = fair * times * stretch, row["price"] * times
            keeps = own % 1 == 0 and abs(own / wanted - 1) <= _NEAR_ENOUGH
            prices.append(int(own) if keeps else max(1, round(wanted)))
            worst = max(worst, abs(math.log(prices[-1] / wanted)) / max(_ROUNDING, margin / fair))
        return worst, prices

    def drawbacks(times: int, stretch: float) -> tuple[bool, float]:
        worst, prices = at(times, stretch)
        changed = sum(price != row["price"] * times for price, row in zip(prices, rows, strict=True))
        return worst > 1, worst + _STRETCHING * abs(stretch - 1) + _CHANGING * changed

    if not free_scale:
        return WholePrices(at(1, 1)[1])
    for times in _MULTIPLES:
        stretch = min(_STRETCHES, key=partial(drawbacks, times))
        worst, prices = at(times, stretch)
        if worst <= 1:
            break
    return WholePrices(prices, times, stretch)


def is_measured(row: _Row) -> bool:
    """Whether the battles say more than the designer's own price does."""
    low, high = row["interval"]
    return bool(
        row["games"] >= 2 * FEWEST_PAIRS and (high - low < row["fair"] or not low <= row["price"] <= high)
    )


def _holds(row: _Row) -> bool:
    near = row["verdict"] == "fair" or abs(row["fair"] / row["price"] - 1) <= _HOLDS_WITHIN
    return bool(near and row["price"] % 1 == 0)


def confirmation(kept_back: Sequence[Fought], rows: Sequence[_Row], profiles: Sequence[Profile]) -> _Row:
    """The scores of mixed forces that cost the same at the new prices, in battles that set no price."""
    prices, factions = {row["name"]: row["new_price"] for row in rows}, factions_in(profiles)
    scores, games = defaultdict[tuple[str, str], list[float]](list), 0

    def cost(force: Force) -> int:
        return sum(u.figures * prices[u.name] if u.name in prices else u.points for u in force)

    def side(force: Force) -> str:
        if force[0].name not in prices:
            return SHIPPED_ARMIES
        own = {fold(unit.profile.faction) for unit in force}
        return next((name for name in factions if fold(name) in own), "")

    order = [*factions, "", SHIPPED_ARMIES]
    for pair, result in kept_back:
        if abs(math.log(cost(pair.forces[0]) / cost(pair.forces[1]))) > SAME_COST:
            continue
        games, score = games + 2, result.score - result.mean_luck
        for k, got in enumerate((score, 1 - score)):
            ours, theirs = pair.forces[k], pair.forces[1 - k]
            for name in {unit.name for unit in ours} - {unit.name for unit in theirs}:
                scores[name, ""].append(got)
            one, other = side(ours), side(theirs)
            if order.index(one) < order.index(other) and other and (one or other == SHIPPED_ARMIES):
                scores[one or "This list", other].append(got)
    asked = sorted(key for key in scores if key[1]) + [(name, "") for name in prices]
    # One of many scores would often stray by chance, so the test is as much stricter as there are more.
    z, found, margins = NormalDist().inv_cdf(1 - 0.025 / len(asked)), [], []
    for name, against in asked:
        score, (low, high) = mean_score(fought := scores[name, against], z)
        uneven = len(fought) >= 2 * FEWEST_PAIRS and (low > 0.5 + EVEN_WITHIN or high < 0.5 - EVEN_WITHIN)
        row = {"name": name, "against": against or None, "games": 2 * len(fought), "uneven": uneven}
        found.append(row | rounded(score, (low, high)))
        margins.append((high - low) / 2)
    even = False if any(row["uneven"] for row in found) else median(margins) <= _TELLS_WITHIN or None
    return {"even": even, "games": games, "kept_back": 2 * len(kept_back), "scores": found}


def faction_scores(profiles: Sequence[Profile], rows: Sequence[_Row], found: Estimates) -> list[_Row]:
    """What the fit expects of each faction against each other, at equal points by the list's own prices."""
    worths, prices = np.maximum(found.worths[:-1], 1e-6), np.array([row["price"] for row in rows])
    scores = []
    for meeting in combinations(factions_in(profiles), 2):
        ours, theirs = (
            np.array([row["figures"] * serves(p, faction) for p, row in zip(profiles, rows, strict=True)])
            for faction in meeting
        )
        edge = math.log((ours @ worths) / (ours @ prices) / (theirs @ worths) * (theirs @ prices))
        slopes = ours / (ours @ worths) - theirs / (theirs @ worths)
        margin = Z * math.sqrt(max(0.0, slopes @ found.covariance[:-1, :-1] @ slopes))
        score, low, high = (float(found.expected(edge + shift)) for shift in (0, -margin, margin))
        games = min(max(row["games"] for row, n in zip(rows, it, strict=True) if n) for it in (ours, theirs))
        scores.append({"factions": list(meeting), "games": games, **rounded(score, (low, high))})
    return scores
