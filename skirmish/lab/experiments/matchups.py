"""Each profile against each other, in forces of nothing else, at equal points."""

import math
from itertools import combinations, product
from typing import Any

import numpy as np

from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.audit import by_formula
from skirmish.lab.experiments.random_forces import Offer, cost, sizes, unit_of
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.regression import middle_ratio
from skirmish.lab.statistics.score_intervals import rounded, score_of
from skirmish.ruleset import Rules

MOST_PROFILES = 24
_PAIRS = 20
_MOST_UNITS = 8


def games_for(profiles: int) -> int:
    return 2 * _PAIRS * math.comb(profiles, 2)


def exchange_rate(profiles: list[Profile], rules: Rules) -> float:
    """The list's points for one of our formula's, in which the computer reckons."""
    prices = np.array([figure_price(profile, rules.points) for profile in profiles])
    return middle_ratio(prices, np.array([by_formula(profile, rules) for profile in profiles]))


def matchups(runner: BattleRunner, profiles: list[Profile]) -> list[dict[str, Any]]:
    rate, seed = exchange_rate(profiles, runner.rules), runner.settings.seed
    offers = [Offer(profile, figure_price(profile, runner.rules.points) / rate) for profile in profiles]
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


def _evenly(one: Offer, other: Offer, rules: Rules) -> tuple[Force, Force]:
    def forces(offer: Offer) -> list[Force]:
        shapes = product(range(1, _MOST_UNITS + 1), sizes(offer.profile, rules))
        return [(unit_of(offer, figures),) * units for units, figures in shapes]

    def unevenness(sides: tuple[Force, Force]) -> float:
        first, second = map(cost, sides)
        odd_sizes = sum(abs(force[0].figures - 7) for force in sides if force[0].profile.kind != "character")
        return (
            10 * abs(math.log(first / second)) + abs(math.log(first / random_forces.BUDGET)) + odd_sizes / 20
        )

    return min(product(forces(one), forces(other)), key=unevenness)
