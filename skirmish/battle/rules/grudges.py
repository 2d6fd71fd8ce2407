"""A vengeful animal remembers who wounded it."""

from skirmish.battle.engine.position import gap
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit


def note_wounds(state: State) -> None:
    """Records grudges after an action. A wound in a unit's own activation blames the nearest enemy."""
    for unit in [u for u in state.units.values() if u.vit < u.profile.vit and _newly_wounded(u)]:
        nearest = min(state.enemies(unit), key=lambda enemy: gap(unit, enemy), default=None)
        if culprit := state.acting if state.acting.side != unit.side else nearest:
            state.change(unit.id, grudge=(culprit.id, unit.vit))


def _newly_wounded(unit: Unit) -> bool:
    return unit.has("vengeful") and unit.fighting and unit.vit < (unit.grudge or ("", unit.profile.vit))[1]
