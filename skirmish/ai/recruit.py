"""The `recruit` player: thinks as the veteran does, but misjudges, and knows no special actions."""

from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.next_action import next_choice
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import weights_for
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import Action, Attack
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream

_MISJUDGES = 14.0  # points by which it may overrate a choice


def choose(view: View, stream: Stream) -> Action:
    decision = view.asked
    if decision.kind == "activate":
        return Activate(stream.choice(decision.units))
    if decision.kind != "act":
        return veteran.choose(view, stream)
    now = Situation(view, weights_for(view), hides=False)
    action = next_choice(now, lambda: stream.uniform(0, _MISJUDGES)).action
    if isinstance(action, Attack) and action.special:
        return (Shoot if action.shoots else Fight)(action.target, action.weapon)
    return EndActivation() if isinstance(action, Hold | Hide) else action
