"""What becomes of everyone when the fighting stops."""

from dataclasses import dataclass, replace
from typing import Literal

from skirmish.battle.decisions import Decision
from skirmish.battle.events import Ending, FateRolled
from skirmish.battle.goals import goal_of
from skirmish.battle.position import Position
from skirmish.battle.rules.traits import from_trait
from skirmish.battle.state import LUCK, Pending, Result, State
from skirmish.battle.terms import Fate
from skirmish.battle.units import Unit
from skirmish.table.table import SLACK


@dataclass(frozen=True)
class RollFates(Pending):
    """Rolls for each of the fallen in turn, leaders first, and then gives the result."""

    winner: int | None
    ending: Ending
    loser: int | None  # the side whose wounded are left to the enemy
    rolled: tuple[FateRolled, ...] = ()
    tag: Literal["fates"] = "fates"

    def run(self, state: State) -> None:
        units = sorted(state.units.values(), key=lambda unit: (not unit.roster.leader, not unit.is_character))
        step, fallen = self, [(unit, figure) for unit in units for figure, _ in unit.fallen]
        for unit, figure in fallen[len(self.rolled) :]:
            step = step._roll(state, unit, figure)
            if step._waits_on_luck(state):
                return
        scores = (goal_of(state, 0).score(), goal_of(state, 1).score())
        state.result = Result(self.winner, self.ending, state.round, scores, _fates(state, step.rolled))

    def again(self, state: State, side: int) -> None:
        """Only the last die is rolled again: one who was captured stays alive."""
        *earlier, last = self.rolled
        step = replace(self, rolled=tuple(earlier))._roll(
            state, state.units[last.unit], last.figure, last.faces[:-1]
        )
        if not step._waits_on_luck(state):
            state.then(step)

    def _roll(self, state: State, unit: Unit, figure: int, kept: tuple[int, ...] = ()) -> "RollFates":
        rules, modifiers = state.rules.ending, fate_modifiers(state, unit, figure)
        faces = kept or state.dice.roll(1)
        fate: Fate = "dead" if faces[0] + sum(more for _, more in modifiers) <= rules.dead_on else "wounded"
        if fate == "wounded" and unit.side == self.loser:
            faces += state.dice.roll(1)
            fate = "captured" if faces[1] <= rules.captured_on else "wounded"
        state.emit(rolled := FateRolled(unit.id, figure, faces, modifiers, fate))
        return replace(self, rolled=(*self.rolled, rolled))

    def _waits_on_luck(self, state: State) -> bool:
        last = self.rolled[-1]
        side = state.units[last.unit].side
        if last.fate == "wounded" or not state.luck_left(side):
            return False
        state.then(self)
        state.decision = Decision("luck", side, (last.unit,), roll=last, thanks_to=LUCK)
        return True


def fate_modifiers(position: Position, unit: Unit, figure: int) -> tuple[tuple[str, int], ...]:
    up = (u for u in position.units.values() if u.side == unit.side and u.is_up)
    doctor = position.rules.ending.doctor if any(other.has("doctor") for other in up) else 0
    water = -position.rules.canoes.drowning if figure in unit.drowning else 0
    return tuple(
        (why, more)
        for why, more in ((from_trait("doctor", "doctor"), doctor), ("in the water", water))
        if more
    )


def _fates(state: State, rolled: tuple[FateRolled, ...]) -> dict[str, tuple[Fate, ...]]:
    known = {(roll.unit, roll.figure): roll.fate for roll in rolled}
    fates = {}
    for unit in (unit for unit in state.units.values() if not unit.roster.decoy):
        known |= {(unit.id, figure): _fate_if_up(state, unit) for figure in unit.figures}
        # A figure that never found room on the table came to no harm.
        fates[unit.roster.id] = tuple(known.get((unit.id, k), "fit") for k in range(unit.roster.figures))
    return fates


def _fate_if_up(state: State, unit: Unit) -> Fate:
    if unit.status == "fled":
        return "fled"
    if unit.status == "captured" or unit.captive:
        return "captured"
    hurt = (
        unit.vit < unit.profile.vit
        and unit.vit <= unit.profile.vit * state.rules.ending.wounded_share + SLACK
    )
    return "wounded" if hurt else "fit"
