"""How a finished battle swung: the chance of winning as it went, where it turned, and what the dice did."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

from skirmish.ai.master.winning import chance_of_winning, score_of
from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import LUCK
from skirmish.battle.records.narration import tell
from skirmish.battle.records.scene import Scene
from skirmish.battle.records.throws import throws_in
from skirmish.dice.pools import goals_on

_TURNS = 3
_LEAST_SWING = 0.03
_A_MOVE = 0.4  # of its swing
_MOST_LINES = 4
_LUCKY = 1.0  # standard deviations by which one side's dice must beat the other's, to be worth a word


class Moment(NamedTuple):
    left: int  # entries of the log that are still to come
    time: float  # in rounds, from 0
    chance: float  # for the first side
    deed: str  # that led to it
    eventful: bool = True  # more than a move or an arrival


class Turn(NamedTuple):
    before: Moment
    after: Moment

    @property
    def side(self) -> int:
        """That gained by it."""
        return int(self.after.chance < self.before.chance)

    @property
    def swing(self) -> float:
        return abs(self.after.chance - self.before.chance)


class Luck(NamedTuple):
    rolled: int  # goals
    expected: float
    spread: float  # the standard deviation


class Fortunes(NamedTuple):
    sides: tuple[str, str]
    winner: int | None
    moments: list[Moment]
    luck: tuple[Luck, Luck]

    @property
    def turns(self) -> list[Turn]:
        """The greatest swings, in the order in which they came. A mere move must make a greater one."""
        steps = [Turn(*pair) for pair in pairwise(self.moments) if pair[1].deed]
        steps.sort(key=lambda turn: -turn.swing * (1 if turn.after.eventful else _A_MOVE))
        steps = [turn for turn in steps if turn.swing >= _LEAST_SWING]
        # However many setbacks there were, the winner's best moment is told.
        won = [turn for turn in steps if turn.after.eventful and turn.side == self.winner][:1]
        greatest = won + [turn for turn in steps if turn not in won][: _TURNS - len(won)]
        return sorted(greatest, key=lambda turn: turn.before.time)

    def swing_words(self, turn: Turn) -> str:
        side = turn.side
        was, now = (abs(side - moment.chance) for moment in turn)
        return f"Round {int(turn.before.time) + 1}, {self.sides[side]} from {was:.0%} to {now:.0%}"

    def turn_words(self, turn: Turn) -> str:
        return f"{self.swing_words(turn)}. {turn.after.deed}"

    @property
    def luck_words(self) -> str:
        each = (
            f"{name} rolled {luck.rolled} goals against {luck.expected:.0f} expected"
            for name, luck in zip(self.sides, self.luck, strict=True)
        )
        return f"{'; '.join(each)}. {self.luck_verdict}"

    @property
    def luck_verdict(self) -> str:
        first, second = self.luck
        lead = (first.rolled - first.expected - second.rolled + second.expected) / (
            math.hypot(first.spread, second.spread) or 1
        )
        lucky, often = int(lead < 0), max(2, round(1 / max(0.001, 2 * NormalDist().cdf(-abs(lead)))))
        if abs(lead) < _LUCKY:
            return "The dice were about even."
        how = (
            ""
            if self.winner is None
            else ", and it won"
            if lucky == self.winner
            else ", and it lost all the same"
        )
        return f"The dice favoured {self.sides[lucky]}{how}. One battle in {often} is so lopsided."


def fortunes_of(battle: Battle) -> Fortunes | None:
    """It looks under every blind, so there is none until the battle is over."""
    if not (battle.result and battle.log) or not (found := list(_moments(battle, battle.log))):
        return None
    first, second = (side.name for side in battle.terms.sides)
    rounds = [number for number, *_ in found]
    moments = [
        Moment(
            left,
            number
            - 1
            + (index - rounds.index(number)) / (rounds.count(number) - (number == rounds[-1]) or 1),
            chance,
            deed,
            eventful,
        )
        for index, (number, left, chance, deed, eventful) in enumerate(found)
    ]
    return Fortunes((first, second), battle.result.winner, moments, (_luck(battle, 0), _luck(battle, 1)))


def _moments(battle: Battle, log: Sequence[e.Entry]) -> Iterator[tuple[int, int, float, str, bool]]:
    """Before each round and each activation, and at the end."""
    scene, deeds, moves = Scene(battle.terms, (), 0), list[str](), list[str]()
    scene.units = {unit.id: unit for unit in battle.opening}
    earned, luck = [0, 0], [0, 0]

    def moment(left: int, chance: float) -> tuple[int, int, float, str, bool]:
        said, eventful = " ".join((deeds or moves)[:_MOST_LINES]), bool(deeds)
        deeds.clear()
        moves.clear()
        return scene.round, left, chance, said, eventful

    def as_it_stands(to_act: int | None) -> float:
        position = Position(battle.terms, battle.state.table, scene.units)
        position.round, position.earned, position.luck_spent = (
            scene.round,
            (earned[0], earned[1]),
            (luck[0], luck[1]),
        )
        return chance_of_winning(position, 0, to_act)

    for index, entry in enumerate(log):
        event = entry.event
        if isinstance(event, e.Changed) and event.change == "activated":
            yield moment(len(log) - index, as_it_stands(scene.units[event.unit].side))
        elif isinstance(event, e.Ended) and scene.round:
            yield moment(len(log) - index, score_of(event.winner, 0))
            return
        told = [line.text for line in tell(scene, entry) if line.style in ("plain", "grave")]
        slight = isinstance(event, e.Moved | e.GoesFirst) or (
            isinstance(event, e.Changed) and event.change in ("stood", "dived", "arrived")
        )
        charges = isinstance(event, e.Moved) and event.pace == "charge"
        (moves if slight and not charges else deeds).extend(told if scene.round else ())
        scene.apply(entry)
        if isinstance(event, e.Scored):
            earned[event.side] += event.points
        elif isinstance(event, e.RolledAgain) and event.thanks_to == LUCK:
            luck[event.side] += 1
        elif isinstance(event, e.RoundBegan):
            yield moment(len(log) - index - 1, as_it_stands(None))


def _luck(battle: Battle, side: int) -> Luck:
    throws = [throw for throw in throws_in(battle.log or ()) if throw.side == side]
    rolled, dice = sum(throw.goals for throw in throws), sum(len(throw.faces) for throw in throws)
    faces = [goals_on(face, battle.terms.rules.dice) for face in range(1, 7)]
    return Luck(rolled, dice * fmean(faces), math.sqrt(dice * pvariance(faces)))
