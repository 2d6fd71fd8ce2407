"""The exact odds of a roll or an attack, from the very pools that would be rolled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from skirmish.arithmetic import exp, log, power
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, Test
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.odds.facts import StrikeFacts, facts_of_strike
from skirmish.battle.rules import pools
from skirmish.battle.rules.attacks import damage_test, hit_test, most_wounds
from skirmish.dice.odds import Chances, Odds, added, odds_under
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import AttackRules, DiceRules


@dataclass(frozen=True)
class Forecast:
    test: Test
    success: float
    damage: Test | None = None  # for the narrowest hit
    wounds: Chances | None = None  # the chance of each number of Vit or figures lost
    rolls: int = 1  # the number of rolls to hit; `success` is the chance that any hits

    @property
    def each(self) -> float:
        """The chance of each roll to hit."""
        return 1 - exp(log(1 - self.success) / self.rolls) if self.success < 1 else 1.0

    @property
    def expected_wounds(self) -> float:
        return 0.0 if self.wounds is None else float((self.wounds * np.arange(len(self.wounds))).sum())


def chance(position: Position, test: Test) -> float:
    odds = odds_under(position.rules.dice)
    if test.against is None:
        return odds.check(test.pool.dice, test.needs)
    return odds.opposed(test.pool.dice, test.against.dice)


def forecast_strike(position: Position, strike: Strike, dives: bool = False) -> Forecast:
    """`dives` says whether the target dives, if it has the choice."""
    facts = after_diving(facts_of_strike(position, strike), dives)
    strike, rolls = replace(strike, dived=facts.dived), pools.rolls_to_hit(facts)
    hit, wounds = hit_test(position, strike), wound_odds(facts, most_wounds(position, strike))
    success = chance(position, hit)
    return Forecast(
        hit,
        success if rolls == 1 else 1 - power(1 - success, rolls),
        damage_test(position, strike, 0),
        wounds,
        rolls,
    )


def after_diving(strike: StrikeFacts, dives: bool = False) -> StrikeFacts:
    choice = pools.diving(strike)
    return strike._replace(dived=True) if choice == "always" or (choice == "may" and dives) else strike


def wound_odds(strike: StrikeFacts, limit: int) -> Chances:
    """The chance of each number of Vit or figures lost."""
    return wound_odds_for([pools.with_same_pools(strike)], strike, limit)[0]


def wound_odds_for(cases: Iterable[StrikeFacts], strike: StrikeFacts, limit: int) -> list[Chances]:
    """`wound_odds` for a strike, with the pools of each of some cases in place of its own."""
    each, rolls = pools.wound_limit_a_roll(strike, limit), pools.rolls_to_hit(strike)
    return [_wounds(*_dice(case), each, rolls, limit) for case in cases]


def wound_odds_of_one_roll(strike: StrikeFacts, limit: int) -> Chances:
    """`wound_odds` for one of the figures of a volley."""
    each = pools.wound_limit_a_roll(strike, limit)
    return _wounds(*_dice(pools.with_same_pools(strike)), each, 1, limit)


@lru_cache(maxsize=8192)
def _dice(strike: StrikeFacts) -> tuple[Odds, tuple[int, int, tuple[int, ...], int]]:
    rules, (pool, against), (damage, soak) = (
        strike.attacker.rules,
        pools.hit_pools(strike),
        pools.damage_pools(strike),
    )
    by_margin = _by_margin(damage, pool.dice, rules.attack, rules.dice)
    return odds_under(rules.dice), (pool.dice, against.dice, by_margin, soak.dice)


@lru_cache(maxsize=16384)  # far fewer sets of dice are thrown than there are sets of facts
def _wounds(
    odds: Odds, dice: tuple[int, int, tuple[int, ...], int], most: int, rolls: int, limit: int
) -> Chances:
    wounds = each = odds.wounds(*dice, most)
    for _ in range(rolls - 1):
        together = added(wounds, each)
        wounds = (
            together if len(together) <= limit + 1 else np.append(together[:limit], together[limit:].sum())
        )
    return wounds


def forecast(position: Position, plan: Plan, dives: bool = False) -> Forecast | None:
    if plan.strike and plan.then:
        return forecast_strike(plan.then, plan.strike, dives)
    return Forecast(plan.test, chance(position, plan.test)) if plan.test else None


@lru_cache(maxsize=2048)
def _by_margin(damage: Pool, to_hit: int, attack: AttackRules, dice: DiceRules) -> tuple[int, ...]:
    return tuple(pools.with_margin(damage, margin, attack, dice).dice for margin in range(1, 2 * to_hit + 1))
