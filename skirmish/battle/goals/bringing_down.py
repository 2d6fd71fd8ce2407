"""Goals that put enemies out of action."""

from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.battle.engine.goal import GoalRule, Setting, named, picked
from skirmish.battle.engine.terms import Goal
from skirmish.battle.rules.scoring import units_of
from skirmish.wording import counted


class Prey(GoalRule):
    kind, order, about = "prey", 40, "Bring down so many enemy figures"
    keys, deed, counts_enemy_figures = ("figures",), "brought down its prey, and made off", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        return Goal(cls.kind, figures=given.get("figures", 1))

    def progress(self) -> tuple[int, int]:
        return sum(len(unit.fallen) for unit in units_of(self.position, 1 - self.side)), self.goal.figures

    def words(self, own: bool) -> str:
        return f"bring down {counted(self.goal.figures, 'figure')}"


class Hunt(GoalRule):
    kind, order, about = "hunt", 90, "Bring down some enemy units. Mark them under Units"
    keys: ClassVar[tuple[str, ...]] = ("units",)
    deed = "brought down its quarry"

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        return Goal(cls.kind, units=picked(given, setting.enemy))

    def progress(self) -> tuple[int, int]:
        return sum(unit.is_out for unit in self.named_units()), len(self.goal.units)

    def words(self, own: bool) -> str:
        return f"bring down {self.names}"


class TakeTheLeader(Hunt):
    kind, order, about = "take-the-leader", 100, "Put the enemy's leader out of action"
    keys, deed, takes_the_named = (), "took the enemy's leader", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        return Goal(
            cls.kind, units=named([u for u in setting.enemy if u.roster.leader], "the enemy has no leader.")
        )

    def progress(self) -> tuple[int, int]:
        return sum(unit.status in ("down", "captured") for unit in self.named_units()), len(self.goal.units)

    def words(self, own: bool) -> str:
        return f"take {self.names}"
