"""A hypothetical battle, built from one side's view with its own dice, for trying out plans."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Throw
from skirmish.battle.engine.state import State, Step
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import wound_odds
from skirmish.battle.rules import attacks
from skirmish.dice.odds import Chances, odds_under
from skirmish.dice.pools import Pool
from skirmish.dice.streams import Stream, derive

STRATA = 6  # rollouts in which each roll goes once from its worst to its best


@dataclass
class SharedDice(Stream):
    """The luck of one rollout, by Latin hypercube sampling.

    Each unit has the same luck in every plan that is tried with this `number`, so that only the plans differ.
    """

    number: int = 0
    known: dict[Hashable, list[float]] = field(default_factory=dict)  # may be shared by all with this seed
    made: dict[Hashable, int] = field(default_factory=dict)

    def outcome(self, roller: Hashable, chances: Chances) -> int:
        """An index into `chances`, for the roller's next roll."""
        self.draws += 1
        self.made[roller] = count = self.made.get(roller, 0) + 1
        batch, turn = divmod(self.number, STRATA)
        if (key := (roller, count, batch)) not in self.known:
            stream = Stream(derive(self.seed, *key))
            offset, strata = stream.uniform(), sorted(range(STRATA), key=lambda _: stream.uniform())
            self.known[key] = [(stratum + offset) / STRATA for stratum in strata]
        return min(len(chances) - 1, int(chances.cumsum().searchsorted(self.known[key][turn])))


@dataclass(frozen=True)
class _DrawWounds(Step):
    """In place of an attack's rolls, one draw from their exact odds. Nobody spends Luck on it."""

    strike: Strike

    def run(self, state: State) -> None:
        assert isinstance(state.dice, SharedDice)
        if attacks.goes_ahead(state, strike := self.strike):
            odds = wound_odds(facts_of_strike(state, strike), attacks.most_wounds(state, strike))
            attacks.land(state, strike, state.dice.outcome((strike.attacker, strike.answers is None), odds))


class _State(State):
    dice: SharedDice

    def then(self, *steps: Step) -> None:
        super().then(*[_DrawWounds(s.strike) if isinstance(s, attacks.RollToHit) else s for s in steps])

    def throw(self, unit: Unit, pool: Pool, hands: tuple[int, ...] = ()) -> Throw:
        goals = self.dice.outcome(unit.id, odds_under(self.rules.dice).goals(pool.dice))
        return Throw(unit.side, unit.id, pool, (), goals)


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
