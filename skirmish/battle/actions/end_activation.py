"""Ending a unit's activation. Unspent AP are lost."""

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State


class EndActivation(Action):
    tag, title, order = "end-activation", "End activation", 9000

    def plan(self, position: Position) -> Plan:
        return Plan(State.end_activation)
