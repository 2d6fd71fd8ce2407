"""Goals that a share of a side's figures must reach."""

import math
from collections.abc import Mapping
from typing import Any

import shapely

from skirmish.battle.engine.goal import GoalRule, Setting
from skirmish.battle.engine.terms import Goal
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import units_of
from skirmish.files.errors import BadInput
from skirmish.table.layout import OPPOSITE
from skirmish.table.table import SLACK
from skirmish.wording import counted


class _ByShare(GoalRule):
    counts_own_figures = True

    def needed(self) -> int:
        present = (
            u for u in units_of(self.position, self.side) if u.status != "absent" and not u.roster.late
        )
        return max(1, math.ceil(sum(unit.roster.figures for unit in present) * self.goal.share - SLACK))

    def lacks_figures(self) -> bool:
        left = (u for u in units_of(self.position, self.side) if u.status != "absent" and not u.is_out)
        return sum(unit.size for unit in left) < self.needed()

    def figures(self, own: bool) -> str:
        """The figures needed, in words. The enemy is told a share, since a count would give away blinds."""
        return counted(self.needed(), "figure") if own else f"{self.goal.share:.0%} of their figures"


class BreakThrough(_ByShare):
    kind, order, about = "break-through", 30, "Get half of its figures off the far edge"
    keys, deed, marches = ("edge", "share"), "got through", True
    runs_for_it = True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        return Goal(cls.kind, given.get("edge", OPPOSITE[setting.edge]), given.get("share", Goal.share))

    def progress(self) -> tuple[int, int]:
        through = (unit for unit in units_of(self.position, self.side) if unit.status == "through")
        return sum(unit.size for unit in through), self.needed()

    def words(self, own: bool) -> str:
        return f"get {self.figures(own)} off the {self.goal.edge} edge"


class Cross(_ByShare):
    kind, order, about = "cross", 80, "Have half of its figures in an area at the end of a round"
    keys, deed, settled_by_round = ("area", "share"), "won the far side", True

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        if not given.get("area"):
            raise BadInput('"cross" needs the `area` to be reached, as an outline.')
        return Goal(cls.kind, share=given.get("share", Goal.share), area=tuple(given["area"]))

    def progress(self) -> tuple[int, int]:
        area = shapely.Polygon(self.goal.area)
        steady = (u for u in self.position.on_table(self.side) if not (u.blind or u.broken or u.afloat))
        return sum(
            int(shapely.intersects_xy(area, *unit.bases.T[:2]).sum()) for unit in steady
        ), self.needed()

    def is_on_its_way_past(self, mover: Unit, other: Unit) -> bool:
        return not self.progress()[0]

    def words(self, own: bool) -> str:
        return f"get {self.figures(own)} into the marked area"
