"""Entering a roll of real dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from skirmish.battle.engine.action import AtTheTable
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules.checks import require


@dataclass(frozen=True)
class RealDice(AtTheTable):
    number: int | None = None  # None has the program make this one roll
    tag, title, answers = "real-dice", "Real dice", ("dice",)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        call = view.asked.call
        assert call is not None
        return map(cls, (None, *range(call.least, call.most + 1)))

    def plan_at_the_table(self, position: Position) -> Plan:
        call = position.asked.call
        assert call is not None
        is_possible = self.number is None or call.least <= self.number <= call.most
        require(is_possible, f"That roll gives a number from {call.least} to {call.most}.")

        def carry_out(state: State) -> None:
            state.entered = (*state.entered, self.number)

        return Plan(carry_out)
