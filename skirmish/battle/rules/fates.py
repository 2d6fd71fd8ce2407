"""What becomes of everyone when the fighting stops."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from skirmish.battle.engine.decisions import Decision, DiceCall
from skirmish.battle.engine.events import Ending, FateRolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import LUCK, Pending, Result, State
from skirmish.battle.engine.terms import Fate
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import units_of
from skirmish.battle.rules.spoils import carried_off
from skirmish.battle.rules.traits import from_trait
from skirmish.dice.pools import Pool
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
        step, fallen = self, [(unit, figure) for unit in _by_rank(state) for figure, _ in unit.fallen]
        for unit, figure in fallen[len(self.rolled) :]:
            step = step._roll(state, unit, figure)
            if step._waits_on_luck(state):
                return
            if state.real_table:  # a step for each, so that one fate is told before the next is asked for
                state.then(step)
                return
        scores = (goal_of(state, 0).score(), goal_of(state, 1).score())
        state.result = Result(self.winner, self.ending, state.round, scores, step._fates(state))

    def again(self, state: State, side: int) -> None:
        """Rerolls only the last die, so a captured figure does not roll for its life again."""
        *earlier, last = self.rolled
        step = replace(self, rolled=tuple(earlier))._roll(
            state, state.units[last.unit], last.figure, last.faces[:-1]
        )
        if not step._waits_on_luck(state):
            state.then(step)

    def _roll(self, state: State, unit: Unit, figure: int, kept: tuple[int, ...] = ()) -> "RollFates":
        rules, modifiers = state.rules.ending, fate_modifiers(state, unit, figure)
        deadly = rules.dead_on - sum(more for _, more in modifiers)
        faces = kept or _one_die(state, "life", unit, figure, deadly)
        fate: Fate = "dead" if faces[0] <= deadly else "wounded"
        if fate == "wounded" and self._is_the_prize(state, unit):
            fate = "captured"
        elif fate == "wounded" and unit.side == self.loser and self._can_take_another(state, unit.side):
            faces += _one_die(state, "freedom", unit, figure, rules.captured_on)
            fate = "captured" if faces[1] <= rules.captured_on else "wounded"
        state.emit(rolled := FateRolled(unit.id, figure, faces, modifiers, fate))
        return replace(self, rolled=(*self.rolled, rolled))

    def _is_the_prize(self, state: State, unit: Unit) -> bool:
        goal = goal_of(state, 1 - unit.side)
        return goal.takes_the_named and goal.is_met() and unit in goal.named_units()

    def _can_take_another(self, state: State, side: int) -> bool:
        in_hand = sum(unit.size for unit in units_of(state, side) if _is_held(unit))
        return in_hand + sum(roll.fate == "captured" for roll in self.rolled) < self._room_for(state, side)

    def _room_for(self, state: State, side: int) -> float:
        """The number of this side's figures that the enemy can hold prisoner."""
        if not (each := state.rules.ending.prisoners_each):
            return math.inf
        guards = (u for u in state.on_table(1 - side) if u.is_armed and not (u.broken or u.roster.decoy))
        fit = sum(unit.size for unit in guards if _fate_if_up(state, unit) == "fit")
        return 0 if self.loser == 1 - side else each * fit

    def _fates(self, state: State) -> dict[str, tuple[Fate, ...]]:
        known = {(roll.unit, roll.figure): roll.fate for roll in self.rolled}
        room = [self._room_for(state, side) for side in (0, 1)]
        led_off = [carried_off(state, 1 - side) for side in (0, 1)]
        for unit in _by_rank(state):
            for figure in unit.figures:
                fate = "fled" if figure in unit.cut_off else _fate_if_up(state, unit)
                if _is_held(unit) and unit.id in led_off[unit.side]:
                    fate = "captured"
                elif _is_held(unit):  # one whom nobody can hold gets away
                    room[unit.side] -= 1
                    fate = "captured" if room[unit.side] >= 0 else "fled" if unit.side == self.loser else fate
                known[unit.id, figure] = fate
        # A figure that never found room on the table came to no harm.
        return {
            unit.roster.id: tuple(known.get((unit.id, k), "fit") for k in range(unit.roster.figures))
            for unit in state.units.values()
            if not unit.roster.decoy
        }

    def _waits_on_luck(self, state: State) -> bool:
        last = self.rolled[-1]
        side = state.units[last.unit].side
        if last.fate == "wounded" or not state.luck_left(side):
            return False
        state.then(self)
        state.decision = Decision("luck", side, (last.unit,), roll=last, thanks_to=LUCK)
        return True


def _one_die(state: State, purpose: str, unit: Unit, figure: int, lost_on: int) -> tuple[int, ...]:
    face = state.by_hand(DiceCall(purpose, unit.id, Pool.of("Fate", 1), 6, 1, lost_on, figure=figure))
    return state.dice.roll(1) if face is None else (face,)


def fate_modifiers(position: Position, unit: Unit, figure: int) -> tuple[tuple[str, int], ...]:
    up = (u for u in position.units.values() if u.side == unit.side and u.is_up and not u.is_a_held_explorer)
    doctor = position.rules.ending.doctor if any(other.has("doctor") for other in up) else 0
    water = -position.rules.canoes.drowning if figure in unit.drowning else 0
    modifiers = ((from_trait("doctor", "doctor"), doctor), ("in the water", water))
    return tuple((why, more) for why, more in modifiers if more)


def _by_rank(state: State) -> list[Unit]:
    return sorted(state.units.values(), key=lambda unit: (not unit.roster.leader, not unit.is_character))


def _is_held(unit: Unit) -> bool:
    return unit.status == "captured" or (unit.captive and unit.status != "fled")


def _fate_if_up(state: State, unit: Unit) -> Fate:
    if unit.status == "fled":
        return "fled"
    return "wounded" if is_wounded(state, unit) else "fit"


def is_wounded(position: Position, unit: Unit) -> bool:
    whole = unit.profile.vit
    return whole > unit.vit <= whole * position.rules.ending.wounded_share + SLACK
