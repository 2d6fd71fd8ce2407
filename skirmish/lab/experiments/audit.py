"""A whole list against its prices, by one regression over battles between forces mixed from it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from skirmish.army.forces import Recruit
from skirmish.army.points import figure_price, fitted_price
from skirmish.army.profiles import Profile
from skirmish.files.errors import BadInput
from skirmish.lab.experiments import factions, random_forces
from skirmish.lab.experiments.advice import advice_for
from skirmish.lab.experiments.factions import factions_in, serves
from skirmish.lab.experiments.random_forces import Offer, by_size, filled, rival_budget, seeded_pair, stages
from skirmish.lab.inputs.listing import Listing, opposing_lists
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.statistics.dependence import COUNTRIES, STYLES, Dependence
from skirmish.lab.statistics.observations import Observations
from skirmish.lab.statistics.regression import Estimates, Numbers, Z, middle_ratio
from skirmish.lab.statistics.verdicts import MORE_BATTLES, verdict_on
from skirmish.rules.ruleset import Rules

GAMES_EACH = 300  # for each profile, if no limit is set
_LEAST_EACH = 40  # pairs for each profile, before the audit may call itself settled
_ENOUGH_FOR_A_SCALE = 5  # profiles needed for a list to be its own scale by default
_OPEN_WEIGHT = 5.0  # how much more often a profile leads a force while its verdict is open
_SHIPPED = " (shipped)"
_LONGEST = 3  # times `GAMES_EACH`, for a profile whose verdict waits only on the choice of company
_FURTHEST = 8.0  # a profile's price in battles stays within this factor of its fitted price
_AFLOAT: dict[str, Any] = {  # the row of a canoe
    **dict.fromkeys(("fair", "interval", "interval_here", "by_enemy", "by_country", "advice")),
    **{"games": 0, "unused": ["canoe"], "warning": "", "verdict": "unknown"},
    "why": "The lab's battles are on land.",
}


def usual_scale(listing: Listing) -> str:
    return "list" if len(on_land(listing)) >= _ENOUGH_FOR_A_SCALE else "shipped"


def on_land(listing: Listing) -> list[Profile]:
    """The profiles other than canoes. Results go by name, so duplicate names are replaced by keys."""
    names = [profile.name for profile in listing.profiles.values()]
    profiles = (
        p if names.count(p.name) == 1 else replace(p, name=key) for key, p in listing.profiles.items()
    )
    return [profile for profile in profiles if "canoe" not in profile.trait_names]


def shipped_offers(profiles: list[Profile], rules: Rules) -> list[Offer]:
    return [by_size(replace(profile, name=profile.name + _SHIPPED), rules) for profile in profiles]


def listed_offers(listing: Listing, rules: Rules) -> list[Offer]:
    """The list's profiles at the prices that a force pays, converted to the computer's fitted points."""
    profiles = on_land(listing)
    rate = exchange_rate(profiles, rules)
    return [
        by_size(profile, rules)
        if profile.points is None and rules.points.pay == "fitted" and rate == 1
        else Offer(profile, figure_price(profile, rules) / rate)
        for profile in profiles
    ]


def exchange_rate(profiles: list[Profile], rules: Rules) -> float:
    """How many of the list's points equal one fitted point."""
    prices, fitted = (np.array([price(p, rules) for p in profiles]) for price in (figure_price, fitted_price))
    return middle_ratio(prices, fitted)


class Audit:
    """The regression has a column per profile, and a last one for shipped troops, which can fix the scale."""

    def __init__(self, listing: Listing, scale: str, rules: Rules) -> None:
        self.profiles, self._scale, self._rules = on_land(listing), scale, rules
        if not self.profiles:
            raise BadInput(f"{listing.path}: it has only canoes, and the lab's battles are on land.")
        if scale == "list" and len(self.profiles) < 3:
            raise BadInput(
                f"{listing.path}: it has too few profiles to be its own scale. Use --scale shipped."
            )
        landed = [key for key, profile in listing.profiles.items() if "canoe" not in profile.trait_names]
        self._sizes = [listing.figures(key, rules) for key in landed]
        units = list(zip(self.profiles, self._sizes, strict=True))
        self.prices = np.array([figure_price(profile, rules, size) for profile, size in units])
        # The price under test never enters a battle.
        self._offers = [by_size(replace(p, points=None, adjustment=0), rules, size) for p, size in units]
        self._belief = np.array([*(offer.price for offer in self._offers), 1.0])
        self._columns = {profile.name: column for column, profile in enumerate(self.profiles)}
        armies = opposing_lists(rules).values() if scale == "shipped" else ()
        self.others = shipped_offers([profile for army in armies for profile in army], rules)
        self.observations = Observations(len(self._belief), self.ingredients)
        self.factions = factions_in(self.profiles)

    def ingredients(self, unit: Recruit) -> Iterator[tuple[int, float]]:
        if (column := self._columns.get(unit.profile.name)) is None:
            yield len(self.profiles), unit.points
        else:
            yield column, self._offers[column].in_figures(unit.figures)

    def estimates(self, prices: Numbers, only: Any = None) -> Estimates:
        """Fitted worths, scaled to `prices` if the scale is "list", and otherwise to the shipped troops."""

        def scale(worths: Numbers) -> float:
            is_own = self._scale == "list"
            return middle_ratio(worths[:-1], prices) if is_own else max(1e-3, float(worths[-1]))

        return self.observations.fit(self._belief, 1.5 * self._belief, scale, only)

    def offers(self) -> list[Offer]:
        """The profiles priced at their current estimates, which keeps battles close."""
        belief = self._belief[:-1]
        worths = np.clip(self.estimates(belief).worths[:-1], belief / _FURTHEST, belief * _FURTHEST)
        return [
            offer._replace(price=random_forces.three_figures(worth))
            for offer, worth in zip(self._offers, worths.tolist(), strict=True)
        ]

    def rows(self) -> list[dict[str, Any]]:
        found, rows = self.estimates(self.prices), []
        styles, countries = self.observations.by_style(found), self.observations.by_country(found)
        for k, (profile, price) in enumerate(zip(self.profiles, self.prices.tolist(), strict=True)):
            fair, here = round(max(0.0, float(found.worths[k])), 2), shown(found.interval(k))
            margin = Z * math.hypot(found.errors[k], fair * math.sqrt(styles[k].between_lists()))
            interval = shown((fair - margin, fair + margin))
            pairs, unused = self.observations.fielded[profile.name], self.observations.unused(profile)
            verdict, why = verdict_on(price, fair, interval, here, pairs, unused)
            wrong = verdict in ("cheap", "dear")
            rows.append(
                {"name": profile.name, "kind": profile.kind, "figures": self._sizes[k]}
                | {"price": round(price, 2), "fair": fair, "interval": [*interval], "interval_here": [*here]}
                | {"verdict": verdict, "why": why, "games": 2 * pairs, "unused": unused}
                | {"by_enemy": _worths(fair, styles[k], STYLES)}
                | {"by_country": _worths(fair, countries[k], COUNTRIES)}
                | {"warning": _warning(styles[k], countries[k])}
                | {"advice": advice_for(profile, self._sizes[k], price, fair, self._rules) if wrong else None}
            )
        return rows

    def run(self, runner: BattleRunner, most: float) -> None:
        for stage in stages(runner, most):
            rows = self.rows()
            if stage.start:
                runner.progress.so_far = {"scale": self._scale, "profiles": _ranked(rows)}
            is_open = [_might_settle(row) for row in rows]
            if runner.stopped or (not any(is_open) and stage.start >= _LEAST_EACH * len(self.profiles)):
                return
            deal = partial(self._deal, self.offers(), [_OPEN_WEIGHT if open else 1.0 for open in is_open])
            self.observations.gather(
                runner, stage, [seeded_pair(runner.seed, "audit", n, deal) for n in stage]
            )

    def _deal(self, offers: list[Offer], weights: list[float], chance: Random) -> tuple[Force, Force]:
        """A profile that leads one force is kept out of the other, where it would cancel itself."""
        rules, lead = self._rules, chance.choices(offers, weights)[0]
        rest = [offer for offer in offers if offer is not lead]
        others_weights = [weight for offer, weight in zip(offers, weights, strict=True) if offer is not lead]
        second = chance.choices(rest, others_weights) if rest else []

        def force(start: list[Offer], budget: float, barred: list[Offer]) -> Force:
            pool, others = [offer for offer in offers if offer not in barred + start], self.others
            if self.factions:
                faction = (start and start[0].profile.faction) or chance.choice(self.factions)
                pool = [offer for offer in pool if start and serves(offer.profile, faction)]
                others = [] if start else others
            mix = start + chance.sample(pool, min(len(pool), 1 if others else 2))
            mix += chance.sample(others, min(len(others), (3 if pool else 4) - len(mix)))
            units = [random_forces.any_unit(offer, chance, rules) for offer in start]
            units += random_forces.escort(
                units, mix + chance.sample(pool + others, len(pool + others)), rules
            )
            return filled(units, partial(chance.choice, mix), budget, chance, rules)

        second = [] if self.others and chance.random() < 0.6 else second
        first = force([lead], random_forces.BUDGET, second)
        return first, force(second, rival_budget(first, chance), [lead])


def _might_settle(row: dict[str, Any]) -> bool:
    if row["verdict"] != "unknown":
        return False
    if row["unused"]:  # where a weapon has not been used by now, more battles are not likely to change that
        return bool(row["games"] <= 2 * GAMES_EACH)
    return bool(row["why"] == MORE_BATTLES or row["games"] <= _LONGEST * GAMES_EACH)


def _worths(fair: float, found: Dependence, names: Sequence[str]) -> dict[str, Any]:
    """The fair price and its interval for each of `names`, or None where there is too little data."""

    def worth(k: int) -> dict[str, Any]:
        middle, times = fair * math.exp(found.shifts[k]), math.exp(Z * math.sqrt(found.covariance[k, k]))
        return {"fair": round(middle, 2), "interval": [*shown((middle / times, middle * times))]}

    return {name: worth(k) if k in found.known() else None for k, name in enumerate(names)}


def _warning(styles: Dependence, countries: Dependence) -> str:
    said = [
        f"{math.exp(found.shifts[ends[0]] - found.shifts[ends[1]]) - 1:.0%} more "
        + words.format(*(names[k] for k in ends))
        for found, names, words in (
            (styles, STYLES, "against {} than against {}"),
            (countries, COUNTRIES, "in {} country than in {}"),
        )
        if (ends := found.extremes())
    ]
    return f"One price fits it badly: it is worth {', and '.join(said)}." if said else ""


def _ranked(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """From the best bargain to the worst."""
    return sorted(rows, key=lambda row: -row["fair"] / row["price"])


def shown(interval: tuple[float, float]) -> tuple[float, float]:
    return round(max(0.0, interval[0]), 2), round(max(0.0, interval[1]), 2)


def audit(runner: BattleRunner, listing: Listing, scale: str, most: float) -> dict[str, Any]:
    experiment = Audit(listing, scale, runner.rules)
    share = 1 - factions.SHARE if experiment.factions else 1.0
    with runner.for_a_share(share):
        experiment.run(runner, most * share)
    rows = _ranked(experiment.rows())
    for profile in listing.profiles.values():
        if "canoe" in profile.trait_names:
            price = round(figure_price(profile, runner.rules), 2)
            rows.append({"name": profile.name, "kind": profile.kind, "price": price} | _AFLOAT)
    found: dict[str, Any] = {"list": listing.name, "scale": scale, "profiles": rows}
    if experiment.factions:
        left = most - int(most * share) if math.isfinite(most) else most
        found["factions"] = factions.faction_scores(runner, listed_offers(listing, runner.rules), left)
    return found
