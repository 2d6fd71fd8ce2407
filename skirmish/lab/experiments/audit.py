"""A whole list against its prices, by one regression over battles between forces drawn from it.

No battle depends on a price under test, and nor does when to stop, so a list with new prices keeps them all.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from skirmish.army.forces import Recruit
from skirmish.army.points import figure_price, fitted_price
from skirmish.army.profiles import Profile
from skirmish.files.errors import BadInput
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.advice import advice_for, tried_changes
from skirmish.lab.experiments.finished_list import (
    WholePrices,
    confirmation,
    faction_scores,
    is_measured,
    whole_prices,
)
from skirmish.lab.experiments.meetings import Dealer, meetings_of
from skirmish.lab.experiments.random_forces import Offer, by_size, stages
from skirmish.lab.experiments.rivals import Rivals
from skirmish.lab.inputs.listing import Listing, opposing_lists
from skirmish.lab.running.battle_pairs import Fought
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import table_type
from skirmish.lab.statistics.dependence import COUNTRIES, STYLES, Dependence
from skirmish.lab.statistics.observations import Observations
from skirmish.lab.statistics.regression import Estimates, Numbers, Z, middle_ratio
from skirmish.lab.statistics.verdicts import SETTLED, WATCHED_Z, verdict_on, watched_interval
from skirmish.rules.ruleset import Rules

_GAMES_EACH, _MINUTES_EACH = 750, 0.58  # for each profile, if no limit is set
_ENOUGH_FOR_A_SCALE = 5  # profiles needed for a list to be its own scale by default
_CONFIRMING = 7  # one pair in so many is kept out of the fit, to try the finished list
_ROUGH_UNTIL = 50  # pairs for each profile. Forces dealt at earlier worths often prove too uneven to try it
_FEWEST_CONFIRMING = 25  # pairs for each profile, counting a short list as five
_SHIPPED = " (shipped)"
_FURTHEST = 8.0  # a profile's price in battles stays within this factor of the first guess
_DEAREST = 500  # the first guess for a unit, at most. Beyond its range the formula errs very high
_AFLOAT: dict[str, Any] = {  # the row of a canoe
    **dict.fromkeys(("fair", "interval", "interval_here", "interval_elsewhere")),
    **dict.fromkeys(("by_enemy", "by_country", "advice", "deeds")),
    **{"games": 0, "unused": ["canoe"], "warning": "", "verdict": "unknown", "beats": [], "loses_to": []},
    "why": "The lab's battles are on land.",
}


def usual_scale(listing: Listing) -> str:
    return "list" if len(on_land(listing)) >= _ENOUGH_FOR_A_SCALE else "shipped"


def usual_limits(listing: Listing) -> tuple[int, float]:
    """The games and minutes. Eight profiles are done within five minutes."""
    count = len(on_land(listing))
    return _GAMES_EACH * max(3, count), _MINUTES_EACH * max(8, count)


def on_land(listing: Listing) -> list[Profile]:
    """The profiles other than canoes. Results go by name, so duplicate names are replaced by keys."""
    names = [profile.name for profile in listing.profiles.values()]
    profiles = (
        p if names.count(p.name) == 1 else replace(p, name=key) for key, p in listing.profiles.items()
    )
    return [profile for profile in profiles if "canoe" not in profile.trait_names]


def shipped_offers(profiles: list[Profile], rules: Rules) -> list[Offer]:
    return [by_size(replace(profile, name=profile.name + _SHIPPED), rules) for profile in profiles]


def exchange_rate(profiles: list[Profile], rules: Rules) -> float:
    """How many of the list's points equal one fitted point."""
    prices, fitted = (np.array([price(p, rules) for p in profiles]) for price in (figure_price, fitted_price))
    return middle_ratio(prices, fitted)


def _first_offer(profile: Profile, figures: int, rules: Rules) -> Offer:
    """At its fitted price, with every price of the user's taken out."""
    weapons = tuple(replace(weapon, points=0) for weapon in profile.weapons)
    traits = tuple(replace(trait, points=0) for trait in profile.traits)
    offer = by_size(
        replace(profile, points=None, adjustment=0, weapons=weapons, traits=traits), rules, figures
    )
    return offer._replace(price=min(offer.price, _DEAREST / figures))


class Audit:
    """The regression has a column per profile, and a last one for shipped troops, which can fix the scale."""

    def __init__(self, listing: Listing, scale: str, rules: Rules) -> None:
        self.profiles, self.scale, self._rules = on_land(listing), scale, rules
        if not self.profiles:
            raise BadInput(f"{listing.path}: it has only canoes, and the lab's battles are on land.")
        if scale == "list" and len(self.profiles) < 3:
            raise BadInput(
                f"{listing.path}: it has too few profiles to be its own scale. Use --scale shipped."
            )
        landed = [key for key, profile in listing.profiles.items() if "canoe" not in profile.trait_names]
        self.sizes = [listing.figures(key, rules) for key in landed]
        units = list(zip(self.profiles, self.sizes, strict=True))
        self.prices = np.array([figure_price(profile, rules, size) for profile, size in units])
        self._offers = [_first_offer(profile, size, rules) for profile, size in units]
        self._belief = np.array([*(offer.price for offer in self._offers), 1.0])
        self._columns = {profile.name: column for column, profile in enumerate(self.profiles)}
        armies = opposing_lists(rules).values() if scale == "shipped" else ()
        self.armies = [shipped_offers(army, rules) for army in armies]
        self.observations = Observations(len(self._belief), self.ingredients)
        self.kept_back: list[Fought] = []  # mixed forces, whose results the fit never sees

    def ingredients(self, unit: Recruit) -> Iterator[tuple[int, float]]:
        if (column := self._columns.get(unit.profile.name)) is None:
            yield len(self.profiles), unit.points
        else:
            yield column, self._offers[column].in_figures(unit.figures)

    def estimates(self, prices: Numbers, only: Any = None) -> Estimates:
        """Fitted worths, scaled to `prices` if the scale is "list", and otherwise to the shipped troops."""

        def scale(worths: Numbers) -> float:
            is_own = self.scale == "list"
            return middle_ratio(worths[:-1], prices) if is_own else max(1e-3, float(worths[-1]))

        return self.observations.fit(self._belief, self._belief, scale, only)

    def in_battle_points(self) -> Estimates:
        return self.estimates(self._belief[:-1])

    def offers(self, found: Estimates) -> list[Offer]:
        """The profiles at their worths `in_battle_points`, which keeps battles close."""
        belief = self._belief[:-1]
        worths = np.clip(found.worths[:-1], belief / _FURTHEST, belief * _FURTHEST)
        return [
            offer._replace(price=random_forces.three_figures(worth))
            for offer, worth in zip(self._offers, worths.tolist(), strict=True)
        ]

    def rows(self, found: Estimates, games: int) -> list[dict[str, Any]]:
        """In the list's order. `found` is on the scale of its prices, after so many `games`."""
        styles, countries, rows = self.observations.by_style(found), self.observations.by_country(found), []
        for k, (profile, price) in enumerate(zip(self.profiles, self.prices.tolist(), strict=True)):
            fair, error = round(max(0.0, float(found.worths[k])), 2), float(found.errors[k])
            wider = math.hypot(error, fair * math.sqrt(styles[k].between_lists()))
            interval, elsewhere = (shown(watched_interval(fair, each)) for each in (error, wider))
            pairs, unused = self.observations.fielded[profile.name], self.observations.unused(profile)
            verdict, why = verdict_on(price, fair, interval, pairs, unused, games)
            wrong = verdict in ("cheap", "dear")
            rows.append(
                {"name": profile.name, "kind": profile.kind, "figures": self.sizes[k]}
                | {"price": round(price, 2), "fair": fair, "interval": [*interval]}
                | {
                    "interval_here": [*interval],
                    "interval_elsewhere": [*elsewhere],
                }
                | {"verdict": verdict, "why": why, "games": 2 * pairs, "unused": unused}
                | {"by_enemy": _worths(fair, styles[k], STYLES)}
                | {"by_country": _worths(fair, countries[k], COUNTRIES)}
                | {"warning": _warning(styles[k], countries[k])}
                | {"advice": advice_for(profile, self.sizes[k], fair, self._rules) if wrong else None}
            )
        return rows

    def run(self, runner: BattleRunner, most: float) -> None:
        meetings, dealt = meetings_of(self.profiles, bool(self.armies), runner.seed), [0, 0]
        for stage in stages(runner, most):
            found = self.in_battle_points()
            if stage.start:
                rows = self.rows(self.estimates(self.prices), runner.progress.games)
                runner.progress.so_far = {"scale": self.scale, "profiles": _ranked(rows)}
            is_settled = all(WATCHED_Z * found.errors[:-1] <= SETTLED * found.worths[:-1])
            if runner.stopped or not (mixed := self._which_are_mixed(stage, is_settled)):
                return
            dealer, pairs = Dealer(self.offers(found), self.sizes, self.armies, self._rules), []
            for is_mixed in mixed:
                pairs.append(dealer.pair(meetings, runner.seed, dealt[is_mixed], is_mixed))
                dealt[is_mixed] += 1
            for index, result in runner.fight(pairs):
                if mixed[index]:
                    self.kept_back.append(Fought(pairs[index], result))
                else:
                    leads = (self._columns.get(force[0].name) for force in pairs[index].forces)
                    stratum = (*leads, table_type(pairs[index].table).kind)
                    self.observations.add(stage[index], pairs[index], result, stratum)

    def _which_are_mixed(self, stage: range, is_settled: bool) -> list[bool]:
        """For each pair of the stage that is to be fought. Settled prices need only to be confirmed."""
        count = len(self.profiles)
        if is_settled:
            return [True] * min(len(stage), _FEWEST_CONFIRMING * max(5, count) - len(self.kept_back))
        return [number >= _ROUGH_UNTIL * count and number % _CONFIRMING == 0 for number in stage]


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


def finished_rows(
    experiment: Audit, found: Estimates, games: int
) -> tuple[list[dict[str, Any]], WholePrices]:
    """The rows with their new prices and their rivals."""
    rows, rivals = experiment.rows(found, games), Rivals(experiment.observations, found, experiment.profiles)
    whole = whole_prices(rows, free_scale=experiment.scale == "list")
    for row, price in zip(rows, whole.prices, strict=True):
        row |= {"new_price": price, "new_unit_price": price * row["figures"], **rivals.of(row["name"])}
        if row["advice"]:
            row["advice"]["price"] = price
    return rows, whole


def audit(runner: BattleRunner, listing: Listing, scale: str, most: float, changes: bool) -> dict[str, Any]:
    """If `most` is 0, it goes by the battles that earlier runs have kept."""
    experiment, rules = Audit(listing, scale, runner.rules), runner.rules
    with runner.for_a_share(0.6 if changes else 1.0) if most else runner.only_kept():
        experiment.run(runner, most or math.inf)
    estimates = experiment.estimates(experiment.prices)
    rows, whole = finished_rows(experiment, estimates, runner.progress.games)
    found: dict[str, Any] = {"list": listing.name, "scale": scale, "profiles": _ranked(rows)}
    found["finished"] = {"times": whole.times, "stretch": whole.stretch}
    found["finished"]["unmeasured"] = [row["name"] for row in rows if not is_measured(row)]
    found["finished"] |= confirmation(experiment.kept_back, rows, experiment.profiles)
    if scores := faction_scores(experiment.profiles, rows, estimates):
        found["factions"] = scores
    if changes:
        offers = experiment.offers(experiment.in_battle_points())
        tried_changes(runner, experiment.profiles, rows, offers, experiment.armies)
    for profile in listing.profiles.values():
        if "canoe" in profile.trait_names:
            price = round(figure_price(profile, rules), 2)
            new = dict.fromkeys(("new_price", "new_unit_price"), max(1, round(price * whole.times)))
            row = {"name": profile.name, "kind": profile.kind, "figures": 1, "price": price}
            found["profiles"].append(row | new | _AFLOAT)
    return found
