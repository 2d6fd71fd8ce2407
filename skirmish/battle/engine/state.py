"""The full state of a battle, secrets included, and the steps that wait to be carried out."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from operator import gt
from typing import Any, NamedTuple

from skirmish.battle.engine.decisions import Decision, DiceCall, DiceWanted
from skirmish.battle.engine.events import Change, Changed, Ending, Entry, Event, Purpose, Rolled, Throw
from skirmish.battle.engine.immutable import altered
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.terms import Fate, Readiness, RealTable, Terms
from skirmish.battle.engine.units import Unit
from skirmish.dice.pools import Pool, goals_on
from skirmish.dice.streams import Stream
from skirmish.table.layout import Path
from skirmish.table.table import table_for

LUCK = "Luck"
_BETWEEN_SIDES = ("initiative", "deployment", "surprise")


@dataclass(frozen=True)
class Result:
    winner: int | None
    ending: Ending
    rounds: int
    scores: tuple[float, float]
    fates: dict[str, tuple[Fate, ...]]  # by roster id, one for each figure


class Test(NamedTuple):
    """A roll to be made: a check for some goals, or opposed by another unit's pool."""

    purpose: Purpose
    unit: Unit
    pool: Pool
    needs: int = 0
    opponent: Unit | None = None
    against: Pool | None = None
    hands: tuple[int, ...] = ()  # each figure's dice, when several figures roll separately


class Plan(NamedTuple):
    """A legal action: its cost, the way to carry it out, and what a preview may show."""

    carry_out: Callable[["State"], object]
    ap: float = 0.0
    paths: tuple[Path, ...] = ()
    test: Test | None = None
    strike: Strike | None = None
    then: Position | None = None  # the position of the strike, or else the resulting position
    roots: bool = False  # the unit may not move afterwards


class Step(ABC):
    """Something still to happen. Each kind is plain data with a `tag`, so a battle saves at any decision."""

    @abstractmethod
    def run(self, state: "State") -> None: ...


class Pending(Step):
    """A step whose roll a side may make again. It waits at the head of the agenda while that is decided."""

    @abstractmethod
    def again(self, state: "State", side: int) -> None: ...


@dataclass(frozen=True)
class RollStep(Pending):
    rolled: Rolled | None = field(default=None, kw_only=True)  # made, and not yet settled

    @abstractmethod
    def test(self, position: Position) -> Test | None:
        """The roll, or None if it has lapsed."""

    @abstractmethod
    def settle(self, state: "State", rolled: Rolled) -> None: ...

    def verdict(self, position: Position, test: Test, throw: Throw, against: Throw | None) -> Rolled:
        passed = any(map(gt, throw.goals_each, against.goals_each)) if against else throw.goals >= test.needs
        if against and test.opponent and test.opponent.blind:
            against = replace(against, secret=not passed)
        return Rolled(test.purpose, throw, against, test.needs, passed)

    def second_chance(self, position: Position, rolled: Rolled) -> tuple[int, str] | None:
        """The side that lost the roll and what lets it reroll, or None if it cannot."""
        loser = rolled.against if rolled.passed else rolled.throw
        return (loser.side, LUCK) if loser and position.luck_left(loser.side) else None

    def run(self, state: "State") -> None:
        if self.rolled:
            self.settle(state, self.rolled)
        elif test := self.test(state):
            self._made(state, test, throw := self._throw(state, test), self._opposing(state, test, throw))

    def again(self, state: "State", side: int) -> None:
        test, rolled = self.test(state), self.rolled
        assert test and rolled
        if side == test.unit.side:
            self._made(state, test, self._throw(state, test, rolled.against), rolled.against)
        else:
            self._made(state, test, rolled.throw, self._opposing(state, test, rolled.throw))

    def _throw(self, state: "State", test: Test, against: Throw | None = None) -> Throw:
        if state.real_table and not test.hands:
            needs = _to_beat(test, against, 1) if test.against else test.needs
            if throw := self._by_hand(state, test, needs, defends=False):
                return throw
        return state.throw(test.unit, test.pool, test.hands)

    def _opposing(self, state: "State", test: Test, throw: Throw) -> Throw | None:
        if not (test.opponent and test.against):
            return None
        if state.real_table and not test.hands:
            needs = _to_beat(test, throw, 0)
            if needs == 0:  # nothing could come of the roll, so nobody is troubled for it
                return state.throw(test.opponent, test.against)
            if own := self._by_hand(state, test, needs, defends=True):
                return own
        return state.throw(test.opponent, test.against, (test.against.dice,) * len(test.hands))

    def _by_hand(self, state: "State", test: Test, needs: int | None, defends: bool) -> Throw | None:
        unit, pool, other = (
            (test.opponent, test.against, test.unit) if defends else (test.unit, test.pool, test.opponent)
        )
        assert unit and pool
        if self.is_secret(state, unit):
            return None
        # The unit that rolls for a whole side may be a secret.
        against = other.id if other and test.purpose not in _BETWEEN_SIDES else ""
        call = DiceCall(test.purpose, unit.id, pool, 2 * pool.dice, 0, needs, defends, against)
        goals = state.by_hand(altered(call, {"strike": getattr(self, "strike", None)}))
        return None if goals is None else Throw(unit.side, unit.id, pool, (), goals)

    def is_secret(self, position: Position, unit: Unit) -> bool:
        """Whether to see the unit's dice would be to learn what a blind hides."""
        return unit.blind

    def _made(self, state: "State", test: Test, throw: Throw, against: Throw | None) -> None:
        state.emit(rolled := self.verdict(state, test, throw, against))
        if state.on_roll:
            state.on_roll(self, test, rolled)
        if chance := self.second_chance(state, rolled):
            state.then(replace(self, rolled=rolled))
            state.decision = Decision("luck", chance[0], (), getattr(self, "strike", None), rolled, chance[1])
        else:
            self.settle(state, rolled)


def _to_beat(test: Test, other: Throw | None, more: int) -> int | None:
    """The goals that win an opposed roll, once the other side's are known. A margin may count as well."""
    is_plain = test.purpose not in _BETWEEN_SIDES
    is_open = other and not (test.opponent and test.opponent.blind)
    return other.goals + more if other and is_plain and is_open else None


class State(Position):
    def __init__(self, terms: Terms, units: Iterable[Unit], dice: Stream) -> None:
        super().__init__(terms, table_for(terms.layout, terms.rules), {unit.id: unit for unit in units})
        self.dice = dice
        self.agenda: tuple[Step, ...] = ()
        self.deploying: tuple[int, ...] = ()  # the sides still to deploy
        self.next_side = 0
        self.readiness: Readiness | None = None
        self.order: tuple[str, ...] = ()  # of activation, when units act in order of Ini
        self.result: Result | None = None
        self.news: list[Entry] = []
        self.real_table: RealTable | None = None  # None too in a battle that is only imagined
        self.entered: tuple[int | None, ...] = ()  # real dice for the next step; None for the program's
        self.on_roll: Callable[[RollStep, Test, Rolled], None] | None = (
            None  # called before a roll takes effect
        )
        self._changed: dict[str, Unit] = {}
        self._goals = {face: goals_on(face, terms.rules.dice) for face in range(1, 7)}

    def copy(self) -> "State":
        other = copy.copy(self)
        other.units, other.dice, other.news, other._changed = dict(self.units), copy.copy(self.dice), [], {}
        other._on_table, other.cache = {}, {}
        return other

    def checkpoint(self) -> "State":
        """A copy that keeps what has yet to be told."""
        other = self.copy()
        other.news, other._changed = list(self.news), dict(self._changed)
        return other

    def then(self, *steps: Step) -> None:
        """Carry out these steps next, before anything that was already waiting."""
        self.agenda = (*steps, *self.agenda)

    def put(self, unit: Unit, was: str = "") -> Unit:
        self._replace(unit, was)
        if was:
            self._changed.pop(was, None)
            self.order = tuple(unit.id if other == was else other for other in self.order)
        self._changed[unit.id] = unit
        return unit

    def change(self, unit: str, change: Change | None = None, **changes: Any) -> Unit:
        changed = self.put(self.units[unit].but(**changes))
        if change:
            self.emit(Changed(unit, change))
        return changed

    def note(self, **changes: Any) -> None:
        """Updates fields of the current activation."""
        self.activation = altered(self.turn, changes)

    def use_attack(self) -> None:
        made = self.turn.attacks + 1
        self.note(attacks=made, attacked=made >= self.rules.attack.per_activation, ruling=None)

    def end_activation(self) -> None:
        unit = self.acting
        self.activation, self.next_side = None, 1 - unit.side
        if unit.fighting:
            self.change(unit.id, "done", done=True, orders=())

    def emit(self, event: Event) -> None:
        self.news.append(Entry(event, tuple(self._changed.values())))
        self._changed = {}

    def rolls_by_hand(self, side: int) -> bool:
        return self.real_table is not None and self.real_table.own_dice[side]

    def by_hand(self, call: DiceCall) -> int | None:
        """The number that was rolled with real dice, or None if the program is to roll."""
        if not self.rolls_by_hand(side := self.units[call.unit].side):
            return None
        if not self.entered:
            raise DiceWanted(Decision("dice", side, (call.unit,), call=call))
        number, self.entered = self.entered[0], self.entered[1:]
        return number

    def throw(self, unit: Unit, pool: Pool, hands: tuple[int, ...] = ()) -> Throw:
        faces = self.dice.roll(sum(hands) or pool.dice)
        goals = list(map(self._goals.__getitem__, faces))
        if not hands:
            return Throw(unit.side, unit.id, pool, faces, sum(goals))
        each = [(n, sum(goals[end - n : end])) for n, end in zip(hands, accumulate(hands), strict=True)]
        return Throw(unit.side, unit.id, pool, faces, sum(goals), hands=tuple(each))
