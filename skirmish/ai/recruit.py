"""The `recruit` player: thinks as the veteran does, but misjudges, and knows no special actions."""

from skirmish.ai import veteran
from skirmish.ai.acting import next_choice
from skirmish.ai.situation import Situation
from skirmish.ai.weights import standard_weights
from skirmish.battle import actions as a
from skirmish.battle.views import View
from skirmish.dice.streams import Stream

_MISJUDGES = 14.0  # points by which it may overrate a choice


def choose(view: View, chance: Stream) -> a.Action:
    decision = view.decision
    assert decision is not None
    if decision.kind == "activate":
        return a.Activate(chance.choice(decision.units))
    if decision.kind != "act":
        return veteran.choose(view, chance)
    action = next_choice(Situation(view, standard_weights()), lambda: chance.uniform(0, _MISJUDGES)).action
    if isinstance(action, a.Attack):
        return type(action)(action.target, action.weapon)
    return a.EndActivation() if isinstance(action, a.Hold | a.Hide) else action
