"""What a die, an AP, a weapon or a trait is worth, from battles between made-up profiles."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from skirmish.army.forces import Recruit
from skirmish.army.lists import Catalogue
from skirmish.army.profiles import Kind, Profile, Trait, Weapon, vitality
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.random_forces import Offer, filled, rival_budget, seeded_pair, stages
from skirmish.lab.inputs.listing import with_hands
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES, table_type
from skirmish.lab.statistics.observations import Observations
from skirmish.lab.statistics.regression import Estimates, Numbers
from skirmish.rules.ruleset import Rules

USUAL_GAMES = 8000
SORTS = ("character", "group")
COUNTRIES = ("all", "open", "close")
CONTROL = Trait("nothing-at-all", about="Does nothing, so the lab should find it worth nothing.")
_DICE = {"s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve", "ap": "AP"}
# Close to the shipped lists' ranges. Each die is worth more than the last, so wider ranges fit badly.
_RANGES = {
    "character": {"ap": (7, 11), "s": (3, 5), "ag": (3, 5), "m": (2, 5), "rs": (2, 5)},
    "group": {"ap": (6, 10), "s": (2, 4), "ag": (2, 4), "m": (1, 4), "rs": (2, 5)},
}
_BARE_HANDED = 0.12
_MOST_TRAITS = 3
_SPREAD = 15.0  # prior uncertainty, in points, of each worth around its price
_LEAST = 8.0  # the lowest price of a profile, in points
_LEAST_PAIRS_EACH = 4  # pairs per estimated worth, before forces are priced by the estimates


class _AttributeStudy:
    def __init__(self, weapons: list[Weapon], traits: list[Trait], rules: Rules) -> None:
        self.weapons, self.traits, self.rules, points = weapons, traits, rules, rules.points
        dice = (points.strength, points.agility, points.mind, points.resolve, points.ap)
        self.items = {
            ("base", "base"): 0,
            ("kind", "irregular"): -points.irregular_discount,
            **{("attribute", key): price for key, price in zip(_DICE, dice, strict=True)},
            **{("weapon", weapon.name): weapon.points for weapon in weapons},
            **{("trait", trait.name): trait.points for trait in traits},
        }
        self.columns = {item: column for column, item in enumerate(self.items)}
        self.belief = np.array(list(self.items.values()) * len(SORTS), np.float64)
        self.observations = Observations(len(self.belief), self._ingredients)

    def _parts(self, profile: Profile) -> Iterator[tuple[int, float]]:
        first = 0 if profile.kind == "character" else len(self.items)
        yield first + self.columns["base", "base"], 1
        if profile.kind == "irregular":
            yield first + self.columns["kind", "irregular"], 1
        for key in _DICE:
            free = self.rules.points.free_ap if key == "ap" else 0
            yield first + self.columns["attribute", key], getattr(profile, key) - free
        weapons = [("weapon", weapon.name) for weapon in profile.weapons]
        for item in weapons + [("trait", trait.name) for trait in profile.traits]:
            if item in self.columns:
                yield first + self.columns[item], 1

    def _each(self, profile: Profile) -> float:
        return 1 if profile.kind == "character" else 1 / self.rules.points.group_divisor

    def _ingredients(self, unit: Recruit) -> Iterator[tuple[int, float]]:
        each = self._each(unit.profile)
        return ((column, amount * unit.figures * each) for column, amount in self._parts(unit.profile))

    def estimates(self, country: str = "all") -> Estimates:
        """Fitted worths, scaled so that the total fielded equals its price under the Colonial rules."""
        amounts = self.observations.amounts()
        fielded = amounts.sum(axis=(0, 1)) if len(amounts) else np.ones(len(self.belief))

        def scale(worths: Numbers) -> float:
            return max(1e-3, float(fielded @ worths / max(1e-9, fielded @ self.belief)))

        only = None if country == "all" else (lambda number: table_type(number % TABLES).country == country)
        return self.observations.fit(self.belief, _SPREAD + np.abs(self.belief), scale, only)

    def _made_up(self, worths: list[float], chance: Random) -> Offer:
        sort, rules = chance.choice(SORTS), self.rules
        kind: Kind = "character" if sort == "character" else chance.choice(("regular", "irregular"))
        ap, s, ag, m, rs = (chance.randint(*span) for span in _RANGES[sort].values())
        weapons = (chance.choice(self.weapons),) if self.weapons and chance.random() > _BARE_HANDED else ()
        traits = tuple(chance.sample(self.traits, min(len(self.traits), chance.randint(0, _MOST_TRAITS))))
        vit = vitality(s, rs, rules.vitality) if kind == "character" else 0
        profile = Profile("Made up", kind, ap, s, ag, m, rs, vit, rules.bases.width, weapons, traits)
        worth = max(_LEAST, sum(worths[column] * amount for column, amount in self._parts(profile)))
        return Offer(with_hands(profile, rules), worth * self._each(profile))

    def deal(self, worths: list[float], chance: Random) -> tuple[Force, Force]:
        def force(budget: float) -> Force:
            mix = [self._made_up(worths, chance) for _ in range(2)]  # few, so each has more effect
            return filled([], partial(chance.choice, mix), budget, chance, self.rules)

        first = force(random_forces.BUDGET)
        return first, force(rival_budget(first, chance))


def attributes(
    runner: BattleRunner, catalogue: Catalogue, weapons: list[str], traits: list[str]
) -> dict[str, Any]:
    tried = [*(catalogue.trait(name, runner.rules) for name in traits), CONTROL]
    study = _AttributeStudy([catalogue.weapon(name) for name in weapons], tried, runner.rules)
    for stage in stages(runner, runner.plan(USUAL_GAMES)):
        is_early = stage.start < _LEAST_PAIRS_EACH * len(study.belief)
        worths = study.belief if is_early else study.estimates().worths
        deal = partial(study.deal, [round(worth, 1) for worth in worths.tolist()])
        study.observations.gather(
            runner, stage, [seeded_pair(runner.seed, "attributes", n, deal) for n in stage]
        )
    found = {country: study.estimates(country) for country in COUNTRIES}
    used, rows = {tuple(key.split("\t")[:2]) for key in study.observations.used}, []
    for (kind, name), column in study.columns.items():
        row: dict[str, Any] = {"name": _DICE[name] if kind == "attribute" else name, "kind": kind}
        row["price"] = study.items[kind, name]
        row["used"] = kind not in ("weapon", "trait") or (kind, name) in used
        for number, sort in enumerate(SORTS):
            index = column + number * len(study.items)
            applies = (kind, sort) != ("kind", "character")
            row[sort] = {country: _worth(found[country], index) for country in COUNTRIES} if applies else None
        rows.append(row)
    return {"items": rows}


def _worth(estimates: Estimates, index: int) -> dict[str, Any]:
    interval = [round(end, 2) for end in estimates.interval(index)]
    return {"worth": round(float(estimates.worths[index]), 2), "interval": interval}
