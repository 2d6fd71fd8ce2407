"""One profile's fair price: the points of shipped troops that it trades evenly against."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab import mixing
from skirmish.lab.audit import Audit, shipped_offers, shown
from skirmish.lab.bench import Bench
from skirmish.lab.bouts import Force
from skirmish.lab.listing import Listing, opposing_lists
from skirmish.lab.mixing import Offer
from skirmish.ruleset import Rules

USUAL_GAMES = 800
LEAST_SHARE = 1 / 3
_MOST_UNITS = 6


def price(bench: Bench, listing: Listing, profile: Profile) -> dict[str, Any]:
    rules, seed = bench.rules, bench.settings.seed
    audit = Audit(replace(listing, profiles={profile.name: profile}), "shipped", rules)
    armies = {name: shipped_offers(army, rules) for name, army in opposing_lists(rules).items()}

    def army_for(number: int) -> str:
        return list(armies)[derive(seed, "army", number) % len(armies)]

    for stage in mixing.stages(bench.plan(USUAL_GAMES)):
        (offer,) = audit.offers()
        bouts = [
            mixing.dealt(seed, "price", n, partial(deal, offer, armies[army_for(n)], rules)) for n in stage
        ]
        audit.evidence.gather(bench, stage, bouts)
        if bench.stopped:
            break
    against = {}
    for name in armies:
        found = audit.estimates(audit.prices, lambda number, name=name: army_for(number) == name)
        against[name] = {
            "fair": round(max(0.0, float(found.worths[0])), 2),
            "interval": shown(found.interval(0)),
        }
    return {**audit.rows()[0], "against": against}


def deal(offer: Offer, army: list[Offer], rules: Rules, chance: Random) -> tuple[Force, Force]:
    """Its companions come from the list that it faces, so that it alone tips the balance."""
    share, units = chance.uniform(LEAST_SHARE, 2 * LEAST_SHARE), [mixing.any_unit(offer, chance, rules)]
    while mixing.cost(units) < share * mixing.BUDGET * 0.8 and len(units) < _MOST_UNITS:
        units.append(mixing.any_unit(offer, chance, rules))
    pick = partial(chance.choice, army)
    first = mixing.filled(units, pick, mixing.cost(units) / share, chance, rules)
    while mixing.cost(units) < LEAST_SHARE * mixing.cost(first):
        first = first[:-1]
    return first, mixing.filled([], pick, mixing.rival_budget(first, chance), chance, rules)
