"""The steps that every attack goes through: bodyguard, Dive!, to hit, damage."""

from dataclasses import dataclass, replace
from typing import Literal

from skirmish.battle.actions import Decision, Dive, Guard
from skirmish.battle.events import Attacked, Guarded, Moved, Rolled
from skirmish.battle.facts import facts_of_strike
from skirmish.battle.position import Position
from skirmish.battle.rules import bodyguard, hiding, pools
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.contact import meet
from skirmish.battle.rules.wounds import wound
from skirmish.battle.state import Plan, RollStep, State, Step, Test
from skirmish.battle.strikes import Strike


def step_forward(state: State) -> None:
    """The acting unit uses its attack, which gives it away."""
    state.use_attack()
    if state.acting.hidden:
        hiding.reveal_the_exposed(state, [(state.turn.unit, "attacked")])


def hit_test(position: Position, strike: Strike) -> Test:
    pool, against = pools.hit_pools(facts_of_strike(position, strike))
    return Test("hit", position.units[strike.attacker], pool, 0, position.units[strike.target], against)


def damage_test(position: Position, strike: Strike, margin: int) -> Test:
    pool, against = pools.damage_pools(facts_of_strike(position, strike))
    pool = pools.with_margin(pool, margin, position.rules.attack, position.rules.dice)
    return Test("damage", position.units[strike.attacker], pool, 0, position.units[strike.target], against)


def most_wounds(position: Position, strike: Strike) -> int:
    return pools.wound_limit(
        facts_of_strike(position, strike), position.units[strike.target].vit, len(strike.exposed)
    )


@dataclass(frozen=True)
class Declare(Step):
    strike: Strike
    tag: Literal["declare"] = "declare"

    def run(self, state: State) -> None:
        strike = self.strike
        state.emit(Attacked(strike))
        if guards := bodyguard.guards_for(state, strike):
            state.decision = Decision("bodyguard", state.units[strike.target].side, guards, strike)
        else:
            _offer_dive(state, strike)


def guard(position: Position, decision: Decision, action: Guard) -> Plan:
    strike, name = decision.strike, action.unit
    assert strike is not None
    if name is None:
        return Plan(lambda state: _offer_dive(state, strike), strike=strike, then=position)
    require(name in decision.units, "That unit cannot step in.")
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
        _offer_dive(state, shot)

    return Plan(carry_out, strike=shot, then=position)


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
        state.put(moved)
        state.emit(Moved(moved.id, tuple(zip(before.places, moved.places, strict=True)), "guard"))
        state.then(RollToHit(bodyguard.redirected(state, self.strike, moved)))
        hiding.reveal_the_exposed(state)
        meet(state, moved)


def _offer_dive(state: State, strike: Strike) -> None:
    choice = pools.diving(facts_of_strike(state, strike))
    if choice == "may":
        state.decision = Decision("dive", state.units[strike.target].side, (strike.target,), strike)
    else:
        _roll(state, strike, dives=choice == "always")


def dive(position: Position, decision: Decision, action: Dive) -> Plan:
    strike = decision.strike
    assert strike is not None
    return Plan(lambda state: _roll(state, strike, action.yes), strike=strike, then=position)


def _roll(state: State, strike: Strike, dives: bool) -> None:
    if dives:
        state.change(strike.target, "dived", prone=strike.running != strike.target)
        strike = replace(strike, dived=True)
    state.then(RollToHit(strike))


@dataclass(frozen=True)
class RollToHit(RollStep):
    strike: Strike
    # Where a group attacks figure by figure: how many have rolled, and the wounds that they have done.
    made: int = 0
    wounds: int = 0
    tag: Literal["hit"] = "hit"

    def test(self, position: Position) -> Test | None:
        attacker = position.units[self.strike.attacker]
        # A fearsome guard can break the attacker before the blow falls.
        return hit_test(position, self.strike) if attacker.fighting and not attacker.broken else None

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            state.then(RollDamage(self.strike, rolled.margin, self.made, self.wounds))
        else:
            _go_on(state, self.strike, self.made + 1, self.wounds)


@dataclass(frozen=True)
class RollDamage(RollStep):
    strike: Strike
    margin: int
    made: int = 0
    wounds: int = 0
    tag: Literal["damage"] = "damage"

    def test(self, position: Position) -> Test:
        return damage_test(position, self.strike, self.margin)

    def settle(self, state: State, rolled: Rolled) -> None:
        most = pools.wound_limit_a_roll(facts_of_strike(state, self.strike), most_wounds(state, self.strike))
        done = max(0, min(rolled.margin, most))
        _go_on(state, self.strike, self.made + 1, self.wounds + done)


def _go_on(state: State, strike: Strike, made: int, wounds: int) -> None:
    most = most_wounds(state, strike)
    if made < pools.rolls_to_hit(facts_of_strike(state, strike)) and wounds < most:
        state.then(RollToHit(strike, made, wounds))
    elif wounds:
        wound(state, strike, min(wounds, most))
