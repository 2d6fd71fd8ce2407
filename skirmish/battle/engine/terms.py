"""What both sides know before a battle: the table, the rules and each other's goals."""

from dataclasses import dataclass
from typing import Literal, get_args

from skirmish.army.looks import UNPAINTED, Paint
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Edge, Layout, Path, Point

Fate = Literal["fit", "wounded", "dead", "fled", "captured"]
FATES: tuple[Fate, ...] = get_args(Fate)
Readiness = Literal["caught", "startled", "ready", "forewarned"]


@dataclass(frozen=True)
class Goal:
    kind: str = "defeat"  # a class in `goals/` has its rule
    edge: Edge | None = None  # to leave by
    share: float = 0.5  # of the side's figures that must get through, or across
    figures: int = 1  # of the enemy's that must be brought down as prey, or led off
    loads: int = 1  # of stores that must be carried off
    units: tuple[tuple[str, str], ...] = ()  # the id and name of each to be brought out, or hunted down
    area: tuple[Point, ...] = ()  # to cross to
    points: int = 0  # from flags, that win outright


@dataclass(frozen=True)
class Objective:
    name: str
    at: Point
    within: float
    points: int  # for each round that ends with it held, or once for carrying it off
    stores: bool = False  # a load that raiders can seize
    baggage: bool = False  # a load that starts on a column's backs, and not at `at`


@dataclass(frozen=True)
class Side:
    name: str
    edge: Edge
    areas: tuple[tuple[Point, ...], ...]  # outlines of where it deploys
    goal: Goal = Goal()
    briefing: str = ""
    luck: int = 0  # rolls that it may make again
    most_figures: int = 60  # on the table at once, while it has reserves
    scouted: tuple[Point, ...] = ()  # where one unit each may start, as a blind
    reinforced: int = 0  # the last round in which reserves are due, which both sides know
    temperament: str = "steady"  # how the computer plays it: a name in profiles/temperaments.toml
    paint: Paint = UNPAINTED


@dataclass(frozen=True)
class Surprise:
    """The opening roll: how ready one side is for the other."""

    side: int
    stealth: Pool  # the pool of the side that attempts the surprise
    second_chances: tuple[str, ...] = ()  # the source of each reroll, besides Luck
    known: Readiness | None = None  # if it was rolled before the battle


@dataclass(frozen=True)
class Column:
    """A side that marches in an order of its own choosing, and so deploys first."""

    side: int
    way: Path  # the middle of its trail or river
    head: float  # inches along `way` to the front rank, not counting scouts


LessonTask = Literal[
    "move",
    "take-cover",
    "shoot",
    "shoot-close",
    "spot",
    "bodyguard",
    "courage",
    "charge",
    "be-shot",
    "be-struck",
    "win",
]
Sparring = Literal["plays", "waits", "shoots", "charges"]


@dataclass(frozen=True)
class Lesson:
    text: str
    until: LessonTask
    enemy: Sparring = "plays"  # what the computer does meanwhile, in the window


@dataclass(frozen=True)
class RealTable:
    """The battle is fought with miniatures, and the players may correct the program's copy of it."""

    own_dice: tuple[bool, bool] = (False, False)  # for each side: whether people roll for it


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
    stalemate: int | None = None  # the side that wins if time runs out, whatever the score
    lessons: tuple[Lesson, ...] = ()
    column: Column | None = None
    real_table: RealTable | None = None

    @property
    def flags(self) -> list[Objective]:
        """The objectives that are held, as against the stores that are carried off."""
        return [objective for objective in self.objectives if not objective.stores]
