"""The `veteran` player: weighs exact odds, cover, the enemy's reply and the goal, from its side's view."""

import math

from skirmish.ai.acting import next_action
from skirmish.ai.deploying import next_deployment
from skirmish.ai.luck import worth_rolling_again
from skirmish.ai.worth import strike_worth, worth
from skirmish.battle import actions as a
from skirmish.battle.judge import judge
from skirmish.battle.strikes import Strike
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.dice.streams import Stream
from skirmish.table.placing import least_gap

_LYING_DOWN = 0.025  # of a unit's worth, for the AP that standing up will cost


def choose(view: View, chance: Stream) -> a.Action:
    decision = view.decision
    assert decision is not None
    match decision.kind:
        case "act":
            return next_action(view)
        case "deploy":
            return next_deployment(view, chance)
        case "first":
            return a.ChooseFirst(view.side)
        case "activate":
            return a.Activate(max(decision.units, key=lambda name: _urgency(view, view.units[name])))
        case "luck":
            return a.RollAgain(worth_rolling_again(view))
        case "held-shot":
            return a.HeldShot(True)
    assert decision.strike is not None
    if decision.kind == "dive":
        return a.Dive(_should_dive(view, decision.strike))
    return min((a.Guard(name) for name in (None, *decision.units)), key=lambda guard: _harm(view, guard))


def _urgency(view: View, unit: Unit) -> float:
    """Those nearest the enemy act first, before they are hit. A held shot is given time to be used."""
    inches = least_gap(unit.bases, view.enemy_bases(unit))
    if unit.broken or unit.holding or not math.isfinite(inches):
        return -1000.0
    follows = 6 if unit.has("bodyguard") and inches > 6 else 0
    # Groups hit hardest and lose most by waiting, and a leader should not go in alone.
    return (
        (0 if unit.is_character else 2 + unit.size / 2) - inches - follows - (12 if not unit.is_armed else 0)
    )


def _should_dive(view: View, strike: Strike) -> bool:
    if strike.running == strike.target:
        return True
    saved = strike_worth(view, strike) - strike_worth(view, strike, dives=True)
    return saved > _LYING_DOWN * worth(view.units[strike.target])


def _harm(view: View, guard: a.Guard) -> float:
    plan = judge(view, guard)
    assert plan.strike and plan.then
    return strike_worth(plan.then, plan.strike)
