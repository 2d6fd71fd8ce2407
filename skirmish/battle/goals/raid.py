"""Carrying off loads of stores."""

from collections.abc import Mapping
from typing import Any

from skirmish.battle.engine.goal import GoalRule, Setting
from skirmish.battle.engine.terms import Goal
from skirmish.battle.rules.scoring import units_of
from skirmish.files.errors import BadInput
from skirmish.wording import counted


class Raid(GoalRule):
    kind, order, about = "raid", 70, "Carry off the stores. Add those under Story"
    keys, deed, takes_stores = ("loads", "edge"), "got away with the stores", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        loads, least = sum(objective.stores for objective in setting.objectives), given.get("loads", 1)
        if loads < least:
            raise BadInput(f'"raid" needs {least} or more [[objectives]] with stores = true.')
        return Goal(cls.kind, given.get("edge", setting.edge), loads=given.get("loads", loads))

    def _taken(self) -> list[str]:
        units = units_of(self.position, self.side)
        return [unit.carrying for unit in units if unit.carrying and unit.status in ("through", "safe")]

    def progress(self) -> tuple[int, int]:
        return len(self._taken()), self.goal.loads

    def points_carried_off(self) -> float:
        return sum(load.points for load in self.position.terms.objectives if load.name in self._taken())

    def words(self, own: bool) -> str:
        return f"carry {counted(self.goal.loads, 'load')} off the {self.goal.edge} edge"
