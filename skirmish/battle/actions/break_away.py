"""Leaving close combat."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from skirmish.battle.engine.action import Action, RollWords
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.movement import pinned_by
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules


class BreakAway(Action):
    tag, title, key, order, topic = "break-away", "Break away", "b", 120, "close combat"
    advice = "Roll Agility to be free to leave close combat."
    rolls: ClassVar = {"break-away": RollWords("Breaking away", "free to move", "held fast", "to break away")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.close_combat.break_away_ap

    def plan(self, position: Position) -> Plan:
        unit, turn = position.acting, position.turn
        require(position.in_contact(unit), "The unit is not in close combat.")
        require(pinned_by(position), "The unit is free to walk away.")
        require(not turn.tried_to_break_away, "A unit tries to break away only once in an activation.")
        require(not unit.prone, "A prone unit must stand up before it breaks away.")

        def carry_out(state: State) -> None:
            state.note(tried_to_break_away=True)
            state.then(RollToBreakAway())

        return Plan(carry_out, self.cost(position.rules), test=RollToBreakAway().test(position))

    @classmethod
    def reference(cls, rules: Rules) -> str:
        odds = rules.close_combat.free_break_odds
        return (
            f"Break away: {cls.cost(rules):g} AP and Ag against Ag. "
            f"It is free from the unarmed, or at {odds:g} to 1."
        )


@dataclass(frozen=True)
class RollToBreakAway(RollStep):
    tag: Literal["break-away"] = "break-away"

    def test(self, position: Position) -> Test:
        unit, best = position.acting, max(pinned_by(position), key=lambda enemy: enemy.profile.ag)
        pool = ready_pool(Pool.of("Agility", unit.profile.ag), "break-away", position, unit, best)
        against = Pool.of("Agility", best.profile.ag).ready(position.rules.dice)
        return Test("break-away", unit, pool, 0, best, against)

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            state.note(free_of=tuple(enemy.id for enemy in state.in_contact(state.acting)))
