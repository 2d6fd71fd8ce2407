"""Dive!: going prone before a shot is rolled."""

from typing import ClassVar

from skirmish.battle.engine.action import ChangeWords, YesOrNo
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.rules import attacks
from skirmish.rules.ruleset import Rules


class Dive(YesOrNo):
    tag, title, answers, topic = "dive", "Dive!", ("dive",), "shooting"
    changes: ClassVar = {"dived": ChangeWords("{name} dived.", "Dive!")}

    def plan(self, position: Position) -> Plan:
        strike = position.asked.strike
        assert strike is not None
        return Plan(lambda state: attacks.roll(state, strike, self.yes), strike=strike, then=position)

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return (
            "Dive!: a standing target may go prone before the roll. "
            "Irregulars always do, and are up again at once unless a volley fells one, "
            "or one shot two or the last."
        )
