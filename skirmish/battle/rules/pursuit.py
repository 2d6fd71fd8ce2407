"""A side that gives up the field is followed, and loses some of those who are too slow."""

from skirmish.battle.events import Pursued
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.scoring import units_of
from skirmish.battle.state import State


def pursue(state: State, side: int) -> None:
    rules = state.rules.ending
    pursuers = (
        unit for unit in state.on_table(1 - side) if unit.is_armed and not (unit.broken or unit.is_character)
    )
    pace = max((unit.profile.ap for unit in pursuers if not unit.roster.decoy), default=0)
    for unit in units_of(state, side):
        if unit.is_character or not (unit.fighting or unit.status == "safe"):
            continue
        lost_on = rules.scatter_on if unit.is_follower else rules.cut_off_on
        if unit.broken and is_timid(state, unit):
            state.change(unit.id, "fled", status="fled")
        elif lost_on and unit.profile.ap < pace and not unit.blind:
            faces = state.dice.roll(unit.size)
            lost = (figure for figure, face in zip(unit.figures, faces, strict=True) if face <= lost_on)
            state.change(unit.id, cut_off=tuple(lost))
            state.emit(Pursued(unit.id, faces, lost_on))
