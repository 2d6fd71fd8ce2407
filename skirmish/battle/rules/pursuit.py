"""A side that leaves the field is followed, and loses some of those who are too slow."""

from skirmish.battle.engine.events import Pursued
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.fates import is_wounded
from skirmish.battle.rules.scoring import units_of


def pursue(state: State, side: int) -> None:
    for unit in units_of(state, side):
        if unit.captive or not (unit.fighting or unit.status == "safe"):
            continue
        if unit.broken and is_timid(state, unit):
            state.change(unit.id, "fled", status="fled")
        elif lost_on := _lost_on(state, unit):
            faces = state.dice.roll(unit.size)
            lost = tuple(figure for figure, face in zip(unit.figures, faces, strict=True) if face <= lost_on)
            state.change(
                unit.id, cut_off=lost, status="captured" if lost and unit.is_character else unit.status
            )
            state.emit(Pursued(unit.id, faces, lost_on))


def _lost_on(position: Position, unit: Unit) -> int:
    """The highest roll on which a figure of the unit is lost, or 0 if it is clear of the pursuit."""
    rules = position.rules.ending
    pursuers = [
        u for u in position.on_table(1 - unit.side) if u.is_armed and not (u.broken or u.roster.decoy)
    ]
    if unit.blind or not pursuers:
        return 0
    if unit.is_character:
        at_bay = unit.fighting and (is_wounded(position, unit) or position.in_contact(unit))
        return rules.caught_on if at_bay else 0
    outrun = any(unit.profile.ap < other.profile.ap and not other.is_character for other in pursuers)
    return (rules.scatter_on if unit.is_follower else rules.cut_off_on) if outrun else 0
