"""How a finished battle swung: the chance of winning as it went, where it turned, and what the dice did.

That chance is fitted to the standard rules. Under others each side's nerve, which is exact, takes its place.
"""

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
from skirmish.battle.rules.giving_way import nerve_of, share_lost
from skirmish.battle.rules.scoring import holder
from skirmish.dice.pools import goals_on
from skirmish.rules.fitted import is_standard

_TURNS = 3
_LEAST_SWING = 0.03
_A_MOVE = 0.4  # the weight given to a mere move's swing
_MOST_LINES = 4
_SLIGHT = ("stood", "dived", "arrived", "hid", "holding", "reloaded", "reloading", "spurred")
# Changes that cost no figure, but plainly help or hinder the side of the unit that undergoes them.
_HELPS, _HINDERS = ("through", "set-fire", "beat-out"), ("shaken", "grounded")
_LUCKY = 1.0  # standard deviations by which one side's dice must beat the other's, to be worth a word


class Moment(NamedTuple):
    left: int  # log entries still to come
    time: float  # in rounds, from 0
    chance: float | None  # for the first side, under the standard rules
    nerve: tuple[float, float]  # the share of its nerve that each side has left
    what_happened: str  # the action that led to this moment
    eventful: bool  # more than moving, arriving or making ready
    assets: tuple[int, int] = (0, 0)  # each side's figures, Vit, loads, flags and lesser gains so far

    @property
    def standing(self) -> float:
        """How well the first side is doing, from 0 to 1."""
        return (1 + self.nerve[0] - self.nerve[1]) / 2 if self.chance is None else self.chance


class Swing(NamedTuple):
    before: Moment
    after: Moment

    @property
    def side(self) -> int:
        """The side that gained from this swing."""
        return int(self.after.standing < self.before.standing)

    @property
    def swing(self) -> float:
        return abs(self.after.standing - self.before.standing)

    @property
    def is_credible(self) -> bool:
        """The chance is an estimate. It is believed only if it rises for the side that the deed favoured."""
        own, other = (self.after.assets[k] - self.before.assets[k] for k in (self.side, 1 - self.side))
        return own > other

    @property
    def shaken(self) -> int:
        """The side whose nerve changed most."""
        return max((0, 1), key=lambda side: abs(self.after.nerve[side] - self.before.nerve[side]))

    @property
    def height(self) -> float:
        """The y value of this swing's mark on the plot."""
        return self.after.nerve[self.shaken] if self.after.chance is None else self.after.chance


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
    def by_nerve(self) -> bool:
        return self.moments[0].chance is None

    @property
    def about(self) -> str:
        if not self.by_nerve:
            return (
                "The line is the chance of winning if veterans had played on from there, with a draw as half."
            )
        return (
            "Each line is a side's nerve: the share that is left of the losses at which it gives way, or for "
            "animals alone, of their points. The chance of winning is known only for the standard rules."
        )

    @property
    def turns(self) -> list[Swing]:
        """The greatest swings, in order of time. A mere move counts for less than other actions."""
        steps = [Swing(*pair) for pair in pairwise(self.moments) if pair[1].what_happened]
        steps.sort(key=lambda turn: -turn.swing * (1 if turn.after.eventful else _A_MOVE))
        steps = [turn for turn in steps if turn.swing >= _LEAST_SWING and turn.is_credible]
        # However many setbacks there were, the winner's best moment is told.
        won = [turn for turn in steps if turn.after.eventful and turn.side == self.winner][:1]
        greatest = won + [turn for turn in steps if turn not in won][: _TURNS - len(won)]
        return sorted(greatest, key=lambda turn: turn.before.time)

    def swing_words(self, turn: Swing) -> str:
        if self.by_nerve:
            what = f"nerve of {self.sides[turn.shaken]}"
            was, now = (moment.nerve[turn.shaken] for moment in turn)
        else:
            what = self.sides[turn.side]
            was, now = (abs(turn.side - moment.standing) for moment in turn)
        return f"Round {int(turn.before.time) + 1}, {what} from {was:.0%} to {now:.0%}"

    def turn_words(self, turn: Swing) -> str:
        return f"{self.swing_words(turn)}. {turn.after.what_happened}"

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
        how = {None: "", lucky: ", and it won"}.get(self.winner, ", and it lost all the same")
        return f"The dice favoured {self.sides[lucky]}{how}. One battle in {often} is so lopsided."


def fortunes_of(battle: Battle) -> Fortunes | None:
    """None until the battle is over, since the analysis reveals every blind."""
    if not (battle.result and battle.log) or not (found := list(_moments(battle, battle.log))):
        return None
    first, second = (side.name for side in battle.terms.sides)
    rounds, moments = [moment.time for moment in found], []
    for index, moment in enumerate(found):  # spread the moments evenly through their round
        steps = rounds.count(moment.time) - (moment.time == rounds[-1]) or 1
        moments.append(moment._replace(time=moment.time + (index - rounds.index(moment.time)) / steps))
    return Fortunes((first, second), battle.result.winner, moments, (_luck(battle, 0), _luck(battle, 1)))


def _moments(battle: Battle, log: Sequence[e.Entry]) -> Iterator[Moment]:
    """A moment before each round and activation, and at the end, each timed at its round's start."""
    scene, deeds, moves = Scene(battle.terms, (), 0), list[str](), list[str]()
    scene.units = {unit.id: unit for unit in battle.opening}
    luck, gains, fitted = [0, 0], [0, 0], is_standard(battle.terms.rules)

    def moment(left: int, to_act: int | None = None, score: float | None = None) -> Moment:
        position = Position(battle.terms, battle.state.table, scene.units)
        position.round, position.earned, position.luck_spent = scene.round, scene.earned, (luck[0], luck[1])
        chance = None if not fitted else chance_of_winning(position, 0, to_act) if score is None else score
        said, eventful = " ".join((deeds or moves)[:_MOST_LINES]), bool(deeds)
        deeds.clear()
        moves.clear()
        nerve = _nerve(position, 0), _nerve(position, 1)
        assets = _assets(position, 0) + gains[0], _assets(position, 1) + gains[1]
        return Moment(left, scene.round - 1, chance, nerve, said, eventful, assets)

    for index, entry in enumerate(log):
        event = entry.event
        if isinstance(event, e.Changed) and event.change == "activated":
            yield moment(len(log) - index, scene.units[event.unit].side)
        elif isinstance(event, e.Ended) and scene.round:
            yield moment(len(log) - index, score=score_of(event.winner, 0))
            return
        told = [line.text for line in tell(scene, entry) if line.style in ("plain", "grave")]
        (moves if _is_slight(event) else deeds).extend(told if scene.round else ())
        scene.apply(entry)
        if (side := _favoured(scene, event)) is not None:
            gains[side] += 1
        if isinstance(event, e.RolledAgain) and event.thanks_to == LUCK:
            luck[event.side] += 1
        elif isinstance(event, e.RoundBegan):
            yield moment(len(log) - index - 1)


def _is_slight(event: e.Event) -> bool:
    match event:
        case e.Moved():
            return event.pace != "charge"
        case e.Changed():
            return event.change in _SLIGHT
        case e.Revealed():
            return event.why in ("seen", "chose")
    return isinstance(event, e.GoesFirst | e.WonInitiative)


def _favoured(scene: Scene, event: e.Event) -> int | None:
    """The side that gains by an event in a way that `_assets` does not count."""
    match event:
        case e.Scored():
            return event.side
        case e.Changed() if event.change in _HELPS or (
            event.change == "safe" and scene.units[event.unit].carrying
        ):
            return scene.units[event.unit].side
        case e.Changed() if event.change in _HINDERS:
            return 1 - scene.units[event.unit].side
    return None


def _nerve(position: Position, side: int) -> float:
    nerve = nerve_of(position, side)
    if nerve is None:
        return 1 - share_lost(position, side)
    return 0.0 if nerve.is_gone else max(0.0, 1 - nerve.lost / nerve.limit)


def _assets(position: Position, side: int) -> int:
    """A broken unit counts for half, so that both its breaking and its flight are losses."""
    up = (u for u in position.units.values() if u.side == side and u.is_up and not u.captive)
    flags = sum(holder(position, flag) == side for flag in position.terms.flags)
    return 2 * flags + sum(
        ((max(1, u.vit) if u.is_character else u.size) + bool(u.carrying)) * (1 if u.broken else 2)
        for u in up
    )


def _luck(battle: Battle, side: int) -> Luck:
    throws = [throw for throw in throws_in(battle.log or ()) if throw.side == side]
    rolled, dice = sum(t.goals for t in throws), sum(len(t.faces) or t.pool.dice for t in throws)
    faces = [goals_on(face, battle.terms.rules.dice) for face in range(1, 7)]
    return Luck(rolled, dice * fmean(faces), math.sqrt(dice * pvariance(faces)))
