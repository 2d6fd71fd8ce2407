"""Soliloquy Attack: a character's words shake an enemy."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from skirmish.battle.engine.action import Aimed, ChangeWords, RollWords
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.rules import attacks
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.checks import drilled, enemy_named, may_attack, require
from skirmish.battle.rules.courage import CheckCourage, courage_test
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules
from skirmish.wording import format_number


class Soliloquy(Aimed):
    tag, title, key, order = "soliloquy", "Soliloquy", "q", 70
    rolls: ClassVar = {"soliloquy": RollWords("Soliloquy", "shaken", "unmoved", "to shake")}
    changes: ClassVar = {
        "shaken": ChangeWords(
            "{name} {was} shaken by the Soliloquy of {actor}, and will have {lost} AP fewer.", "Shaken", "bad"
        )
    }

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.soliloquy_ap

    @classmethod
    def check(cls, position: Position) -> None:
        require(position.acting.is_character, "Only a character can make a Soliloquy Attack.")
        drilled(position.acting, "a Soliloquy Attack")

    def reach(self, position: Position) -> float:
        return position.rules.special.soliloquy_range

    def plan(self, position: Position) -> Plan:
        target, inches = enemy_named(position, self.target), self.reach(position)
        may_attack(position, target)
        then, step = as_set_down(position), RollSoliloquy(target.id)
        require(then.sees(then.acting, target), "The target is out of sight.")
        if not within(then.acting, target, inches):
            raise Illegal(f'A Soliloquy Attack carries {format_number(inches)}".')

        def carry_out(state: State) -> None:
            attacks.step_forward(state)
            state.then(step)

        return Plan(carry_out, self.cost(position.rules), test=step.test(then))

    def tip(self, position: Position) -> str:
        return "Mind against courage, as your attack. The target loses AP and checks its courage."

    @classmethod
    def reference(cls, rules: Rules) -> str:
        special = rules.special
        return (
            f"Soliloquy (characters): {special.soliloquy_ap:g} AP, "
            f'within {special.soliloquy_range:g}", M against courage dice. '
            f"The target loses the margin in AP, up to {special.soliloquy_most_ap}, and checks courage."
        )


@dataclass(frozen=True)
class RollSoliloquy(RollStep):
    target: str
    tag: Literal["soliloquy"] = "soliloquy"

    def test(self, position: Position) -> Test:
        unit, target = position.acting, position.units[self.target]
        pool = ready_pool(Pool.of("Mind", unit.profile.m), "soliloquy", position, unit, target)
        return Test("soliloquy", unit, pool, 0, target, courage_test(position, target).pool)

    def settle(self, state: State, rolled: Rolled) -> None:
        if not rolled.passed:
            return
        target = state.units[self.target]
        lost = min(target.ap_lost + rolled.margin, state.rules.special.soliloquy_most_ap)
        state.change(target.id, "shaken", ap_lost=lost)
        if not target.broken:
            state.then(CheckCourage(target.id))
