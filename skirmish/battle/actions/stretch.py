"""A move that the tape allows on a real table, though it is a little too long in the program."""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.battle.engine.action import AtTheTable, ChangeWords
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.rules.checks import require
from skirmish.table.table import SLACK

MOST_AP = 6.0  # in one activation: two inches of the worst going


@dataclass(frozen=True)
class Stretch(AtTheTable):
    ap: float
    tag, title = "stretch", "Stretch the tape"
    changes: ClassVar = {"stretched": ChangeWords("{name} had the benefit of the tape.")}

    def plan_at_the_table(self, position: Position) -> Plan:
        stretched = position.turn.stretched + self.ap
        require(self.ap > 0 and stretched <= MOST_AP + SLACK, "That is more than a slip of the tape.")

        def carry_out(state: State) -> None:
            state.note(stretched=stretched)
            state.change(state.turn.unit, "stretched")

        return Plan(carry_out, -self.ap, then=position)
