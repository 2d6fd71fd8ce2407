"""The opening roll of a battle in which one side means to surprise the other."""

import math
from dataclasses import dataclass, replace
from typing import Literal, get_args

from skirmish.battle.engine.events import Rolled, Surprised, Throw
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.terms import Readiness, Surprise
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import facts_of
from skirmish.battle.rules import hiding, warning
from skirmish.battle.rules.initiative import BeginRound
from skirmish.battle.rules.traits import with_traits
from skirmish.dice.odds import odds_under
from skirmish.dice.pools import Pool
from skirmish.table.placing import least_gap


def readiness(position: Position, margin: int) -> Readiness:
    wide = position.rules.surprise.margin
    if margin <= 0:
        return "caught" if margin <= -wide else "startled"
    return "ready" if margin < wide else "forewarned"


def _surprise(position: Position) -> Surprise:
    assert position.terms.surprise is not None
    return position.terms.surprise


def lookout(position: Position) -> tuple[Unit, Pool]:
    """The unit that rolls for the side that may be surprised, and its pool."""

    def eyes(unit: Unit) -> Pool:
        if unit.blind:  # it keeps no lookout, since its Mind is a secret
            return Pool.of("Mind", 0)
        return with_traits(Pool.of("Mind", unit.profile.m), "surprise", facts_of(position, unit))

    units = position.on_table(_surprise(position).side)
    best = max(units, key=lambda unit: (not unit.is_a_held_explorer, eyes(unit).dice))
    return best, warning.with_scouts(eyes(best), position).ready(position.rules.dice)


def chances(position: Position) -> dict[Readiness, float]:
    """The chance of each result of one surprise roll, from the worst to the best."""
    odds = odds_under(position.rules.dice)
    stealth = _surprise(position).stealth.ready(position.rules.dice)
    found: dict[Readiness, float] = dict.fromkeys(get_args(Readiness), 0.0)
    for ours, chance in enumerate(odds.goals(lookout(position)[1].dice).tolist()):
        for theirs, other in enumerate(odds.goals(stealth.dice).tolist()):
            found[readiness(position, ours - theirs)] += chance * other
    return found


def take_by_surprise(state: State, result: Readiness) -> None:
    side = _surprise(state).side
    for unit in state.on_table(side) if result == "caught" else ():
        state.change(unit.id, ap_lost=math.floor(unit.profile.ap * state.rules.surprise.caught_share))
    state.readiness = result
    state.emit(Surprised(side, result))
    hiders = [enemy for enemy in state.on_table(1 - side) if enemy.hidden]
    if result == "forewarned" and hiders:
        nearest = min(hiders, key=lambda enemy: least_gap(enemy.bases, state.enemy_bases(enemy)))
        hiding.reveal_the_exposed(state, [(nearest.id, "forewarned")])
    if state.terms.column and warning.stands_to(state.rules, result):
        warning.stand_to(state, side)
    first = None if result == "ready" else side if result == "forewarned" else 1 - side
    state.then(*warning.searches(state), BeginRound(first))


@dataclass(frozen=True)
class RollSurprise(RollStep):
    tries: int = 0  # second chances that have been taken
    tag: Literal["surprise"] = "surprise"

    def test(self, position: Position) -> Test:
        surprise, dice = _surprise(position), position.rules.dice
        unit, pool = lookout(position)
        return Test("surprise", unit, pool, 0, position.enemies(unit)[0], surprise.stealth.ready(dice))

    def verdict(self, position: Position, test: Test, throw: Throw, against: Throw | None) -> Rolled:
        assert against is not None
        return Rolled("surprise", throw, replace(against, unit=""), 0, throw.goals > against.goals)

    def second_chance(self, position: Position, rolled: Rolled) -> tuple[int, str] | None:
        surprise = _surprise(position)
        if self.tries < len(surprise.second_chances) and readiness(position, rolled.margin) != "forewarned":
            return surprise.side, surprise.second_chances[self.tries]
        return super().second_chance(position, rolled)

    def again(self, state: State, side: int) -> None:
        RollStep.again(replace(self, tries=self.tries + (side == _surprise(state).side)), state, side)

    def settle(self, state: State, rolled: Rolled) -> None:
        take_by_surprise(state, readiness(state, rolled.margin))
