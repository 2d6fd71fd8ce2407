"""Giving up the battle."""

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.rules import ending


class Surrender(Action):
    tag, title, order, answers = "surrender", "Surrender", 9999, ("activate", "act")

    def plan(self, position: Position) -> Plan:
        side = position.asked.side

        def carry_out(state: State) -> None:
            status = "captured" if ending.takes_prisoners(state) else "fled"
            for unit in state.on_table(side):
                state.change(unit.id, status="absent" if unit.roster.decoy else status)
            ending.end(state, 1 - side, "surrender")

        return Plan(carry_out)
