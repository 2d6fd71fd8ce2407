"""What becomes of everyone when the fighting stops."""

from skirmish.battle.events import Fate, FateRolled
from skirmish.battle.state import State
from skirmish.battle.units import Unit
from skirmish.table.table import SLACK


def roll_fates(state: State, loser: int | None) -> dict[str, tuple[Fate, ...]]:
    """Each figure's fate, by roster id. `loser` is the side that lost the field, if either did."""
    fates: dict[str, tuple[Fate, ...]] = {}
    for unit in state.units.values():
        if unit.roster.decoy:
            continue
        known = dict.fromkeys(unit.figures, _fate_if_up(state, unit))
        for figure, _ in unit.fallen:
            known[figure] = _roll(state, unit, figure, unit.side == loser)
        # A figure that never found room on the table came to no harm.
        fates[unit.roster.id] = tuple(known.get(figure, "fit") for figure in range(unit.roster.figures))
    return fates


def _fate_if_up(state: State, unit: Unit) -> Fate:
    if unit.status == "fled":
        return "fled"
    if unit.status == "captured":
        return "captured"
    hurt = (
        unit.vit < unit.profile.vit
        and unit.vit <= unit.profile.vit * state.rules.ending.wounded_share + SLACK
    )
    return "wounded" if hurt else "fit"


def _roll(state: State, unit: Unit, figure: int, left_behind: bool) -> Fate:
    rules = state.rules.ending
    up = (
        u for u in state.units.values() if u.side == unit.side and u.status in ("fighting", "safe", "through")
    )
    doctor = rules.doctor if any(other.has("doctor") for other in up) else 0
    faces = state.dice.roll(1)
    fate: Fate = "dead" if faces[0] + doctor <= rules.dead_on else "wounded"
    if fate == "wounded" and left_behind:
        faces += state.dice.roll(1)
        fate = "captured" if faces[1] <= rules.captured_on else "wounded"
    state.emit(FateRolled(unit.id, figure, faces, doctor, fate))
    return fate
