"""What a player may be asked, and may answer. An action holds an intent, never a result."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.events import FateRolled, Rolled
from skirmish.battle.strikes import Special, Strike
from skirmish.table.layout import Path, Point

Question = Literal["deploy", "first", "activate", "act", "bodyguard", "dive", "held-shot", "luck"]


@dataclass(frozen=True)
class Decision:
    kind: Question
    side: int
    units: tuple[str, ...] = ()  # those that it is about, or that may be chosen
    strike: Strike | None = None  # the attack that waits for the answer
    roll: Rolled | FateRolled | None = None  # that may be made again
    thanks_to: str = ""  # Luck, or whatever else allows that


class Illegal(Exception):
    """An action that the rules do not allow. The message says why, in the players' words."""


class Action:
    pass


@dataclass(frozen=True)
class Deploy(Action):
    unit: str
    places: tuple[Point, ...]


@dataclass(frozen=True)
class Ready(Action):
    """Ends a side's deployment."""


@dataclass(frozen=True)
class ChooseFirst(Action):
    side: int


@dataclass(frozen=True)
class Activate(Action):
    unit: str


@dataclass(frozen=True)
class Move(Action):
    paths: tuple[Path, ...]  # one for each base
    leave: bool = False  # walks off the edge where the paths end


@dataclass(frozen=True)
class StandUp(Action):
    pass


@dataclass(frozen=True)
class Land(Action):
    pass


@dataclass(frozen=True)
class Seize(Action):
    """Picks up a load of stores."""


@dataclass(frozen=True)
class BreakAway(Action):
    pass


@dataclass(frozen=True)
class Attack(Action):
    target: str
    weapon: str = ""  # the first that suits, unless named
    special: Special | None = None


class Shoot(Attack):
    pass


class Fight(Attack):
    pass


class Charge(Attack):
    pass


@dataclass(frozen=True)
class Soliloquy(Action):
    target: str


@dataclass(frozen=True)
class Spot(Action):
    target: str


@dataclass(frozen=True)
class Hide(Action):
    pass


@dataclass(frozen=True)
class ShowItself(Action):
    """A blind's figures are set down of its own will."""


@dataclass(frozen=True)
class Hold(Action):
    weapon: str = ""


@dataclass(frozen=True)
class EndActivation(Action):
    pass


@dataclass(frozen=True)
class Surrender(Action):
    pass


@dataclass(frozen=True)
class Guard(Action):
    unit: str | None  # None: nobody steps in


@dataclass(frozen=True)
class Dive(Action):
    yes: bool


@dataclass(frozen=True)
class HeldShot(Action):
    yes: bool


@dataclass(frozen=True)
class RollAgain(Action):
    yes: bool
