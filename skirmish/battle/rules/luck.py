"""Luck, and whatever else lets a side make a roll again."""

from skirmish.battle.actions import Decision, RollAgain
from skirmish.battle.events import RolledAgain
from skirmish.battle.position import Position
from skirmish.battle.state import LUCK, Pending, Plan, State


def roll_again(position: Position, decision: Decision, action: RollAgain) -> Plan:
    def carry_out(state: State) -> None:
        if not action.yes:
            return  # the step that waits will settle the roll as it stands
        if decision.thanks_to == LUCK:
            first, second = (spent + (side == decision.side) for side, spent in enumerate(state.luck_spent))
            state.luck_spent = (first, second)
        state.emit(RolledAgain(decision.side, decision.thanks_to))
        step, state.agenda = state.agenda[0], state.agenda[1:]
        assert isinstance(step, Pending)
        step.again(state, decision.side)

    return Plan(carry_out)
