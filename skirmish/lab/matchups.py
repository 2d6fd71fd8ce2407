"""Each profile against each other, in forces of nothing else, at equal points."""

import math
from itertools import combinations, product
from typing import Any

import numpy as np

from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab import mixing
from skirmish.lab.arenas import TABLES
from skirmish.lab.audit import by_formula
from skirmish.lab.bench import Bench
from skirmish.lab.bouts import Bout, Force
from skirmish.lab.fitting import middle_ratio
from skirmish.lab.mixing import Offer
from skirmish.lab.scores import rounded, score_of
from skirmish.ruleset import Rules

MOST_PROFILES = 24
_BOUTS = 20
_MOST_UNITS = 8


def games_for(profiles: int) -> int:
    return 2 * _BOUTS * math.comb(profiles, 2)


def exchange_rate(profiles: list[Profile], rules: Rules) -> float:
    """The list's points for one of our formula's, in which the computer reckons."""
    prices = np.array([figure_price(profile, rules.points) for profile in profiles])
    return middle_ratio(prices, np.array([by_formula(profile, rules) for profile in profiles]))


def matchups(bench: Bench, profiles: list[Profile]) -> list[dict[str, Any]]:
    rate, seed = exchange_rate(profiles, bench.rules), bench.settings.seed
    offers = [Offer(profile, figure_price(profile, bench.rules.points) / rate) for profile in profiles]
    pairs = [_evenly(one, other, bench.rules) for one, other in combinations(offers, 2)]
    fought: list[list[tuple[int, float]]] = [[] for _ in pairs]
    for turn in range(_BOUTS):
        bouts = [
            Bout((turn + k) % TABLES, derive(seed, "match-up", turn, k), pair) for k, pair in enumerate(pairs)
        ]
        for index, result in bench.fight(bouts):
            fought[index].append((bouts[index].table, result.score))
        if bench.stopped:
            break
    return [
        {
            "profiles": [force[0].name for force in pair],
            "figures": [sum(unit.figures for unit in force) for force in pair],
            "points": [round(mixing.cost(force) * rate) for force in pair],
            "games": 2 * len(scores),
            **rounded(*score_of(scores)),
        }
        for pair, scores in zip(pairs, fought, strict=True)
    ]


def _evenly(one: Offer, other: Offer, rules: Rules) -> tuple[Force, Force]:
    def forces(offer: Offer) -> list[Force]:
        shapes = product(range(1, _MOST_UNITS + 1), mixing.sizes(offer.profile, rules))
        return [(mixing.unit_of(offer, figures),) * units for units, figures in shapes]

    def unevenness(pair: tuple[Force, Force]) -> float:
        first, second = map(mixing.cost, pair)
        odd_sizes = sum(abs(force[0].figures - 7) for force in pair if force[0].profile.kind != "character")
        return 10 * abs(math.log(first / second)) + abs(math.log(first / mixing.BUDGET)) + odd_sizes / 20

    return min(product(forces(one), forces(other)), key=unevenness)
