"""Walking off the table: withdrawing by one's own edge, or getting through by the goal's."""

import math
from collections.abc import Iterator
from typing import ClassVar, Self

from skirmish.battle.actions.move import Move
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import ChangeWords
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.checks import not_a_blind
from skirmish.battle.rules.ending import takes_prisoners
from skirmish.battle.rules.movement import exits
from skirmish.battle.rules.pursuit import left_behind
from skirmish.battle.rules.walking import Exit
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Edge, Path, Point
from skirmish.table.table import SLACK
from skirmish.wording import listed


class Leave(Move):
    tag, title, key, order, topic = "leave", "Withdraw", "x", 105, "moving"
    changes: ClassVar = {
        "safe": ChangeWords("{name} withdrew from the field.", "Withdrawn", style="grave"),
        "through": ChangeWords("{name} got through.", "Through!", "good", "grave"),
    }

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        ways = list(filter(None, (cls.by(view, edge) for edge in reversed(exits(view, view.acting)))))
        return iter(ways or [cls(tuple((place,) for place in view.acting.places))])

    @classmethod
    def is_open(cls, position: Position, slack: float = SLACK) -> bool:
        unit, layout = position.acting, position.terms.layout
        reach = (position.turn.ap + slack) / position.footing(unit).cheapest + position.rules.bases.contact
        gaps = (
            max(math.dist(at, layout.beside(edge, at, unit.radius)) for at in unit.places)
            for edge in exits(position, unit)
        )
        return super().is_open(position, slack) and min(gaps) <= reach

    @classmethod
    def by(cls, position: Position, edge: Edge) -> Self | None:
        paths = proposals.off_the_table(position, position.acting, edge)
        return cls(paths) if paths else None

    def _going(self, paths: tuple[Path, ...]) -> list[bool]:
        return [True] * len(paths)

    def _ending(self, position: Position, ends: list[Point]) -> Exit:
        not_a_blind(position.acting, "leave the table")
        edges = exits(position, position.acting)
        if edge := self._edge(position):
            return edges[edge]
        raise Illegal(f"To leave, every figure must reach the {' or the '.join(edges)} edge.")

    def _edge(self, position: Position) -> Edge | None:
        layout, touching = position.terms.layout, position.acting.radius + position.rules.bases.contact
        for edge in reversed(exits(position, position.acting)):
            if all(math.dist(path[-1], layout.beside(edge, path[-1])) <= touching for path in self.paths):
                return edge
        return None

    def _withdraws(self, position: Position) -> bool:
        """Whether leaving does nothing for the side's goal."""
        unit, edge = position.acting, self._edge(position)
        goal = goal_of(position, unit.side)
        wanted_there = edge == goal.goal.edge and (goal.marches or unit in goal.named_units())
        return edge is None or not (wanted_there or _with_spoils(position))

    def asks_twice(self, position: Position) -> bool:
        return self._withdraws(position) or bool(_abandoned(position))

    def caption(self, position: Position) -> str:
        if self._withdraws(position):
            return self.title
        return "Get away" if _with_spoils(position) else "Get through"

    def tip(self, position: Position) -> str:
        edge = self._edge(position) or position.terms.sides[position.acting.side].edge
        words = f"Walk off the {edge} edge. The unit is then safe, and takes no further part."
        if not self._withdraws(position) and (left := _abandoned(position)):
            names = listed([unit.name for unit in left])
            words += (
                f" That wins, but leaves at the enemy's mercy all who cannot follow in one move: {names}."
            )
        return words

    def cost_words(self, position: Position) -> str:
        return ""

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return (
            "Withdrawing: a unit out of close combat may walk off its own edge, or its goal's, for good, "
            "if every figure can reach it. If the last withdraws, its side has given up the field."
        )


def _with_spoils(position: Position) -> bool:
    return bool(position.acting.carrying) and not goal_of(position, position.acting.side).marches


def _abandoned(position: Position) -> list[Unit]:
    """Those who would be left behind, if the acting unit met its side's goal by getting through."""
    gone, side = position.supposing(position.acting.but(status="through")), position.acting.side
    goal = goal_of(gone, side)
    return left_behind(gone, side) if goal.runs_for_it and goal.is_met(True) and takes_prisoners(gone) else []
