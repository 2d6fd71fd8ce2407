"""The exact odds of a roll or an attack, from the very pools that would be rolled."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from skirmish.battle.position import Position
from skirmish.battle.rules.attacks import diving
from skirmish.battle.rules.pools import (
    damage_pool,
    damage_test,
    hit_test,
    most_wounds,
    most_wounds_a_roll,
    rolls_to_hit,
    with_margin,
)
from skirmish.battle.state import Plan, Test
from skirmish.battle.strikes import Strike
from skirmish.dice.odds import Chances, odds_under
from skirmish.dice.pools import Pool
from skirmish.ruleset import AttackRules, DiceRules


@dataclass(frozen=True)
class Forecast:
    test: Test
    success: float
    damage: Test | None = None  # for the narrowest hit
    wounds: Chances | None = None  # the chance of each number of Vit or figures lost
    rolls: int = 1  # to hit; `success` is then the chance that any does

    @property
    def expected_wounds(self) -> float:
        return 0.0 if self.wounds is None else float(sum(k * p for k, p in enumerate(self.wounds.tolist())))


def chance(position: Position, test: Test) -> float:
    odds = odds_under(position.rules.dice)
    if test.against is None:
        return odds.check(test.pool.dice, test.needs)
    return odds.opposed(test.pool.dice, test.against.dice)


def forecast_strike(position: Position, strike: Strike, dives: bool = False) -> Forecast:
    """`dives` is the choice of a target that has one."""
    choice = diving(position, strike)
    if choice == "always" or (choice == "may" and dives):
        strike = replace(strike, dived=True)
    hit, narrowest = hit_test(position, strike), damage_test(position, strike, 0)
    assert hit.against is not None and narrowest.against is not None
    damage = _by_margin(
        damage_pool(position, strike), hit.pool.dice, position.rules.attack, position.rules.dice
    )
    wounds = odds_under(position.rules.dice).wounds(
        hit.pool.dice, hit.against.dice, damage, narrowest.against.dice, most_wounds_a_roll(position, strike)
    )
    rolls, most, each = rolls_to_hit(position, strike), most_wounds(position, strike), wounds
    for _ in range(rolls - 1):
        together = np.convolve(wounds, each)
        wounds = together if len(together) <= most + 1 else np.append(together[:most], together[most:].sum())
    success = chance(position, hit)
    return Forecast(hit, success if rolls == 1 else 1 - (1 - success) ** rolls, narrowest, wounds, rolls)


def forecast(position: Position, plan: Plan, dives: bool = False) -> Forecast | None:
    if plan.strike and plan.then:
        return forecast_strike(plan.then, plan.strike, dives)
    return Forecast(plan.test, chance(position, plan.test)) if plan.test else None


@lru_cache(maxsize=2048)
def _by_margin(damage: Pool, to_hit: int, attack: AttackRules, dice: DiceRules) -> tuple[int, ...]:
    return tuple(with_margin(damage, margin, attack, dice).dice for margin in range(1, 2 * to_hit + 1))
