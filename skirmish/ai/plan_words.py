"""The commander's plan and the acting unit's part in it, in a sentence."""

from skirmish.ai.veteran.assaults import gathering_place
from skirmish.ai.veteran.commander import CLOSING, Aim, Role
from skirmish.ai.veteran.situation import Situation
from skirmish.battle.goals import goal_of

_AIMS: dict[Aim, str] = {
    "withdraw": "to leave while there is still time",
    "get-through": "to get through",
    "assault": "to go in together",
    "storm": "to go straight in",
    "waylay": "to head them off before they get away",
    "stand": "to let them come to the guns",
    "fight": "to win the firefight",
}
_ROLES: dict[Role, str] = {
    "assault": "is to close and fight hand to hand",
    "block": "bars the way out",
    "reserve": "is held back until they come near",
    "fire": "gives covering fire",
    "lead": "keeps with the men",
    "guard": "guards its ward",
    "follow": "keeps out of harm's way",
}


def plan_in_words(now: Situation) -> str:
    aim, part, goal = _AIMS[now.aim], _ROLES[now.role], goal_of(now.view, now.unit.side)
    if now.aim == "assault" and gathering_place(now.view, now.values, now.unit, now.turn.ap):
        aim = "to gather out of their fire and then go in together"
    elif now.aim != "withdraw" and goal.scores_flags:
        aim = f"{aim} and take the flags" if now.aim == "assault" else "to take the flags and hold them"
    if now.aim in CLOSING and goal.takes_stores:
        aim += " for the loads"
    if now.march:
        return f"The plan is {aim if now.aim in ('withdraw', 'get-through') else 'to get this unit away'}."
    if now.errand:
        part = f"{'keeps by' if now.view.terms.stalemate == now.unit.side else 'makes for'} {now.errand.what}"
    return f"The plan is {aim}, and this unit {part}."
