"""Goals that are won by breaking the enemy, or by the better score."""

from collections.abc import Mapping
from typing import Any

from skirmish.battle.engine.goal import GOALS, GoalRule, Setting
from skirmish.battle.engine.terms import Goal
from skirmish.files.errors import BadInput


class Defeat(GoalRule):
    kind, order, about = "defeat", 10, "Break the enemy, or do it more harm"

    def words(self, own: bool) -> str:
        theirs = self.position.terms.sides[1 - self.side].goal
        if not (theirs.points if GOALS[theirs.kind].scores_flags else GOALS[theirs.kind].deed):
            return "defeat the enemy" if own else "defeat you"
        return "stop them" if own else "stop you"


class HoldFlags(GoalRule):
    kind, order, about = "hold", 20, "Score the objectives each round. Add those under Story"
    keys, deed = ("points",), "held the ground that mattered"
    scores_flags = settled_by_round = True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        if all(objective.stores for objective in setting.objectives):
            raise BadInput('"hold" needs some [[objectives]].')
        return Goal(cls.kind, points=given.get("points", 0))

    def progress(self) -> tuple[int, int]:
        return (self.position.earned[self.side], self.goal.points) if self.goal.points else (0, 0)

    def is_met(self, round_over: bool = False) -> bool:
        """If both sides have reached their targets, only the one with more points meets its goal."""
        if not super().is_met(round_over):
            return False
        rival, earned = self.position.terms.sides[1 - self.side].goal.points, self.position.earned
        return not 0 < rival <= earned[1 - self.side] >= earned[self.side]

    def words(self, own: bool) -> str:
        flags = self.position.terms.flags
        what, points = flags[0].name if len(flags) == 1 else "the flags", self.goal.points
        return f"win {points} points by holding {what}" if points else f"hold {what}"
