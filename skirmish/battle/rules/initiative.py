"""Who goes first in a round."""

from dataclasses import replace
from itertools import groupby

from skirmish.battle.actions import ChooseFirst, Decision
from skirmish.battle.events import GoesFirst, OrderSet, Purpose, Rolled, Throw, WonInitiative
from skirmish.battle.position import Position
from skirmish.battle.rules.checks import require
from skirmish.battle.state import Plan, State
from skirmish.battle.units import Unit
from skirmish.dice.pools import Pool


def roll_initiative(state: State) -> None:
    if state.rules.round.initiative == "order":
        state.order = _falling_order(state)
        state.emit(OrderSet(state.order))
    else:
        winner = roll_between_sides(state, "initiative")
        state.emit(WonInitiative(winner))
        state.decision = Decision("first", winner)


def choose_first(position: Position, decision: Decision, action: ChooseFirst) -> Plan:
    require(action.side in (0, 1), "There are only two sides.")

    def carry_out(state: State) -> None:
        state.next_side = action.side
        state.emit(GoesFirst(action.side))

    return Plan(carry_out)


def roll_between_sides(state: State, purpose: Purpose) -> int:
    """The side whose leader rolls more goals on Ini. A tie goes to the higher Ini, or is rolled again."""
    while True:
        first, second = (_throw_for(state, side) for side in (0, 1))
        marks = [(throw.goals, throw.pool.parts[0][1]) for throw in (first, second)]
        state.emit(Rolled(purpose, first, second, 0, marks[0] > marks[1]))
        if marks[0] != marks[1]:
            return 0 if marks[0] > marks[1] else 1


def _throw_for(state: State, side: int) -> Throw:
    present = ("waiting", "placed", "fighting")
    units = [u for u in state.units.values() if u.side == side and u.status in present and not u.roster.decoy]
    unit = max(units, key=lambda unit: (unit.roster.leader, unit.profile.ini))
    throw = state.throw(unit, _pool(state, unit.profile.ini))
    in_plain_sight = unit.fighting and not unit.blind
    no_blinds = not any(other.blind for other in state.on_table(side))
    return throw if in_plain_sight and (unit.roster.leader or no_blinds) else replace(throw, secret=True)


def _pool(position: Position, ini: int) -> Pool:
    return Pool.of("Initiative", ini).ready(position.rules.dice)


def _falling_order(state: State) -> tuple[str, ...]:
    def ini(unit: Unit) -> int:
        return state.rules.blinds.initiative if unit.blind else unit.profile.ini

    def roll_off(tied: list[Unit]) -> list[Unit]:
        if len(tied) == 1:
            return tied
        goals = {}
        for unit in tied:
            throw = state.throw(unit, _pool(state, ini(unit)))
            state.emit(Rolled("roll-off", throw, None, 0, True))
            goals[unit.id] = throw.goals
        ranked = sorted(tied, key=lambda unit: -goals[unit.id])
        return [u for _, level in groupby(ranked, lambda unit: goals[unit.id]) for u in roll_off(list(level))]

    units = sorted([*state.on_table(0), *state.on_table(1)], key=lambda unit: -ini(unit))
    return tuple(unit.id for _, tied in groupby(units, ini) for unit in roll_off(list(tied)))
