"""What coming into contact does, before any blow is struck."""

from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.courage import CheckCourage, is_timid


def meet(state: State, unit: Unit, already: tuple[str, ...] = ()) -> None:
    """After a unit moves, enemies that it touches are captured if cowering, or may check their courage."""
    if unit.broken:
        return
    checks = []
    for enemy in state.in_contact(unit):
        if enemy.cowering:
            state.change(enemy.id, "captured", status="captured")
        elif enemy.id not in already and (unit.has("fearsome") or (unit.is_armed and is_timid(state, enemy))):
            checks.append(CheckCourage(enemy.id))
    state.then(*checks)
