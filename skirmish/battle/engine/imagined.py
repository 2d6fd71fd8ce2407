"""A hypothetical battle, built from one side's view with its own dice, for trying out plans."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Throw
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.dice.pools import Pool
from skirmish.dice.streams import Stream

_FACES = 20_000
_A_HAND = 24  # faces between one figure's dice and the next's


@cache
def _faces() -> tuple[int, ...]:
    return tuple(Random(0).choices(range(1, 7), k=2 * _FACES))


@dataclass
class SharedDice(Stream):
    """Gives each unit the same luck in every plan that is tried with it, so that only the plans differ."""

    starts: dict[tuple[object, int], int] = field(default_factory=dict)
    made: dict[object, int] = field(default_factory=dict)
    thrower: object = None
    hands: tuple[int, ...] = ()

    def again(self) -> "SharedDice":
        return SharedDice(self.seed, starts=self.starts)

    def roll(self, dice: int) -> tuple[int, ...]:
        thrower, hands, self.thrower, self.hands = self.thrower, self.hands or (dice,), None, ()
        self.draws += 1
        self.made[thrower] = number = self.made.get(thrower, 0) + 1
        if (thrower, number) not in self.starts:
            self.starts[thrower, number] = int(Stream(self.seed, len(self.starts)).uniform(0, _FACES))
        start, faces = self.starts[thrower, number], _faces()
        firsts = ((start + k * _A_HAND, count) for k, count in enumerate(hands))
        return tuple([face for first, count in firsts for face in faces[first : first + count]])


class _State(State):
    def throw(self, unit: Unit, pool: Pool, hands: tuple[int, ...] = ()) -> Throw:
        assert isinstance(self.dice, SharedDice)
        is_acting = self.activation and self.activation.unit == unit.id
        self.dice.thrower, self.dice.hands = (unit.id, is_acting), hands
        return super().throw(unit, pool, hands)


class Imagined(Battle):
    @classmethod
    def seen_in(cls, view: View, guesses: Iterable[Unit]) -> "Imagined":
        """Builds a battle from a view with no attack or move pending. `guesses` replace enemy blinds."""
        state = _State(view.terms, (view.units | {unit.id: unit for unit in guesses}).values(), SharedDice(0))
        state.round, state.order = view.round, view.order
        state.earned, state.luck_spent = view.earned, view.luck_spent
        state.activation, state.decision, state.next_side = view.activation, view.decision, view.side
        return cls(state, 0, (), None)

    def branch(self, dice: SharedDice) -> "Imagined":
        """A copy to play on from. It shares the views, and so their cached plans."""
        other = Imagined(self.state.copy(), 0, (), None)
        other.state.dice, other._views = dice, self._views
        return other
