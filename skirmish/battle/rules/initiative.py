"""Who goes first in a round."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import GoesFirst, OrderSet, Rolled, RoundBegan, Throw, WonInitiative
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import RollStep, State, Step, Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import units_of
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool


@dataclass(frozen=True)
class BeginRound(Step):
    first: int | None = None  # a side that goes first by surprise
    tag: Literal["round"] = "round"

    def run(self, state: State) -> None:
        state.round += 1
        for unit in [*state.on_table(0), *state.on_table(1)]:
            if unit.done or unit.guarded or unit.struck_back:
                state.change(unit.id, done=False, guarded=0, struck_back=False)
        state.emit(RoundBegan(state.round))
        if state.rules.round.initiative == "order":
            order = _falling_order(state)
            state.order = tuple(sorted(order, key=lambda name: state.units[name].side != self.first))
            state.emit(OrderSet(state.order))
        elif self.first is None:
            state.then(RollBetweenSides("initiative"))
        else:
            state.next_side = self.first
            state.emit(GoesFirst(self.first))


@dataclass(frozen=True)
class RollBetweenSides(RollStep):
    """The leaders roll Ini. A tie goes to the higher Ini, or is rolled again."""

    purpose: Literal["initiative", "deployment"]
    tag: Literal["between-sides"] = "between-sides"

    def test(self, position: Position) -> Test | None:
        first, second = (_roller(position, side) for side in (0, 1))
        if first is None or second is None:  # a side's last blind has just found no room
            return None
        pools = [
            ready_pool(Pool.of("Initiative", unit.profile.ini), "initiative", position, unit)
            for unit in (first, second)
        ]
        return Test(self.purpose, first, pools[0], 0, second, pools[1])

    def verdict(self, position: Position, test: Test, throw: Throw, against: Throw | None) -> Rolled:
        assert against and test.opponent
        throw = replace(throw, secret=self.is_secret(position, test.unit))
        against = replace(against, secret=self.is_secret(position, test.opponent))
        return Rolled(self.purpose, throw, against, 0, _mark(throw) > _mark(against))

    def is_secret(self, position: Position, unit: Unit) -> bool:
        """Another unit's roll would tell that no blind hides a better Ini."""
        blinds = any(other.blind for other in position.on_table(unit.side))
        return unit.blind or not unit.fighting or (blinds and not unit.roster.leader)

    def second_chance(self, position: Position, rolled: Rolled) -> tuple[int, str] | None:
        return None if _level(rolled) else super().second_chance(position, rolled)

    def settle(self, state: State, rolled: Rolled) -> None:
        winner = 0 if rolled.passed else 1
        if _level(rolled):
            state.then(RollBetweenSides(self.purpose))
        elif self.purpose == "deployment":
            state.deploying = (1 - winner, winner)
        else:
            state.emit(WonInitiative(winner))
            state.decision = Decision("first", winner)


def _mark(throw: Throw) -> tuple[int, int]:
    return throw.goals, throw.pool.parts[0][1]


def _level(rolled: Rolled) -> bool:
    return rolled.against is not None and _mark(rolled.throw) == _mark(rolled.against)


def _roller(position: Position, side: int) -> Unit | None:
    units = [u for u in units_of(position, side) if u.status in ("waiting", "placed", "fighting")]
    return max(units, key=lambda u: (u.roster.leader, not u.is_a_held_explorer, u.profile.ini), default=None)


def _falling_order(state: State) -> tuple[str, ...]:
    def ini(unit: Unit) -> int:
        return state.rules.blinds.initiative if unit.blind else unit.profile.ini

    def roll_off(tied: list[Unit]) -> list[Unit]:
        if len(tied) == 1:
            return tied
        goals = {}
        for unit in tied:
            throw = state.throw(unit, Pool.of("Initiative", ini(unit)).ready(state.rules.dice))
            state.emit(Rolled("roll-off", throw, None, 0, True))
            goals[unit.id] = throw.goals
        ranked = sorted(tied, key=lambda unit: -goals[unit.id])
        return [u for _, level in groupby(ranked, lambda unit: goals[unit.id]) for u in roll_off(list(level))]

    units = sorted([*state.on_table(0), *state.on_table(1)], key=lambda unit: -ini(unit))
    return tuple(unit.id for _, tied in groupby(units, ini) for unit in roll_off(list(tied)))
