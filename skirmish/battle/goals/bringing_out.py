"""Goals that bring named friends off the table."""

from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.battle.engine.goal import GoalRule, Setting, named, picked
from skirmish.battle.engine.terms import Goal
from skirmish.table.layout import OPPOSITE


class Escort(GoalRule):
    kind, order, about = "escort", 50, "Bring some of its units off the far edge. Mark them under Units"
    keys: ClassVar[tuple[str, ...]] = ("units", "edge")
    deed, marches = "brought its charge safely through", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        return Goal(cls.kind, given.get("edge", OPPOSITE[setting.edge]), units=picked(given, setting.own))

    def progress(self) -> tuple[int, int]:
        return sum(unit.status == "through" for unit in self.named_units()), len(self.goal.units)

    def is_lost(self) -> bool:
        return any(unit.is_out or unit.status == "safe" for unit in self.named_units())

    def words(self, own: bool) -> str:
        freeing = "free and " if any(unit.captive for unit in self.named_units()) else ""
        return f"{freeing}bring {self.names} off the {self.goal.edge} edge"


class Rescue(Escort):
    kind, order, about = "rescue", 60, "Free its captives and bring them home. Mark them under Units"
    keys, deed, marches = ("edge",), "brought the captive home", False
    frees_the_named = True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        captives = named([u for u in setting.own if u.captive], '"rescue" needs a unit with captive = true.')
        return Goal(cls.kind, given.get("edge", setting.edge), units=captives)
