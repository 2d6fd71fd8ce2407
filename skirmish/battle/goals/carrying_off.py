"""Goals that take something off the table: the enemy's stores, its people, or a side's own baggage."""

import math
from collections.abc import Mapping
from typing import Any

from skirmish.battle.engine.goal import GoalRule, Setting, named
from skirmish.battle.engine.terms import Goal
from skirmish.battle.rules.scoring import units_of
from skirmish.battle.rules.spoils import carried_off
from skirmish.files.errors import BadInput
from skirmish.table.layout import OPPOSITE
from skirmish.wording import counted


def _loads(kind: str, given: Mapping[str, Any], setting: Setting) -> int:
    loads, least = sum(objective.stores for objective in setting.objectives), given.get("loads", 1)
    if loads < least:
        raise BadInput(f'"{kind}" needs {least} or more [[objectives]] with stores = true.')
    return loads


class Raid(GoalRule):
    kind, order, about = "raid", 70, "Carry off the stores. Add those under Story"
    keys, deed, takes_stores = ("loads", "edge"), "got away with the stores", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        loads = given.get("loads", _loads(cls.kind, given, setting))
        return Goal(cls.kind, given.get("edge", setting.edge), loads=loads)

    def progress(self) -> tuple[int, int]:
        return len(carried_off(self.position, self.side)), self.goal.loads

    def presses_on(self) -> bool:
        return sum(bool(unit.carrying) for unit in units_of(self.position, self.side)) >= self.goal.loads

    def points_carried_off(self) -> float:
        taken = carried_off(self.position, self.side)
        return sum(load.points for load in self.position.terms.objectives if load.name in taken)

    def words(self, own: bool) -> str:
        return f"carry {counted(self.goal.loads, 'load')} off the {self.edges} edge"


class Capture(GoalRule):
    kind, order, about = "capture", 75, "Lead off so many of the enemy's unarmed henchmen"
    keys, deed, takes_captives = ("figures", "edge"), "got away with captives", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        named([unit for unit in setting.enemy if unit.is_follower], "the enemy has no unarmed henchmen.")
        return Goal(cls.kind, given.get("edge", setting.edge), figures=given.get("figures", 1))

    def progress(self) -> tuple[int, int]:
        taken = carried_off(self.position, self.side)
        return sum(self.position.units[id].size for id in taken), self.goal.figures

    def points_carried_off(self) -> float:
        return 0.0  # the captives count already, as the enemy's losses

    def words(self, own: bool) -> str:
        return f"lead {counted(self.goal.figures, 'captive')} off the {self.edges} edge"


class Convoy(GoalRule):
    kind, order, about = (
        "convoy",
        35,
        "Bring its leader and half the stores off the far edge. Add those under Story",
    )
    keys, deed, marches = ("loads", "edge"), "got through", True
    takes_stores = runs_for_it = settled_by_round = True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        loads = given.get("loads", math.ceil(_loads(cls.kind, given, setting) / 2))
        named([unit for unit in setting.own if not unit.is_character], "it takes a group to carry a load.")
        leader = named([unit for unit in setting.own if unit.roster.leader], "the side has no leader.")
        return Goal(cls.kind, given.get("edge", OPPOSITE[setting.edge]), loads=loads, units=leader)

    def progress(self) -> tuple[int, int]:
        loads, leader = self._through()
        return min(self.goal.loads, loads) + leader, self.goal.loads + 1

    def so_far(self) -> str:
        loads, leader = self._through()
        return f"{'leader and ' * leader}{counted(loads, 'load')} through"

    def _through(self) -> tuple[int, bool]:
        """The loads that have got through, and whether the leader has."""
        through = [unit for unit in units_of(self.position, self.side) if unit.status == "through"]
        return sum(bool(unit.carrying) for unit in through), any(unit.roster.leader for unit in through)

    def lacks_figures(self) -> bool:
        position = self.position
        gone = (u for u in position.units.values() if u.carrying and u.status in ("safe", "through"))
        lost = sum(unit.side != self.side or unit.status == "safe" for unit in gone)
        left = sum(load.stores for load in position.terms.objectives) - lost
        return left < self.goal.loads or any(u.is_out or u.status == "safe" for u in self.named_units())

    def presses_on(self) -> bool:
        own = [u for u in units_of(self.position, self.side) if u.on_table or u.status == "through"]
        leads = any(unit.roster.leader and not unit.routed for unit in own)
        return leads and sum(bool(unit.carrying) for unit in own) >= max(1, self.goal.loads)

    def points_carried_off(self) -> float:
        return 0.0  # part of a column past the enemy is no victory

    def words(self, own: bool) -> str:
        loads = f" and {counted(self.goal.loads, 'load')}" if self.goal.loads else ""
        return f"bring {self.names}{loads} off the {self.goal.edge} edge"
