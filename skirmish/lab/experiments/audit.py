"""A whole list against its prices, by one regression over battles between forces mixed from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from skirmish.army.forces import Recruit
from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.files.errors import BadInput
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.random_forces import (
    Offer,
    any_unit,
    dealt,
    filled,
    rival_budget,
    stages,
    steady,
)
from skirmish.lab.inputs.listing import Listing, opposing_lists
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.statistics.observations import Observations
from skirmish.lab.statistics.regression import Estimates, Numbers, middle_ratio
from skirmish.lab.statistics.verdicts import verdict_on
from skirmish.ruleset import Rules

GAMES_EACH = 300  # for each profile, if no limit is set
_LEAST_EACH = 40  # pairs for each profile, before the audit may call itself settled
_ENOUGH_FOR_A_SCALE = 5  # profiles
_OPEN_WEIGHT = 5.0  # how much more often a profile leads a force while its verdict is open
_SHIPPED = " (shipped)"
_FURTHEST = 8.0  # times our formula's price, up or down, at which a profile is dealt


def usual_scale(listing: Listing) -> str:
    return "list" if len(on_land(listing)) >= _ENOUGH_FOR_A_SCALE else "shipped"


def on_land(listing: Listing) -> list[Profile]:
    """Results go by name, so a name that is shown twice gives way to its key."""
    names = [profile.name for profile in listing.profiles.values()]
    profiles = (
        p if names.count(p.name) == 1 else replace(p, name=key) for key, p in listing.profiles.items()
    )
    return [profile for profile in profiles if "canoe" not in profile.trait_names]


def by_formula(profile: Profile, rules: Rules) -> float:
    return figure_price(replace(profile, points=None), rules.points)


def shipped_offers(profiles: list[Profile], rules: Rules) -> list[Offer]:
    return [Offer(replace(p, name=p.name + _SHIPPED), figure_price(p, rules.points)) for p in profiles]


class Audit:
    """The last column stands for the shipped troops, by their points, where those fix the scale."""

    def __init__(self, listing: Listing, scale: str, rules: Rules) -> None:
        self.profiles, self._scale, self._rules = on_land(listing), scale, rules
        if not self.profiles:
            raise BadInput(f"{listing.path}: it has only canoes, and the lab's battles are on land.")
        if scale == "list" and len(self.profiles) < 3:
            raise BadInput(
                f"{listing.path}: it has too few profiles to be its own scale. Use --scale shipped."
            )
        self.prices = np.array([figure_price(profile, rules.points) for profile in self.profiles])
        self._belief = np.array([*(by_formula(profile, rules) for profile in self.profiles), 1.0])
        self._columns = {profile.name: column for column, profile in enumerate(self.profiles)}
        armies = opposing_lists(rules).values() if scale == "shipped" else ()
        self.others = shipped_offers([profile for army in armies for profile in army], rules)
        self.observations = Observations(len(self._belief), self.ingredients)

    def ingredients(self, unit: Recruit) -> Iterator[tuple[int, float]]:
        column = self._columns.get(unit.profile.name)
        yield (len(self.profiles), unit.points) if column is None else (column, unit.figures)

    def estimates(self, prices: Numbers, only: Any = None) -> Estimates:
        """On the scale of some prices, or of the shipped troops'."""

        def scale(worths: Numbers) -> float:
            return (
                middle_ratio(worths[:-1], prices) if self._scale == "list" else max(1e-3, float(worths[-1]))
            )

        return self.observations.fit(self._belief, 1.5 * self._belief, scale, only)

    def offers(self) -> list[Offer]:
        """At their worth so far, which keeps battles close. The price under test never enters a battle."""
        belief = self._belief[:-1]
        worths = np.clip(self.estimates(belief).worths[:-1], belief / _FURTHEST, belief * _FURTHEST)
        return [
            Offer(replace(profile, points=None), steady(worth))
            for profile, worth in zip(self.profiles, worths.tolist(), strict=True)
        ]

    def rows(self) -> list[dict[str, Any]]:
        estimates, rows = self.estimates(self.prices), []
        for index, (profile, price) in enumerate(zip(self.profiles, self.prices.tolist(), strict=True)):
            fair, (low, high) = (max(0.0, float(estimates.worths[index])), shown(estimates.interval(index)))
            fair = round(fair, 2)
            pairs, unused = self.observations.fielded[profile.name], self.observations.unused(profile)
            verdict, why = verdict_on(price, fair, (low, high), pairs, unused)
            numbers = {"price": round(price, 2), "fair": fair, "interval": [low, high]}
            facts = {"verdict": verdict, "why": why, "games": 2 * pairs, "unused": unused}
            rows.append({"name": profile.name, "kind": profile.kind, **numbers, **facts})
        return rows

    def run(self, runner: BattleRunner, most: float) -> None:
        for stage in stages(most):
            rows = self.rows()
            runner.progress.so_far = (
                {"scale": self._scale, "profiles": _ranked(rows)} if stage.start else None
            )
            # Where a weapon has not been used by now, more battles are not likely to change that.
            is_open = [
                r["verdict"] == "unknown" and not (r["unused"] and r["games"] > 2 * GAMES_EACH) for r in rows
            ]
            if runner.stopped or (not any(is_open) and stage.start >= _LEAST_EACH * len(self.profiles)):
                return
            deal = partial(self._deal, self.offers(), [_OPEN_WEIGHT if open else 1.0 for open in is_open])
            self.observations.gather(
                runner, stage, [dealt(runner.settings.seed, "audit", n, deal) for n in stage]
            )

    def _deal(self, offers: list[Offer], weights: list[float], chance: Random) -> tuple[Force, Force]:
        """A profile that leads one force is kept out of the other, where it would cancel itself."""
        rules, lead = self._rules, chance.choices(offers, weights)[0]
        rest = [offer for offer in offers if offer is not lead]
        second = (
            chance.choices(rest, [w for o, w in zip(offers, weights, strict=True) if o is not lead])
            if rest
            else []
        )

        def force(start: list[Offer], budget: float, barred: list[Offer]) -> Force:
            pool = [offer for offer in offers if offer not in barred and offer not in start]
            mix = start + chance.sample(pool, min(len(pool), 1 if self.others else 2))
            mix += chance.sample(self.others, min(len(self.others), (3 if pool else 4) - len(mix)))
            units = [any_unit(offer, chance, rules) for offer in start]
            return filled(units, partial(chance.choice, mix), budget, chance, rules)

        second = [] if self.others and chance.random() < 0.6 else second
        first = force([lead], random_forces.BUDGET, second)
        return first, force(second, rival_budget(first, chance), [lead])


def _ranked(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """From the best bargain to the worst."""
    return sorted(rows, key=lambda row: -row["fair"] / row["price"])


def shown(interval: tuple[float, float]) -> tuple[float, float]:
    return round(max(0.0, interval[0]), 2), round(max(0.0, interval[1]), 2)


def audit(runner: BattleRunner, listing: Listing, scale: str, most: float) -> dict[str, Any]:
    experiment = Audit(listing, scale, runner.rules)
    experiment.run(runner, most)
    rows = _ranked(experiment.rows())
    for profile in listing.profiles.values():
        if "canoe" in profile.trait_names:
            price = round(figure_price(profile, runner.rules.points), 2)
            numbers = {"price": price, "fair": None, "interval": None, "games": 0, "unused": ["canoe"]}
            why = "The lab's battles are on land."
            rows.append(
                {"name": profile.name, "kind": profile.kind, **numbers, "verdict": "unknown", "why": why}
            )
    return {"list": listing.name, "scale": scale, "profiles": rows}
