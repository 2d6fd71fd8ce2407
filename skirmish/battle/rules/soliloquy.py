"""Soliloquy Attack: a character's words shake an enemy."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.actions import Illegal, Soliloquy
from skirmish.battle.events import Rolled
from skirmish.battle.position import Position, within
from skirmish.battle.rules import attacks
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.checks import drilled, enemy_named, figure, may_attack, require
from skirmish.battle.rules.courage import CheckCourage
from skirmish.battle.rules.traits import ready_pool
from skirmish.battle.state import Plan, RollStep, State, Test
from skirmish.dice.pools import Pool


def soliloquy(position: Position, action: Soliloquy) -> Plan:
    target, rules = enemy_named(position, action.target), position.rules.special
    require(position.acting.is_character, "Only a character can make a Soliloquy Attack.")
    drilled(position.acting, "a Soliloquy Attack")
    may_attack(position, target)
    then, step = as_set_down(position), RollSoliloquy(target.id)
    require(then.sees(then.acting, target), "The target is out of sight.")
    if not within(then.acting, target, rules.soliloquy_range):
        raise Illegal(f'A Soliloquy Attack carries {figure(rules.soliloquy_range)}".')

    def carry_out(state: State) -> None:
        attacks.step_forward(state)
        state.then(step)

    return Plan(carry_out, rules.soliloquy_ap, test=step.test(then))


@dataclass(frozen=True)
class RollSoliloquy(RollStep):
    target: str
    tag: Literal["soliloquy"] = "soliloquy"

    def test(self, position: Position) -> Test:
        unit, target = position.acting, position.units[self.target]
        pool = ready_pool(Pool.of("Mind", unit.profile.m), "soliloquy", position, unit, target)
        against = Pool.of("Resolve", target.profile.rs).ready(position.rules.dice)
        return Test("soliloquy", unit, pool, 0, target, against)

    def settle(self, state: State, rolled: Rolled) -> None:
        if not rolled.passed:
            return
        target = state.units[self.target]
        lost = min(target.ap_lost + rolled.margin, state.rules.special.soliloquy_most_ap)
        state.change(target.id, "shaken", ap_lost=lost)
        if not target.broken:
            state.then(CheckCourage(target.id))
