"""Goals that are won by breaking the enemy, or by the better score."""

from collections.abc import Mapping
from typing import Any

from skirmish.battle.goal import GOALS, GoalRule, Setting
from skirmish.battle.terms import Goal
from skirmish.files.errors import BadInput


class Defeat(GoalRule):
    kind, order, about = "defeat", 10, "Break the enemy, or do it more harm"

    def words(self, own: bool) -> str:
        if not GOALS[self.position.terms.sides[1 - self.side].goal.kind].deed:
            return "defeat the enemy"
        return "stop them" if own else "stop you"


class HoldFlags(GoalRule):
    kind, order, about = "hold", 20, "Score the objectives each round. Add those under Story"
    scores_flags = True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        if all(objective.stores for objective in setting.objectives):
            raise BadInput('"hold" needs some [[objectives]].')
        return Goal(cls.kind)

    def words(self, own: bool) -> str:
        flags = [objective for objective in self.position.terms.objectives if not objective.stores]
        return f"hold {flags[0].name if len(flags) == 1 else 'the flags'}"
