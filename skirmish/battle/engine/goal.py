"""The base class of goals. Each goal is one class in `goals/`, and registers itself."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Goal, Objective
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import points_lost, points_of
from skirmish.files.errors import BadInput, look_up
from skirmish.table.layout import Edge

GOALS: dict[str, type["GoalRule"]] = {}


class Setting(NamedTuple):
    """What a goal may refer to, as a scenario is set up."""

    edge: Edge  # the side's own
    own: list[Unit]
    enemy: list[Unit]
    objectives: tuple[Objective, ...]


class GoalRule:
    """One side's goal, in one position."""

    kind: ClassVar[str]  # its name in files, which never changes
    about: ClassVar[str]  # for whoever makes a scenario
    order: ClassVar[int] = 1000  # in lists
    keys: ClassVar[tuple[str, ...]] = ()  # the settings that a scenario may give
    deed: ClassVar[str] = ""  # what its winner did
    scores_flags: ClassVar[bool] = False
    takes_stores: ClassVar[bool] = False
    takes_captives: ClassVar[bool] = False  # followers who break at its hands are led off
    takes_the_named: ClassVar[bool] = False  # those whom it names are its prisoners if it wins
    frees_the_named: ClassVar[bool] = False  # their captors want them alive
    marches: ClassVar[bool] = False  # its side sets out for an edge
    runs_for_it: ClassVar[bool] = False  # those whom the winner leaves on the table are at the enemy's mercy
    counts_own_figures: ClassVar[bool] = False
    counts_enemy_figures: ClassVar[bool] = False
    settled_by_round: ClassVar[bool] = False  # it must still hold when the enemy has had its turn

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            GOALS[cls.kind] = cls

    def __init__(self, position: Position, side: int) -> None:
        self.position, self.side, self.goal = position, side, position.terms.sides[side].goal

    @classmethod
    def stated(cls, given: Mapping[str, Any], setting: Setting) -> Goal:
        """Builds the goal from a scenario's values for `keys`, or raises `BadInput`."""
        return Goal(cls.kind)

    def words(self, own: bool) -> str:
        """What the side must do, told to itself or to the enemy."""
        raise NotImplementedError

    def progress(self) -> tuple[int, int]:
        """How much is done, and how much there is to do. (0, 0) if it is won on points."""
        return 0, 0

    def so_far(self) -> str:
        """What is done, once anything is."""
        return f"{self.progress()[0]} so far"

    def is_met(self, round_over: bool = False) -> bool:
        if self.settled_by_round and not round_over:
            return False
        done, needed = self.progress()
        return 0 < needed <= done

    def lacks_figures(self) -> bool:
        """The side has too few left to meet it, and can win only by fighting."""
        return False

    def presses_on(self) -> bool:
        """Whether the side holds the loads that its goal needs, and so does not give way."""
        return False

    def is_lost(self) -> bool:
        return False

    def score(self) -> float:
        """Enemy points put out of action, and whatever the goal adds."""
        units, side = self.position.units.values(), self.side
        lost = [points_lost(u) for u in units if u.side != side and (u.fallen or u.status != "fighting")]
        return math.fsum(lost) + self.points_carried_off() + self.position.earned[self.side]

    def points_carried_off(self) -> float:
        units = self.position.units.values()
        return math.fsum(
            [points_of(u, u.size) for u in units if u.status == "through" and u.side == self.side]
        )

    def named_units(self) -> list[Unit]:
        """The units that the goal names, among those known in this position."""
        ids = {id for id, _ in self.goal.units}
        return [unit for unit in self.position.units.values() if unit.roster.id in ids]

    def is_on_its_way_past(self, mover: Unit, other: Unit) -> bool:
        """Whether pursuing this goal will take `mover` towards the enemy unit `other`."""
        if not (self.marches and (edge := self.goal.edge)):
            return False
        layout = self.position.terms.layout
        ahead, behind = (math.dist(u.places[0], layout.beside(edge, u.places[0])) for u in (other, mover))
        return ahead < behind

    @property
    def edges(self) -> str:
        """The side's own edge and its goal's, for a goal that either will meet."""
        return " or ".join(
            filter(None, dict.fromkeys((self.position.terms.sides[self.side].edge, self.goal.edge)))
        )

    @property
    def names(self) -> str:
        return " and ".join(name for _, name in self.goal.units)


def named(units: list[Unit], complaint: str) -> tuple[tuple[str, str], ...]:
    if not units:
        raise BadInput(complaint)
    return tuple((unit.id, unit.name) for unit in units)


def picked(given: Mapping[str, Any], units: list[Unit]) -> tuple[tuple[str, str], ...]:
    known = {unit.id: unit for unit in units if not unit.roster.decoy}
    chosen = [look_up("unit", id, known) for id in dict.fromkeys(given.get("units", ()))]
    return named(chosen, "it needs `units`, a list of ids.")
