"""A pair is two battles on one table: with the seats swapped, under two sets of rules, or on two seeds."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from skirmish.army.forces import Recruit
from skirmish.battle.engine.events import Ending
from skirmish.rules.ruleset import Rules

if TYPE_CHECKING:
    from skirmish.scenario.building import Scenario

Force = tuple[Recruit, ...]
BySeat = tuple[float, float]  # with the first force in the west, and then in the east


class BattlePair(NamedTuple):
    table: int
    seed: int
    forces: tuple[Force, Force]


class OnLabTable(NamedTuple):
    """One battle of a pair, whose table is made by the worker."""

    pair: BattlePair
    seat: int
    rules: Rules


class RulesPair(NamedTuple):
    table: int  # the number of a lab table, or of a scenario's set-up
    seed: int
    setups: tuple["OnLabTable | Scenario", ...]  # under each set of rules
    side: int  # the side whose score is reported


class ScenarioPair(NamedTuple):
    table: int
    seeds: tuple[int, int]
    scenario: "Scenario"


class Played(NamedTuple):
    """One battle of a `ScenarioPair`."""

    winner: int | None
    ending: Ending
    rounds: int
    deeds: Mapping[str, Sequence[float]]  # each unit's `Deeds`

    @property
    def score(self) -> float:
        """The first side's score: 1 for a win, 0.5 for a draw."""
        return 0.5 if self.winner is None else 1.0 - self.winner


Pair = BattlePair | RulesPair | ScenarioPair


class PairResult(NamedTuple):
    """A pair's results, from the first force's point of view."""

    scores: BySeat  # 1 for a win, and half for a draw
    rounds: BySeat
    lost: BySeat  # the share of its points lost
    felled: BySeat  # the share of the enemy's points lost
    standings: BySeat  # how well it did, less luck. Even at 0.5, and far steadier than the score
    luck: BySeat  # what the dice added to its score
    endings: Sequence[Ending]
    deeds: Sequence[Sequence[Sequence[Sequence[float]]]]  # `Deeds`, by seat, force and unit
    used: Sequence[str]  # an `item_key` for each item used

    @property
    def score(self) -> float:
        return sum(self.scores) / 2

    @property
    def mean_luck(self) -> float:
        return sum(self.luck) / 2

    @property
    def standing(self) -> float:
        return sum(self.standings) / 2


class Fought(NamedTuple):
    pair: BattlePair
    result: PairResult


def item_key(profile: str, kind: str, name: str) -> str:
    return f"{kind}\t{name}\t{profile}"
