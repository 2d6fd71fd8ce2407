"""What happened. Each kind's `tag` is its name in a record, and never changes."""

from operator import sub
from typing import Literal

from skirmish.battle.engine.immutable import immutable
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.terms import Fate, Readiness
from skirmish.battle.engine.units import Unit
from skirmish.dice.pools import Pool
from skirmish.table.layout import Path, Point

# Each action declares its own roll purposes and changes. Records store these names, so they never change.
Purpose = str
Change = str
Pace = Literal["move", "charge", "flight", "guard", "settle", "back", "nudge"]
Giveaway = Literal[
    "spotted", "attacked", "loosed", "seen", "near", "chose", "guarded", "forewarned", "smoked-out"
]
Ending = Literal[
    "goal", "round-limit", "losses", "nobody-left", "withdrawal", "surrender", "goal-lost", "held-out"
]


class Event:
    pass


@immutable
class Entry:
    """An event, with the units as it left them. A replay needs nothing else."""

    event: Event
    changed: tuple[Unit, ...] = ()


@immutable
class Throw:
    side: int
    unit: str
    pool: Pool
    faces: tuple[int, ...]  # none for real dice, of which only the total is entered
    goals: int
    secret: bool = False  # thrown behind a screen, because the pool would give a blind away
    hands: tuple[tuple[int, int], ...] = ()  # where several figures roll at once: the dice and goals of each

    @property
    def goals_each(self) -> tuple[int, ...]:
        return tuple([goals for _, goals in self.hands]) if self.hands else (self.goals,)


@immutable
class Rolled(Event):
    purpose: Purpose
    throw: Throw
    against: Throw | None
    needs: int  # goals, for a check
    passed: bool
    tag: Literal["rolled"] = "rolled"

    @property
    def margin(self) -> int:
        return max(self.margins)

    @property
    def margins(self) -> tuple[int, ...]:
        """One for each figure that rolled."""
        theirs = self.against.goals_each if self.against else (0,)
        return tuple(map(sub, self.throw.goals_each, theirs))


@immutable
class Deployed(Event):
    side: int
    renamed: tuple[str, ...] = ()  # the side's own ids that have become markers
    tag: Literal["deployed"] = "deployed"


@immutable
class RoundBegan(Event):
    round: int
    tag: Literal["round"] = "round"


@immutable
class WonInitiative(Event):
    side: int
    tag: Literal["initiative"] = "initiative"


@immutable
class GoesFirst(Event):
    side: int
    tag: Literal["first"] = "first"


@immutable
class OrderSet(Event):
    units: tuple[str, ...]
    tag: Literal["order"] = "order"


@immutable
class Changed(Event):
    unit: str
    change: Change
    tag: Literal["changed"] = "changed"


@immutable
class Moved(Event):
    unit: str
    paths: tuple[Path, ...]
    pace: Pace
    tag: Literal["moved"] = "moved"


@immutable
class Attacked(Event):
    strike: Strike
    tag: Literal["attacked"] = "attacked"


@immutable
class Guarded(Event):
    unit: str
    ward: str
    tag: Literal["guarded"] = "guarded"


@immutable
class Hurt(Event):
    unit: str
    lost: int  # Vit or figures
    places: tuple[Point, ...]
    lit_by: str = ""  # if a fire did it, and not the last attack: the unit that lit the fire
    tag: Literal["hurt"] = "hurt"


@immutable
class Revealed(Event):
    unit: str
    why: Giveaway
    marker: str = ""  # the blind that it was
    decoy: bool = False
    tag: Literal["revealed"] = "revealed"


@immutable
class Surprised(Event):
    side: int
    readiness: Readiness
    tag: Literal["surprised"] = "surprised"


@immutable
class RolledAgain(Event):
    side: int
    thanks_to: str
    tag: Literal["again"] = "again"


@immutable
class Scored(Event):
    side: int
    objective: str
    points: int
    tag: Literal["scored"] = "scored"


@immutable
class Ended(Event):
    winner: int | None
    ending: Ending
    tag: Literal["ended"] = "ended"


@immutable
class Pursued(Event):
    unit: str
    faces: tuple[int, ...]  # one for each figure, unless real dice were rolled
    lost_on: int
    tag: Literal["pursued"] = "pursued"


@immutable
class FateRolled(Event):
    unit: str
    figure: int
    faces: tuple[int, ...]  # for its life, then for its freedom
    modifiers: tuple[tuple[str, int], ...]  # of the first
    fate: Fate
    tag: Literal["fate"] = "fate"
