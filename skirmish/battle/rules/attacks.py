"""The steps that every attack goes through: bodyguard, Dive!, to hit, damage."""

from dataclasses import dataclass, replace
from typing import Literal

from skirmish.battle.decisions import Decision
from skirmish.battle.events import Attacked, Rolled
from skirmish.battle.facts import facts_of_strike
from skirmish.battle.position import Position
from skirmish.battle.rules import bodyguard, hiding, pools
from skirmish.battle.rules.wounds import wound
from skirmish.battle.state import RollStep, State, Step, Test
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
            offer_dive(state, strike)


def offer_dive(state: State, strike: Strike) -> None:
    choice = pools.diving(facts_of_strike(state, strike))
    if choice == "may":
        state.decision = Decision("dive", state.units[strike.target].side, (strike.target,), strike)
    else:
        roll(state, strike, dives=choice == "always")


def roll(state: State, strike: Strike, dives: bool) -> None:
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
