"""Each profile against each other, in forces of nothing else, at equal points."""

import math
from itertools import combinations, product
from typing import Any

from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.audit import exchange_rate, on_land
from skirmish.lab.experiments.random_forces import Offer, by_size, cost, sizes, unit_of
from skirmish.lab.inputs.listing import Listing
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import rounded, score_of
from skirmish.rules.ruleset import Rules

MOST_PROFILES = 24
_PAIRS = 20
_MOST_UNITS = 8


def games_for(profiles: int) -> int:
    return 2 * _PAIRS * math.comb(profiles, 2)


def matchups(runner: BattleRunner, listing: Listing) -> list[dict[str, Any]]:
    profiles, seed = on_land(listing), runner.seed
    rate = exchange_rate(profiles, runner.rules)
    offers = _listed_offers(profiles, rate, runner.rules)
    meetings = [_evenly(one, other, runner.rules) for one, other in combinations(offers, 2)]
    fought: list[list[tuple[int, float]]] = [[] for _ in meetings]
    for turn in range(_PAIRS):
        pairs = [
            BattlePair((turn + k) % TABLES, derive(seed, "match-up", turn, k), sides)
            for k, sides in enumerate(meetings)
        ]
        for index, result in runner.fight(pairs):
            fought[index].append((pairs[index].table, result.score))
        if runner.stopped:
            break
    return [
        {
            "profiles": [force[0].name for force in sides],
            "figures": [sum(unit.figures for unit in force) for force in sides],
            "points": [round(cost(force) * rate) for force in sides],
            "games": 2 * len(scores),
            **rounded(*score_of(scores)),
        }
        for sides, scores in zip(meetings, fought, strict=True)
    ]


def _listed_offers(profiles: list[Profile], rate: float, rules: Rules) -> list[Offer]:
    """The list's profiles at the prices that a force pays, converted to the computer's fitted points."""
    return [
        by_size(profile, rules)
        if profile.points is None and rules.points.pay == "fitted" and rate == 1
        else Offer(profile, figure_price(profile, rules) / rate)
        for profile in profiles
    ]


def _evenly(one: Offer, other: Offer, rules: Rules) -> tuple[Force, Force]:
    def forces(offer: Offer) -> list[Force]:
        shapes = product(range(1, _MOST_UNITS + 1), sizes(offer.profile, rules))
        return [(unit_of(offer, figures),) * units for units, figures in shapes]

    def unevenness(sides: tuple[Force, Force]) -> float:
        first, second = map(cost, sides)
        odd_sizes = sum(abs(force[0].figures - 7) for force in sides if force[0].profile.kind != "character")
        off_budget = abs(math.log(first / random_forces.BUDGET))
        return 10 * abs(math.log(first / second)) + off_budget + odd_sizes / 20

    return min(product(forces(one), forces(other)), key=unevenness)
