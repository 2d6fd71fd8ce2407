"""Which rule judges each action. The window and the opponents ask here before they act."""

from collections.abc import Callable
from typing import Any

from skirmish.battle import actions as a
from skirmish.battle.actions import Action, Decision, Illegal, Question
from skirmish.battle.position import Position
from skirmish.battle.rules import (
    activation,
    attacks,
    break_away,
    canoes,
    charge,
    close_combat,
    deployment,
    ending,
    hiding,
    hold,
    initiative,
    luck,
    movement,
    shooting,
    soliloquy,
    spoils,
    spotting,
)
from skirmish.battle.rules.checks import afford
from skirmish.battle.state import Plan
from skirmish.battle.views import View

_ACTS: dict[type[Action], Callable[[Position, Any], Plan]] = {
    a.Move: movement.move,
    a.StandUp: movement.stand_up,
    a.Seize: spoils.seize,
    a.Land: canoes.land,
    a.BreakAway: break_away.break_away,
    a.Shoot: shooting.shoot,
    a.Fight: close_combat.fight,
    a.Charge: charge.charge,
    a.Soliloquy: soliloquy.soliloquy,
    a.Spot: spotting.spot,
    a.Hide: hiding.hide,
    a.ShowItself: hiding.show_itself,
    a.Hold: hold.hold,
    a.EndActivation: activation.end,
}
_ANSWERS: dict[type[Action], tuple[tuple[Question, ...], Callable[[Position, Decision, Any], Plan]]] = {
    a.Deploy: (("deploy",), deployment.deploy),
    a.Ready: (("deploy",), deployment.ready),
    a.ChooseFirst: (("first",), initiative.choose_first),
    a.Activate: (("activate",), activation.activate),
    a.Guard: (("bodyguard",), attacks.guard),
    a.Dive: (("dive",), attacks.dive),
    a.HeldShot: (("held-shot",), hold.held_shot),
    a.RollAgain: (("luck",), luck.roll_again),
    a.Surrender: (("activate", "act"), ending.surrender),
}
_WAITING: dict[Question, str] = {
    "deploy": "your units must deploy",
    "first": "choose who goes first",
    "activate": "choose a unit to activate",
    "act": "this unit's activation must end",
    "bodyguard": "say whether a bodyguard steps in",
    "dive": "say whether the target dives",
    "held-shot": "say whether to take the held shot",
    "luck": "say whether to roll again",
}


def judge(view: View, action: Action) -> Plan:
    """What an action would do, or `Illegal`. It reads only the view, so a refusal tells no secret."""
    decision = view.decision
    if decision is None:
        raise Illegal("It is not your turn.")
    if decision.kind == "act" and type(action) in _ACTS:
        return view.remembering(action, judge_act)
    questions, rule = _ANSWERS.get(type(action), ((), None))
    if rule is None or decision.kind not in questions:
        raise Illegal(f"Not now: first {_WAITING[decision.kind]}.")
    return rule(view, decision, action)


def judge_act(position: Position, action: Action) -> Plan:
    """Judges an action of the unit that is activated."""
    plan = _ACTS[type(action)](position, action)
    afford(position, plan.ap)
    return plan


def allowed(view: View, action: Action) -> Plan | None:
    try:
        return judge(view, action)
    except Illegal:
        return None
