"""One profile's fair price: the points of shipped troops that it trades evenly against."""

from functools import partial
from random import Random
from typing import Any

from skirmish.dice.streams import derive
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.audit import Audit, finished_rows, shipped_offers, shown
from skirmish.lab.experiments.random_forces import (
    Offer,
    any_unit,
    cost,
    filled,
    rival_budget,
    seeded_pair,
    stages,
)
from skirmish.lab.inputs.listing import Listing, opposing_lists
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.rules.ruleset import Rules

USUAL_GAMES = 800
LEAST_SHARE = 1 / 3
_MOST_UNITS = 6


def price(runner: BattleRunner, listing: Listing) -> dict[str, Any]:
    """Estimates the fair price of the listing's only profile."""
    rules, seed = runner.rules, runner.seed
    audit = Audit(listing, "shipped", rules)
    armies = {name: shipped_offers(army, rules) for name, army in opposing_lists(rules).items()}

    def army_for(number: int) -> str:
        return list(armies)[derive(seed, "army", number) % len(armies)]

    for stage in stages(runner, runner.plan(USUAL_GAMES)):
        (offer,) = audit.offers(audit.in_battle_points())
        pairs = [
            seeded_pair(seed, "price", n, partial(deal, offer, armies[army_for(n)], rules)) for n in stage
        ]
        audit.observations.gather(runner, stage, pairs)
    against = {}
    for name in armies:
        found = audit.estimates(audit.prices, lambda number, name=name: army_for(number) == name)
        fair = round(max(0.0, float(found.worths[0])), 2)
        against[name] = {"fair": fair, "interval": shown(found.interval(0))}
    (row,), _ = finished_rows(audit, audit.estimates(audit.prices), runner.progress.games)
    return row | {"against": against}


def deal(offer: Offer, army: list[Offer], rules: Rules, chance: Random) -> tuple[Force, Force]:
    """Two forces. The tested profile's allies come from the opposing list, so only it tips the balance."""
    share = chance.uniform(LEAST_SHARE, 2 * LEAST_SHARE)
    units = [any_unit(offer, chance, rules)]
    while cost(units) < share * random_forces.BUDGET * 0.8 and len(units) < _MOST_UNITS:
        units.append(any_unit(offer, chance, rules))
    pick = partial(chance.choice, army)
    first = filled(units, pick, cost(units) / share, chance, rules)
    while cost(units) < LEAST_SHARE * cost(first):
        first = first[:-1]
    return first, filled([], pick, rival_budget(first, chance), chance, rules)
