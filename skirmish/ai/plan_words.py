"""The commander's plan and the acting unit's part in it, in a sentence."""

from skirmish.ai.veteran.assaults import gathering_place
from skirmish.ai.veteran.commander import CLOSING, Aim, Role
from skirmish.ai.veteran.situation import Situation
from skirmish.battle.goals import goal_of

_AIMS: dict[Aim, str] = {
    "withdraw": "to leave a lost fight while there is time",
    "get-through": "to get through",
    "assault": "to go in together",
    "storm": "to go straight in",
    "waylay": "to head them off before they get away",
    "stand": "to let them come to the guns",
    "fight": "to win the firefight",
}
_ROLES: dict[Role, str] = {
    "assault": "is to fight hand to hand",
    "block": "bars the way out",
    "reserve": "is held back until they come near",
    "fire": "gives covering fire",
    "lead": "keeps with the men",
    "guard": "acts as a bodyguard",
    "follow": "keeps out of harm's way",
}


def plan_in_words(now: Situation, with_part: bool = True) -> str:
    aim, goal = _AIMS[now.aim], goal_of(now.view, now.unit.side)
    if now.march:
        away = "to get this unit away" + " with what it has taken" * bool(now.unit.carrying)
        aim = aim if now.aim in ("withdraw", "get-through") else away
        return f"The plan is {aim}, by the {now.march.edge} edge."
    if now.aim == "assault" and gathering_place(now.view, now.values, now.unit, now.turn.ap):
        aim = "to gather out of their fire and then go in together"
    elif now.aim != "withdraw" and goal.scores_flags:
        aim = f"{aim} and take the flags" if now.aim == "assault" else "to take the flags and hold them"
    if now.aim in CLOSING and goal.takes_stores:
        aim += " for the loads"
    part = _part(now) if with_part else ""
    return f"The plan is {aim}, and this unit {part}." if part else f"The plan is {aim}."


def _part(now: Situation) -> str:
    """The unit's part, or "" where the aim says it all."""
    if now.errand:
        return f"{'keeps by' if now.view.terms.stalemate == now.unit.side else 'makes for'} {now.errand.what}"
    return "" if now.role == "fire" and now.aim not in CLOSING else _ROLES[now.role]
