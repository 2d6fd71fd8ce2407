"""A bodyguard steps in for its ward, or nobody does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from skirmish.battle.engine.action import Action, RollWords
from skirmish.battle.engine.events import Guarded, Moved, Rolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.views import View
from skirmish.battle.rules import bodyguard, hiding
from skirmish.battle.rules.attacks import RollToHit, offer_dive
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.contact import meet
from skirmish.rules.ruleset import Rules


@dataclass(frozen=True)
class Guard(Action):
    unit: str | None = None  # None if nobody steps in
    tag, title, answers, topic = "guard", "Bodyguard", ("bodyguard",), "bodyguard"
    rolls: ClassVar = {"intercept": RollWords("Bodyguard", "in time", "too slow")}

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return map(cls, (None, *view.asked.units))

    @property
    def declines(self) -> bool:
        return self.unit is None

    def plan(self, position: Position) -> Plan:
        strike, name = position.asked.strike, self.unit
        assert strike is not None
        if name is None:
            return Plan(lambda state: offer_dive(state, strike), strike=strike, then=position)
        require(name in position.asked.units, "That unit cannot step in.")
        unit = position.units[name]
        if strike.mode != "shot":
            moved = bodyguard.stepped_in(position, unit, strike)
            assert moved is not None
            then, step = position.supposing(moved), Intercept(strike, name)
            blow = bodyguard.redirected(then, strike, moved)
            return Plan(lambda state: state.then(step), test=step.test(position), strike=blow, then=then)
        shot = bodyguard.redirected(position, strike, unit)

        def carry_out(state: State) -> None:
            hiding.reveal(state, name, "guarded")
            state.change(name, guarded=unit.guarded + 1)
            state.emit(Guarded(name, strike.target))
            offer_dive(state, shot)

        return Plan(carry_out, strike=shot, then=position)

    @classmethod
    def reference(cls, rules: Rules) -> str:
        guard = rules.bodyguard
        return (
            f'Within {guard.within:g}" of a character, it takes {guard.shots_per_round} shot a round for it, '
            f"or steps into a close combat with {guard.goals} goal on M."
        )


@dataclass(frozen=True)
class Intercept(RollStep):
    strike: Strike
    guard: str
    tag: Literal["intercept"] = "intercept"

    def test(self, position: Position) -> Test:
        return bodyguard.intercept_test(position, position.units[self.guard])

    def settle(self, state: State, rolled: Rolled) -> None:
        if not rolled.passed:
            state.then(RollToHit(self.strike))
            return
        hiding.reveal(state, self.guard, "guarded")
        state.emit(Guarded(self.guard, self.strike.target))
        before = state.units[self.guard]
        moved = bodyguard.stepped_in(state, before, self.strike)
        assert moved is not None
        touching = tuple(enemy.id for enemy in state.in_contact(before))
        if moved is not before:
            state.put(moved)
            state.emit(Moved(moved.id, tuple(zip(before.places, moved.places, strict=True)), "guard"))
        state.then(RollToHit(bodyguard.redirected(state, self.strike, moved)))
        hiding.reveal_the_exposed(state)
        meet(state, moved, touching)
