"""Going into hiding."""

from typing import ClassVar

from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.hiding import giveaway
from skirmish.rules.ruleset import Rules
from skirmish.wording import format_number


class Hide(Action):
    tag, title, key, order, topic = "hide", "Hide", "h", 130, "hiding"
    advice = "A hidden unit cannot be attacked until it is spotted."
    changes: ClassVar = {"hid": ChangeWords("{name} hid.", "Hidden")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.hiding.ap

    @classmethod
    def check(cls, position: Position) -> None:
        require(not position.acting.hidden, "The unit is already hidden.")
        require(not position.turn.attacks, "A unit cannot hide after attacking.")

    def plan(self, position: Position) -> Plan:
        unit = position.acting
        require(not position.in_contact(unit), "A unit in close combat cannot hide.")
        why = giveaway(position, unit.bases, position.enemy_bases(unit))
        if why == "near":
            raise Illegal(f'An enemy is within {format_number(position.rules.hiding.reveal_within)}".')
        require(why is None, "Each figure must stand in cover or be out of every enemy's sight.")
        return Plan(lambda state: state.change(unit.id, "hid", hidden=True), self.cost(position.rules))

    @classmethod
    def reference(cls, rules: Rules) -> str:
        but = " (but not with a bow)" if rules.hiding.silent == "bows" else ""
        return (
            f"Hide: {cls.cost(rules):g} AP, in cover or unseen, and not after attacking. "
            f"It ends on attacking{but}, on being seen in the open, "
            f'or with an enemy within {rules.hiding.reveal_within:g}".'
        )
