"""What a side may do now. The window, the opponents and programs all ask here before they act."""

from collections.abc import Iterable, Iterator

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Illegal, Question
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.views import View

_WAITING: dict[Question, str] = {
    "deploy": "your units must deploy",
    "first": "choose who goes first",
    "activate": "choose a unit to activate",
    "act": "this unit's activation must end",
    "bodyguard": "say whether a bodyguard steps in",
    "dive": "say whether the target dives",
    "held-shot": "say whether to take the held shot",
    "luck": "say whether to roll again",
    "dice": "say what was rolled",
    "ruling": "say whether the shot stands",
}


def judge(view: View, action: Action) -> Plan:
    """What an action would do, or `Illegal`. It reads only the view, so a refusal tells no secret."""
    decision = view.decision
    if decision is None:
        raise Illegal("The battle is over." if view.result else "It is not your turn.")
    if decision.kind not in action.answers:
        raise Illegal(f"Not now: first {_WAITING[decision.kind]}.")
    return view.remembering(action, action.judged) if decision.kind == "act" else action.plan(view)


def allowed(view: View, action: Action) -> Plan | None:
    try:
        return judge(view, action)
    except Illegal:
        return None


def refusal(view: View, action: Action) -> str:
    try:
        judge(view, action)
    except Illegal as why:
        return str(why)
    return ""


def legal_actions(view: View, kinds: Iterable[type[Action]] | None = None) -> Iterator[Action]:
    """The legal actions of the given kinds, or of all kinds. Moves and deployments are sampled."""
    asked = view.decision and view.decision.kind
    for kind in all_kinds(view.terms.real_table is not None) if kinds is None else kinds:
        if asked in kind.answers and (asked != "act" or kind.is_open(view)):
            for action in kind.candidates(view):
                if action.is_hopeless(view):
                    break
                if allowed(view, action):
                    yield action
