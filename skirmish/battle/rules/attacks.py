"""The steps that every attack goes through: bodyguard, Dive!, to hit, damage."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.decisions import Decision, DiceCall
from skirmish.battle.engine.events import Attacked, Rolled, Throw
from skirmish.battle.engine.immutable import altered
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import LUCK, RollStep, State, Step, Test
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.rules import bodyguard, bursts, firing, hiding, melee, pools
from skirmish.battle.rules.wounds import wound


def step_forward(state: State, weapon: Weapon | None = None) -> None:
    """The acting unit uses its attack, which gives it away unless the weapon is silent."""
    state.use_attack()
    if state.acting.hidden and weapon and hiding.is_silent(state.rules, weapon):
        hiding.stay_hidden(state, state.turn.unit)
    elif state.acting.hidden:
        hiding.reveal_the_exposed(state, [(state.turn.unit, "attacked")])


def hit_test(position: Position, strike: Strike, figures: int = 1) -> Test:
    """The roll to hit, made separately by each of `figures` figures."""
    pool, against = pools.hit_pools(facts_of_strike(position, strike))
    hands = (pool.dice,) * figures if figures > 1 else ()
    attacker, target = position.units[strike.attacker], position.units[strike.target]
    return Test("hit", attacker, pool, 0, target, against, hands)


def damage_test(position: Position, strike: Strike, *margins: int) -> Test:
    """The damage roll for one or more hits, given the margin of each."""
    pool, against = pools.damage_pools(facts_of_strike(position, strike))
    each = [pools.with_margin(pool, margin, position.rules.attack, position.rules.dice) for margin in margins]
    hands = tuple([hit.dice for hit in each]) if len(each) > 1 else ()
    shown = pool.ready(position.rules.dice) if hands else each[0]
    attacker, target = position.units[strike.attacker], position.units[strike.target]
    return Test("damage", attacker, shown, 0, target, against, hands)


def wounds_from(position: Position, strike: Strike, margins: Iterable[int]) -> int:
    """The wounds that an attack causes, given the margins of its damage rolls."""
    most = most_wounds(position, strike)
    each = pools.wound_limit_a_roll(facts_of_strike(position, strike), most)
    return min(most, sum([max(0, min(margin, each)) for margin in margins]))


def most_wounds(position: Position, strike: Strike) -> int:
    vit = position.units[strike.target].vit
    return pools.wound_limit(facts_of_strike(position, strike), vit, len(strike.exposed))


@dataclass(frozen=True)
class Declare(Step):
    strike: Strike
    measured: bool = False  # the players at a real table have had their say
    tag: Literal["declare"] = "declare"

    def run(self, state: State) -> None:
        strike = self.strike
        if strike.bystander and not state.units[strike.target].fighting:  # it fled earlier in this blast
            return
        if state.real_table and strike.mode == "shot" and not (self.measured or strike.bystander):
            state.decision = Decision("ruling", state.units[strike.attacker].side, (), strike)
            return
        firing.discharge(state, strike)
        state.emit(Attacked(strike))
        state.then(*map(Declare, bursts.on_bystanders(state, strike)))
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
        state.change(strike.target, "dived", prone=not springs_up(state, strike))
        strike = altered(strike, {"dived": True})
    state.then(RollToHit(strike))


def goes_ahead(position: Position, strike: Strike) -> bool:
    attacker = position.units[strike.attacker]
    return attacker.fighting and not attacker.broken  # a fearsome guard may have broken it


@dataclass(frozen=True)
class RollToHit(RollStep):
    strike: Strike
    # Rolls made and wounds so far, for a version 1 save that stopped partway through a group's rolls.
    made: int = 0
    wounds: int = 0
    tag: Literal["hit"] = "hit"

    def run(self, state: State) -> None:
        by_hand = state.real_table and state.rolls_by_hand(state.units[self.strike.attacker].side)
        if by_hand and not self.rolled and (test := self.test(state)) and test.hands:
            state.then(RollVolley(self.strike))
        else:
            super().run(state)

    def test(self, position: Position) -> Test | None:
        if not goes_ahead(position, self.strike):
            return None
        left = pools.rolls_to_hit(facts_of_strike(position, self.strike)) - self.made
        return hit_test(position, self.strike, len(self.rolled.margins) if self.rolled else left)

    def settle(self, state: State, rolled: Rolled) -> None:
        made = self.made + len(rolled.margins)
        if hits := [margin for margin in rolled.margins if margin > 0]:
            state.then(RollDamage(self.strike, hits[0], made - 1, self.wounds, tuple(hits[1:])))
        else:
            _go_on(state, self.strike, made, self.wounds)


@dataclass(frozen=True)
class RollVolley(RollStep):
    """All the rolls of several figures' attack, made with real dice. Its "goals" are the wounds."""

    strike: Strike
    tag: Literal["volley"] = "volley"

    def test(self, position: Position) -> Test:
        hit = hit_test(position, self.strike)
        return Test("volley", hit.unit, hit.pool, 1)

    def run(self, state: State) -> None:
        if self.rolled:
            self.settle(state, self.rolled)
        else:
            self.again(state, state.units[self.strike.attacker].side)

    def again(self, state: State, side: int) -> None:
        test, most = self.test(state), most_wounds(state, self.strike)
        wounds = state.by_hand(DiceCall("volley", test.unit.id, test.pool, most, strike=self.strike))
        if wounds is None:
            RollStep.run(RollToHit(self.strike), state)
        else:
            self._made(state, test, Throw(test.unit.side, test.unit.id, test.pool, (), wounds), None)

    def second_chance(self, position: Position, rolled: Rolled) -> tuple[int, str] | None:
        side = position.units[self.strike.target if rolled.passed else self.strike.attacker].side
        return (side, LUCK) if position.luck_left(side) else None

    def settle(self, state: State, rolled: Rolled) -> None:
        land(state, self.strike, rolled.throw.goals)


@dataclass(frozen=True)
class RollDamage(RollStep):
    strike: Strike
    margin: int
    made: int = 0
    wounds: int = 0
    more: tuple[int, ...] = ()  # the margins of the group's other hits
    tag: Literal["damage"] = "damage"

    def test(self, position: Position) -> Test:
        return damage_test(position, self.strike, self.margin, *self.more)

    def settle(self, state: State, rolled: Rolled) -> None:
        wounds = self.wounds + wounds_from(state, self.strike, rolled.margins)
        _go_on(state, self.strike, self.made + 1, wounds)


def _go_on(state: State, strike: Strike, made: int, wounds: int) -> None:
    most = most_wounds(state, strike)
    if made < pools.rolls_to_hit(facts_of_strike(state, strike)) and wounds < most:
        state.then(RollToHit(strike, made, wounds))
    else:
        land(state, strike, min(wounds, most))


def land(state: State, strike: Strike, wounds: int) -> None:
    if strike.mode != "shot":
        state.then(AfterBlow(strike, wounds))
    if wounds:
        stays_down = strike.dived and wounds >= wounds_to_ground(state, strike)
        wound(state, strike.target, strike.exposed, wounds)
        if stays_down and state.units[strike.target].fighting:
            state.change(strike.target, "grounded", prone=True)


def springs_up(position: Position, strike: Strike) -> bool:
    """Whether a target that dives is up again at once: irregulars are, and anyone who is on the move."""
    return strike.running == strike.target or position.units[strike.target].is_irregular


def wounds_to_ground(position: Position, strike: Strike) -> float:
    """The wounds that keep down a target that would spring up. One gun must fell two to pin a group."""
    runs_on = strike.running == strike.target and position.rules.special.hold_stops == "nobody"
    if runs_on or not springs_up(position, strike):
        return math.inf
    return 1 if len(strike.figures) > 1 else min(2, position.units[strike.target].size)


@dataclass(frozen=True)
class AfterBlow(Step):
    """The target strikes back if it can, and then whoever has had the worst of it gives ground."""

    strike: Strike
    wounds: int
    tag: Literal["after-blow"] = "after-blow"

    def run(self, state: State) -> None:
        strike = self.strike
        if answer := melee.blow_in_return(state, strike, self.wounds):
            state.change(answer.attacker, struck_back=True)
            state.then(Declare(answer))
            return
        attacker, target = state.units[strike.attacker], state.units[strike.target]
        taken = strike.answers or 0
        if self.wounds != taken:
            melee.fall_back(state, *((target, attacker) if self.wounds > taken else (attacker, target)))
