"""What both sides know before a battle: the table, the rules and each other's goals."""

from dataclasses import dataclass
from typing import Literal

from skirmish.ruleset import Rules
from skirmish.table.layout import Edge, Layout, Point

GoalKind = Literal["defeat", "hold", "break-through"]


@dataclass(frozen=True)
class Goal:
    kind: GoalKind = "defeat"
    edge: Edge | None = None  # to break through to
    share: float = 0.5  # of the side's figures that must get through


@dataclass(frozen=True)
class Objective:
    name: str
    at: Point
    within: float
    points: int  # for each round that ends with it held


@dataclass(frozen=True)
class Side:
    name: str
    edge: Edge
    areas: tuple[tuple[Point, ...], ...]  # outlines of where it deploys
    goal: Goal = Goal()
    briefing: str = ""


@dataclass(frozen=True)
class Terms:
    name: str
    layout: Layout
    rules: Rules
    sides: tuple[Side, Side]
    rounds: int
    objectives: tuple[Objective, ...] = ()
    about: str = ""
