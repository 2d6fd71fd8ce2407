"""Picking up a load of stores."""

import math
from typing import ClassVar

from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.checks import not_a_blind, require
from skirmish.battle.rules.spoils import lying_loads
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK


class Seize(Action):
    tag, title, key, order, topic = "seize", "Seize stores", "x", 110, "moving"
    changes: ClassVar = {"seized": ChangeWords("{name} seized {load}.", "Seized!", "good", "grave")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.goals.seize_ap

    @classmethod
    def check(cls, position: Position) -> None:
        unit = position.acting
        require(goal_of(position, unit.side).takes_stores, "Your side has not come for stores.")
        not_a_blind(unit, "seize stores")
        require(not unit.carrying, "A unit carries only one load.")

    def plan(self, position: Position) -> Plan:
        unit = position.acting
        require(not position.in_contact(unit), "A unit in close combat has its hands full.")
        near = (
            load.name
            for load, at in lying_loads(position)
            if any(math.dist(place, at) <= load.within + unit.radius + SLACK for place in unit.places)
        )
        require(name := next(near, ""), "There are no stores within reach.")
        return Plan(lambda state: state.change(unit.id, "seized", carrying=name), self.cost(position.rules))

    @classmethod
    def has_button(cls, position: Position) -> bool:
        """Replaces the Withdraw button until the unit carries a load."""
        return goal_of(position, position.acting.side).takes_stores and not position.acting.carrying

    def tip(self, position: Position) -> str:
        return "Pick up a load, to carry off your edge."

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return f"Raiders seize a load for {cls.cost(rules):g} AP."
