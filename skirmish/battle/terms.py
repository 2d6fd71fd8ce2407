"""What both sides know before a battle: the table, the rules and each other's goals."""

from dataclasses import dataclass
from typing import Literal

from skirmish.dice.pools import Pool
from skirmish.ruleset import Rules
from skirmish.table.layout import Edge, Layout, Point

GoalKind = Literal["defeat", "hold", "break-through", "prey"]
Readiness = Literal["caught", "startled", "ready", "forewarned"]


@dataclass(frozen=True)
class Goal:
    kind: GoalKind = "defeat"
    edge: Edge | None = None  # to break through to
    share: float = 0.5  # of the side's figures that must get through
    figures: int = 1  # of the enemy's that must be brought down as prey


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
    luck: int = 0  # rolls that it may make again
    most_figures: int = 60  # on the table at once, while it has reserves


@dataclass(frozen=True)
class Surprise:
    """The opening roll: how ready one side is for the other."""

    side: int
    stealth: Pool  # of those who mean to surprise it
    second_chances: tuple[str, ...] = ()  # what allows each roll again, besides Luck
    known: Readiness | None = None  # if it was rolled before the battle


@dataclass(frozen=True)
class Terms:
    name: str
    layout: Layout
    rules: Rules
    sides: tuple[Side, Side]
    rounds: int
    objectives: tuple[Objective, ...] = ()
    about: str = ""
    surprise: Surprise | None = None
