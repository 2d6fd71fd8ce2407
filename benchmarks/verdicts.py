"""How often an audit is wrong at any of its stages, in made-up battles whose truth is known."""

import argparse
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any

from benchmarks.precision import EIGHT
from skirmish.army.points import fitted_price
from skirmish.army.profiles import Profile
from skirmish.lab.experiments.audit import Audit, usual_limits
from skirmish.lab.inputs.listing import Listing, read_listing
from skirmish.lab.running.battle_pairs import BattlePair, PairResult, item_key
from skirmish.lab.statistics.verdicts import FAIR_WITHIN
from skirmish.rules.files import standard_rules

# Worth over price. The hardest cases are a price that is exactly right, and one that is only just unfair.
_JUST_OVER = FAIR_WITHIN + 0.001
_RATIOS = (1 + _JUST_OVER, 1, 1 - _JUST_OVER, 1, 1, 1 + _JUST_OVER, 1, 1 - _JUST_OVER)
_STEEPNESS = 2.3  # as in real battles


def _unit_price(profile: Profile, figures: int) -> float:
    return figures * fitted_price(profile, standard_rules(), figures)


class MadeUpRunner:
    """Stands in for a `BattleRunner`. A battle is won by the curve that the lab fits, and has no margin."""

    stopped = False

    def __init__(self, worths: dict[str, float], listing: Listing, seed: int) -> None:
        self.seed, self._worths, self._price = seed, worths, cache(_unit_price)
        self.progress, self.looks = SimpleNamespace(games=0, so_far=None), list[list[dict[str, Any]]]()
        gear = ((p, "weapon", it) for p in listing.profiles.values() for it in p.weapons)
        traits = ((p, "trait", it) for p in listing.profiles.values() for it in p.traits)
        self._used = [item_key(profile.name, kind, it.name) for profile, kind, it in (*gear, *traits)]

    def fight(self, pairs: Sequence[BattlePair]) -> list[tuple[int, PairResult]]:
        self.looks += [self.progress.so_far["profiles"]] if self.progress.so_far else []
        self.progress.games += 2 * len(pairs)
        return list(enumerate(map(self._result, pairs)))

    def _result(self, pair: BattlePair) -> PairResult:
        chance = Random(pair.seed)
        ours, theirs = (
            sum(self._worths[u.name] * self._price(u.profile, u.figures) for u in force)
            for force in pair.forces
        )
        wins = 1 / (1 + (theirs / ours) ** _STEEPNESS)
        one, two, three, four = (float(chance.random() < wins) for _ in range(4))
        nothing, standings = (0.0, 0.0), ((one + three) / 2, (two + four) / 2)
        return PairResult((one, two), (4, 4), nothing, nothing, standings, nothing, (), (), self._used)


def looks_at(seed: int, pairs: int | None = None) -> tuple[list[list[dict[str, Any]]], dict[str, float]]:
    """An audit's rows after each stage, and each profile's true worth over its price."""
    rules, chance = standard_rules(), Random(seed)
    listing = read_listing(EIGHT, rules)
    worths = {profile.name: math.exp(chance.gauss(0, 0.25)) for profile in listing.profiles.values()}
    ratios = dict(zip(worths, chance.sample(_RATIOS, len(_RATIOS)), strict=True))
    priced = {
        key: replace(
            p, points=worths[p.name] * fitted_price(p, rules, listing.figures(key, rules)) / ratios[p.name]
        )
        for key, p in listing.profiles.items()
    }
    runner: Any = MadeUpRunner(worths, listing, seed)
    audit = Audit(replace(listing, profiles=priced), "list", rules)
    audit.run(runner, pairs or usual_limits(listing)[0] // 2)
    return [*runner.looks, audit.rows(audit.estimates(audit.prices), runner.progress.games)], ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=150)
    parser.add_argument("--seed", type=int, default=7000, help="the first")
    options, counts = parser.parse_args(), Counter[str]()
    for seed in range(options.seed, options.seed + options.seeds):
        looks, ratios = looks_at(seed)
        for name, ratio in ratios.items():
            rows = [row for look in looks for row in look if row["name"] == name]
            case, wrong = ("right", {"cheap", "dear"}) if ratio == 1 else ("unfair", {"fair"})
            (low, high), truth = rows[-1]["interval"], ratio * rows[-1]["price"]
            counts.update({case: 1, f"{case} wrong": any(row["verdict"] in wrong for row in rows)})
            counts.update({"last": 1, "covered": low <= truth <= high})
    print(f"Of {counts['right']} right prices, {counts['right wrong']} were ever called cheap or dear.")
    print(f"Of {counts['unfair']} that were just unfair, {counts['unfair wrong']} were ever called fair.")
    print(f"Of {counts['last']} last intervals, {counts['covered']} covered the truth.")


if __name__ == "__main__":
    main()
