"""Revealing a blind voluntarily."""

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.hiding import reveal, reveal_the_exposed


class ShowItself(Action):
    tag, title, key, order = "show-itself", "Show itself", "h", 150
    advice = "Set this blind's figures down on the table."

    def plan(self, position: Position) -> Plan:
        require(position.acting.blind, "Only a blind can show itself.")

        def carry_out(state: State) -> None:
            reveal(state, state.turn.unit, "chose")
            reveal_the_exposed(state)

        return Plan(carry_out)

    @classmethod
    def has_button(cls, position: Position) -> bool:
        return position.acting.blind
