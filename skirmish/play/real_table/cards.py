"""What is shown in large type: a card, with a few things to do on the real table."""

from dataclasses import dataclass

from skirmish.battle.engine.decisions import Decision
from skirmish.table.layout import Path, Point

MOST_TASKS = 4  # on one card


@dataclass(frozen=True)
class Task:
    words: str
    detail: str = ""
    unit: str = ""
    to: Point | None = None  # where the middle of the unit or piece goes
    way: Path = ()  # how it gets there
    places: tuple[Point, ...] = ()  # of each figure, if a group is set down
    removed: tuple[Point, ...] = ()
    shot: Path = ()  # from the shooter to the target
    outline: Path = ()  # of a piece of terrain
    landmark: str = ""  # the piece that the words name
    can_wait: bool = False  # until some dice have been rolled


@dataclass(frozen=True)
class Card:
    title: str
    tasks: tuple[Task, ...]
    end: int  # the length of the log that the real table matches, once they are done
    side: int | None = None
    asks: Decision | None = None  # the shot that stands when the card is put away
