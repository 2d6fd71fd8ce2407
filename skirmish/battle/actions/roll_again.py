"""Luck, and whatever else lets a side make a roll again."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.engine.action import YesOrNo
from skirmish.battle.engine.events import RolledAgain
from skirmish.battle.engine.position import Position, added_for
from skirmish.battle.engine.state import LUCK, Pending, Plan, State, Step
from skirmish.rules.ruleset import Rules


class RollAgain(YesOrNo):
    tag, title, answers, topic = "roll-again", "Roll again", ("luck",), "luck"

    def plan(self, position: Position) -> Plan:
        asked = position.asked

        def carry_out(state: State) -> None:
            if not self.yes:
                return  # the step that waits will settle the roll as it stands
            if asked.thanks_to == LUCK:
                state.luck_spent = added_for(asked.side, 1, state.luck_spent)
            state.emit(RolledAgain(asked.side, asked.thanks_to))
            state.then(ThrowAgain(asked.side))

        return Plan(carry_out)

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return "A level of Luck throws your own dice again."


@dataclass(frozen=True)
class ThrowAgain(Step):
    """Has the step that waits next on the agenda make its roll again."""

    side: int
    tag: Literal["throw-again"] = "throw-again"

    def run(self, state: State) -> None:
        step, state.agenda = state.agenda[0], state.agenda[1:]
        assert isinstance(step, Pending)
        step.again(state, self.side)
