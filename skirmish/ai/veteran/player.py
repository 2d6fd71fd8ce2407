"""The `veteran` player: weighs exact odds, cover, the enemy's reply and the goal, from its side's view."""

import math

from skirmish.ai.veteran.activation_order import anything_at_stake, next_to_act
from skirmish.ai.veteran.commander import Aim
from skirmish.ai.veteran.deploying import next_deployment
from skirmish.ai.veteran.instincts import instinct
from skirmish.ai.veteran.next_action import is_out_of_ap, next_choice
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.rolling_again import worth_rolling_again
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import Weights, weights_for
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.choose_first import ChooseFirst
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.guard import Guard
from skirmish.battle.actions.hold import HeldShot
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.views import View
from skirmish.battle.rules.attacks import wounds_to_ground
from skirmish.dice.streams import Stream


def choose(view: View, stream: Stream, weights: Weights | None = None, aim: Aim | None = None) -> Action:
    """`aim` overrules the commander."""
    decision, weights = view.decision, weights_for(view, weights)
    assert decision is not None
    if decision.kind == "act":
        if is_out_of_ap(view):
            return EndActivation()
        return (instinct(view) or next_choice(Situation(view, weights, aim))).action
    values = PointValues(view, view.side, weights)
    match decision.kind:
        case "deploy":
            return next_deployment(view, stream)
        case "first":
            return ChooseFirst(view.side if anything_at_stake(view, values) else 1 - view.side)
        case "activate":
            return Activate(next_to_act(view, values, decision.units).id)
        case "luck":
            return RollAgain(worth_rolling_again(view))
        case "held-shot":
            return HeldShot(True)
    assert decision.strike is not None
    if decision.kind == "dive":
        return Dive(_should_dive(values, decision.strike))
    guards = (Guard(name) for name in (None, *decision.units))
    return min(guards, key=lambda guard: _harm(view, values, guard))


def _should_dive(values: PointValues, strike: Strike) -> bool:
    if strike.running == strike.target and wounds_to_ground(values.position, strike) == math.inf:
        return True
    target, weights = values.position.units[strike.target], values.weights
    price = weights.lying_down if target.profile.ranged_weapons else weights.grounded
    return values.strike(strike) - values.strike(strike, dives=True) > price * values.worth(target)


def _harm(view: View, values: PointValues, guard: Guard) -> float:
    plan = judge(view, guard)
    assert plan.strike and plan.then
    return values.in_position(plan.then).strike(plan.strike)
