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
    tag, title, key, order, topic = "seize", "Pick up load", "j", 110, "moving"
    changes: ClassVar = {"seized": ChangeWords("{name} picked up {load}.", "Loaded", "good", "grave")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.goals.seize_ap

    @classmethod
    def check(cls, position: Position) -> None:
        unit = position.acting
        goal = goal_of(position, unit.side)
        require(goal.takes_stores, "Your side guards these stores where they lie. Only raiders move them.")
        not_a_blind(unit, "seize stores")
        require(not unit.carrying, "A unit carries only one load.")
        require(not (goal.marches and unit.is_character), "In a convoy it takes a group to carry a load.")

    def plan(self, position: Position) -> Plan:
        require(not position.in_contact(position.acting), "A unit in close combat has its hands full.")
        require(name := _within_reach(position), "There are no stores within reach.")
        return Plan(
            lambda state: state.change(state.turn.unit, "seized", carrying=name), self.cost(position.rules)
        )

    @classmethod
    def has_button(cls, position: Position) -> bool:
        """Shares its key with Drop load."""
        goal, unit = goal_of(position, position.acting.side), position.acting
        return not unit.carrying and (
            (goal.takes_stores and not goal.marches) or bool(_within_reach(position))
        )

    def tip(self, position: Position) -> str:
        return "Pick up a load, to carry off the table."

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return f"Picking up a load costs {cls.cost(rules):g} AP."


def _within_reach(position: Position) -> str:
    unit = position.acting
    near = (
        load.name
        for load, at in lying_loads(position)
        for place in unit.places
        if math.dist(place, at) <= load.within + unit.radius + SLACK
        and not position.table.crosses_a_wall(place, at)
    )
    return next(near, "")
