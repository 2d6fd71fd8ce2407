"""Whether a re-roll is worth its Luck. The window uses this too, to decide when to offer one."""

import math
from collections.abc import Iterator
from operator import mul

import numpy as np

from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.engine.events import FateRolled, Rolled
from skirmish.battle.engine.state import LUCK
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import forecast_strike
from skirmish.battle.rules.attacks import most_wounds, wounds_from
from skirmish.dice.odds import Chances, added, odds_under

_PRICE = 13.0  # points that a level of Luck must be expected to save, since it does not come back
_LAST_LEVEL = 2.0  # multiplies that for the last level, which may yet save the leader's life
_LIVES = {"leader": 500.0, "character": 45.0, "henchman": 6.0}
_AT_STAKE = {"courage": 0.6, "rally": 0.6, "stay-up": 0.6}  # of the unit's worth
_CAUGHT = 30.0  # points lost by being surprised


def worth_rolling_again(view: View, eagerness: float = 1.0) -> bool:
    decision = view.asked
    assert decision.roll is not None
    if decision.thanks_to != LUCK:
        assert isinstance(decision.roll, Rolled)
        return not decision.roll.passed and reroll_chance(view) > 0
    if isinstance(decision.roll, FateRolled):
        unit = view.units[decision.roll.unit]
        life = _LIVES["leader" if unit.roster.leader else "character" if unit.is_character else "henchman"]
        return life * reroll_chance(view) >= _PRICE
    price = _PRICE * (_LAST_LEVEL if view.luck_left(view.side) == 1 else 1.0)
    return eagerness * _expected_gain(view, decision.roll) >= price


def reroll_chance(view: View) -> float:
    """The chance that a re-roll succeeds. Against a secret roll it is a guess."""
    roll, rules = view.asked.roll, view.rules
    if isinstance(roll, FateRolled):
        deadly = rules.ending.dead_on - sum(more for _, more in roll.modifiers)
        return 1 - max(0, min(6, deadly if roll.fate == "dead" else rules.ending.captured_on)) / 6
    assert roll is not None
    other = roll.against
    if roll.purpose == "volley":
        harmless = float(_volley_wounds(view)[0])
        return 1 - harmless if roll.throw.side == view.side else harmless
    if other is None:
        return odds_under(rules.dice).check(roll.throw.pool.dice, roll.needs)
    if roll.throw.secret or other.secret:
        return 0.5
    none_wins = math.prod(float(chances[0]) for chances in _rerolled_margins(view, roll))
    return 1 - none_wins if roll.throw.side == view.side else none_wins


def _volley_wounds(view: View) -> Chances:
    assert view.asked.strike
    wounds = forecast_strike(view, view.asked.strike).wounds
    assert wounds is not None
    return wounds


def _rerolled_margins(view: View, roll: Rolled) -> Iterator[Chances]:
    """For each figure's roll: the chance of each margin, with this side's dice thrown again."""
    assert roll.against is not None
    ours = roll.throw.side == view.side
    own, other = (roll.throw, roll.against) if ours else (roll.against, roll.throw)
    for (dice, _), kept in zip(own.hands or ((own.pool.dice, 0),), other.goals_each, strict=True):
        chances = odds_under(view.rules.dice).goals(dice)
        margins = (np.arange(len(chances)) - kept) * (1 if ours else -1)
        yield np.bincount(np.maximum(margins, 0), chances).astype(np.float64)


def _expected_gain(view: View, roll: Rolled) -> float:
    strike, ours = view.asked.strike, roll.throw.side == view.side
    values = PointValues(view, view.side, standard_weights())
    if roll.purpose == "surprise":
        return _CAUGHT * reroll_chance(view) if roll.margin <= -view.rules.surprise.margin else 0.0
    if roll.purpose == "hit" and strike and ours:  # a defender does better to wait for the damage
        return reroll_chance(view) * values.strike(strike) / max(0.05, forecast_strike(view, strike).success)
    if roll.purpose == "volley" and strike:
        harm = values.wound_losses(view.units[strike.target], most_wounds(view, strike))
        change = math.fsum(map(mul, _volley_wounds(view), harm)) - harm[roll.throw.goals]
        return float(change if ours else -change)
    if roll.purpose == "damage" and strike and roll.against:
        harm, rerolled = values.wound_losses(view.units[strike.target], most_wounds(view, strike)), np.ones(1)
        for chances in _rerolled_margins(view, roll):
            wounds = [wounds_from(view, strike, [margin]) for margin in range(len(chances))]
            rerolled = added(rerolled, np.bincount(wounds, chances).astype(np.float64))
        expected = (rerolled * harm[np.minimum(np.arange(len(rerolled)), most_wounds(view, strike))]).sum()
        change = expected - harm[wounds_from(view, strike, roll.margins)]
        return float(change if ours else -change)
    share = _AT_STAKE.get(roll.purpose, 0.0)
    return share and share * reroll_chance(view) * values.worth(view.units[roll.throw.unit])
