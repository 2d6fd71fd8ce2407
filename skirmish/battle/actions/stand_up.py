"""Getting up from the ground."""

from typing import ClassVar

from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.rules.checks import require
from skirmish.rules.ruleset import Rules


class StandUp(Action):
    tag, title, key, order, topic = "stand-up", "Stand up", "u", 90, "moving"
    advice = "A prone unit cannot move, and attacks with fewer dice."
    changes: ClassVar = {"stood": ChangeWords("{name} stood up.")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.movement.stand_up

    def plan(self, position: Position) -> Plan:
        unit, ap = position.acting, self.cost(position.rules)
        require(unit.prone, "The unit is already standing.")
        then = position.supposing(unit.but(prone=False))
        return Plan(lambda state: state.change(unit.id, "stood", prone=False), ap, then=then)

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return f"Standing up costs {cls.cost(rules):g} AP."
