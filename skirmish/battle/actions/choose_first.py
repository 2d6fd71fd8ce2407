"""The winner of the initiative says which side begins."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.events import GoesFirst
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules.checks import require


@dataclass(frozen=True)
class ChooseFirst(Action):
    side: int
    tag, title, answers = "choose-first", "Choose who goes first", ("first",)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return map(cls, (0, 1))

    def plan(self, position: Position) -> Plan:
        require(self.side in (0, 1), "There are only two sides.")

        def carry_out(state: State) -> None:
            state.next_side = self.side
            state.emit(GoesFirst(self.side))

        return Plan(carry_out)
