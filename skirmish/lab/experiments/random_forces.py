"""Random forces, and the stages in which an experiment plays them."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from skirmish.army.forces import Recruit
from skirmish.army.points import fitted_price
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.rules.ruleset import Rules

BUDGET = 230.0  # points: three or four units, so that each weighs on the result, and battles are quick
_TILT = 0.22  # spread of the log ratio of two budgets; unequal budgets show what a point buys
_SMALLEST_GROUP = 4
_MOST_UNITS = 8
_FIRST_STAGE = 2 * TABLES


class Offer(NamedTuple):
    profile: Profile
    price: float  # the current estimate for one figure
    size_factors: tuple[float, ...] = ()  # worth of a unit of 1, 2… in figures; empty if that equals its size

    def in_figures(self, figures: int) -> float:
        return self.size_factors[figures - 1] if self.size_factors else figures


def by_size(profile: Profile, rules: Rules, figures: int = 0) -> Offer:
    """An offer at the fitted price per figure in a unit of `figures`, adjusted for other unit sizes."""
    price = fitted_price(profile, rules, figures)
    counts = range(1, sizes(profile, rules).stop)
    return Offer(
        profile, price, tuple(three_figures(n * fitted_price(profile, rules, n) / price) for n in counts)
    )


def unit_of(offer: Offer, figures: int) -> Recruit:
    points = max(1, round(offer.in_figures(figures) * offer.price))
    return Recruit("", offer.profile.name, offer.profile, figures, points)


def cost(force: Sequence[Recruit]) -> int:
    return sum(unit.points for unit in force)


def sizes(profile: Profile, rules: Rules) -> range:
    largest = 1 if profile.kind == "character" else rules.groups.largest
    return range(min(_SMALLEST_GROUP, largest), largest + 1)


def any_unit(offer: Offer, chance: Random, rules: Rules) -> Recruit:
    return unit_of(offer, chance.choice(sizes(offer.profile, rules)))


def filled(
    start: Sequence[Recruit], offer: Callable[[], Offer], budget: float, chance: Random, rules: Rules
) -> Force:
    """`start`, with units added until its cost is as close to the budget as it will come."""
    force, refused = list(start), 0
    while len(force) < _MOST_UNITS and refused < 4:
        offered, left = offer(), budget - cost(force)
        allowed = sizes(offered.profile, rules)
        nearest = min(allowed, key=lambda size: abs(offered.in_figures(size) * offered.price - left))
        figures = min(chance.choice(allowed), nearest)
        if not force or offered.in_figures(figures) * offered.price <= left + min(left, 0.1 * budget):
            force.append(unit_of(offered, figures))
        else:
            refused += 1
    return tuple(force)


def rival_budget(force: Force, chance: Random) -> float:
    return cost(force) * math.exp(chance.uniform(-_TILT, _TILT))


def stages(runner: BattleRunner, most: float) -> Iterator[range]:
    """Each stage's pair numbers, until the run stops. Sizes are fixed, so the workers change no result."""
    done = 0
    while done + 1 <= most and not (done and runner.stopped):
        end = int(min(most, done + TABLES * max(_FIRST_STAGE // TABLES, done // (2 * TABLES))))
        yield range(done, end)
        done = end


def seeded_pair(
    seed: int, purpose: str, number: int, deal: Callable[[Random], tuple[Force, Force]]
) -> BattlePair:
    forces = deal(Random(derive(seed, purpose, "forces", number)))
    return BattlePair(number % TABLES, derive(seed, purpose, number), forces)


def three_figures(price: float) -> float:
    """Rounds to three significant figures, since the last digits of a fit differ between computers."""
    return float(f"{price:.3g}")
