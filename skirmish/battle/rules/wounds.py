"""What wounds do to a character or a group."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.engine.events import Hurt, Rolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.courage import CheckCourage, shaken_by_fall_of, shaken_by_losses, shaken_by_wounds
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool


def wound(state: State, name: str, exposed: tuple[int, ...], wounds: int, lit_by: str = "") -> None:
    """`exposed` are the figures of a group that can fall, in order."""
    unit = state.units[name]
    if unit.is_character:
        state.change(unit.id, vit=max(0, unit.vit - wounds))
        state.emit(Hurt(unit.id, wounds, unit.places, lit_by))
        if unit.vit == 0:
            _go_down(state, unit)
        elif wounds >= unit.vit:
            state.then(StayUp(unit.id))
        elif shaken_by_wounds(state, state.units[unit.id]):
            state.then(CheckCourage(unit.id))
        return
    left = _fell(state, unit, exposed[:wounds])
    state.emit(Hurt(unit.id, wounds, tuple(place for _, place in left.fallen[-wounds:]), lit_by))
    if not left.figures:
        _go_down(state, unit)
    elif shaken_by_losses(state, left, wounds):
        state.then(CheckCourage(unit.id))


@dataclass(frozen=True)
class StayUp(RollStep):
    unit: str
    tag: Literal["stay-up"] = "stay-up"

    def test(self, position: Position) -> Test:
        unit = position.units[self.unit]
        pool = ready_pool(Pool.of("Resolve", unit.profile.rs), "stay-up", position, unit)
        return Test("stay-up", unit, pool, position.rules.attack.stay_up_goals)

    def settle(self, state: State, rolled: Rolled) -> None:
        if not rolled.passed:
            _go_down(state, state.units[self.unit])


def _fell(state: State, unit: Unit, figures: tuple[int, ...]) -> Unit:
    places = dict(zip(unit.figures, unit.places, strict=True))
    fallen = (*unit.fallen, *((figure, places.pop(figure)) for figure in figures))
    drowning = (*unit.drowning, *figures) if unit.afloat else unit.drowning
    left = unit.but(figures=tuple(places), places=tuple(places.values()), fallen=fallen, drowning=drowning)
    return state.put(left if places else left.but(status="down"))


def _go_down(state: State, unit: Unit) -> None:
    """Puts a unit out of action. `unit` is the unit as it was before it fell."""
    if unit.is_character:
        _fell(state, unit, unit.figures)
    state.change(unit.id, "down", holding="")
    if unit.roster.leader:
        state.then(*(CheckCourage(group.id) for group in shaken_by_fall_of(state, unit)))
