"""The `veteran` player: weighs exact odds, cover, the enemy's reply and the goal, from its side's view."""

from skirmish.ai.acting import next_choice
from skirmish.ai.deploying import next_deployment
from skirmish.ai.luck import worth_rolling_again
from skirmish.ai.order import anything_at_stake, next_to_act
from skirmish.ai.situation import Situation
from skirmish.ai.weights import Weights, standard_weights
from skirmish.ai.worth import Appraisal
from skirmish.battle import actions as a
from skirmish.battle.judge import judge
from skirmish.battle.strikes import Strike
from skirmish.battle.views import View
from skirmish.dice.streams import Stream


def choose(view: View, chance: Stream, weights: Weights | None = None) -> a.Action:
    decision, weights = view.decision, weights or standard_weights()
    assert decision is not None
    if decision.kind == "act":
        return next_choice(Situation(view, weights)).action
    values = Appraisal(view, view.side, weights)
    match decision.kind:
        case "deploy":
            return next_deployment(view, chance)
        case "first":
            return a.ChooseFirst(view.side if anything_at_stake(view, values) else 1 - view.side)
        case "activate":
            return a.Activate(next_to_act(view, values, decision.units).id)
        case "luck":
            return a.RollAgain(worth_rolling_again(view))
        case "held-shot":
            return a.HeldShot(True)
    assert decision.strike is not None
    if decision.kind == "dive":
        return a.Dive(_should_dive(values, decision.strike))
    guards = (a.Guard(name) for name in (None, *decision.units))
    return min(guards, key=lambda guard: _harm(view, values, guard))


def _should_dive(values: Appraisal, strike: Strike) -> bool:
    if strike.running == strike.target:
        return True
    target, weights = values.position.units[strike.target], values.weights
    price = weights.lying_down if target.profile.ranged_weapons else weights.grounded
    return values.strike(strike) - values.strike(strike, dives=True) > price * values.worth(target)


def _harm(view: View, values: Appraisal, guard: a.Guard) -> float:
    plan = judge(view, guard)
    assert plan.strike and plan.then
    return values.in_position(plan.then).strike(plan.strike)
