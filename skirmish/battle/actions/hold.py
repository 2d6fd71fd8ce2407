"""Hold Action: a shot kept back for an enemy that moves, and the choice of whether to take it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import Action, ChangeWords, YesOrNo
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules import attacks, hiding
from skirmish.battle.rules.checks import drilled, not_a_blind, require
from skirmish.battle.rules.firing import ready_weapon
from skirmish.rules.ruleset import Rules


@dataclass(frozen=True)
class Hold(Action):
    weapon: str = ""
    tag, title, key, order = "hold", "Hold Action", "o", 140
    changes: ClassVar = {"holding": ChangeWords("{name} held a shot ready.", "Holding")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.hold_ap + Shoot.cost(rules)

    @classmethod
    def check(cls, position: Position) -> None:
        not_a_blind(position.acting, "hold")
        drilled(position.acting, cls.title)
        ready_weapon(position.acting, "")
        require(not position.turn.attacks, "A unit cannot hold after attacking.")

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return iter([cls(weapon.name) for weapon in view.acting.profile.ranged_weapons] or [cls()])

    def plan(self, position: Position) -> Plan:
        unit, weapon = position.acting, ready_weapon(position.acting, self.weapon)
        require(not position.in_contact(unit), "Nobody shoots out of close combat.")

        def carry_out(state: State) -> None:
            state.change(unit.id, "holding", holding=weapon.name)
            state.end_activation()

        return Plan(carry_out, self.cost(position.rules))

    def tip(self, position: Position) -> str:
        stops = " It can stop a charge." if position.rules.special.hold_stops == "wounded" else ""
        return f"End the activation, keeping one shot for an enemy that moves in sight.{stops}"

    @classmethod
    def reference(cls, rules: Rules) -> str:
        special = rules.special
        stops = (
            " One that dives runs on, unless pinned as irregulars are."
            if special.hold_stops == "wounded"
            else ""
        )
        clear = f' and {special.hold_clear:g}" clear of friends' if special.hold_clear else ""
        return (
            f"Hold Action: {special.hold_ap:g} AP, and {Shoot.cost(rules):g} kept for one shot "
            f'at an enemy that moves, at {special.hold_nearest:g}" or more{clear}.{stops}'
        )


class HeldShot(YesOrNo):
    tag, title, answers = "held-shot", "Held shot", ("held-shot",)

    def plan(self, position: Position) -> Plan:
        strike = position.asked.strike
        assert strike is not None

        def carry_out(state: State) -> None:
            if self.yes:
                if not hiding.is_silent(state.rules, strike.weapon):
                    hiding.reveal(state, strike.attacker, "attacked")
                state.change(strike.attacker, holding="")
                state.then(attacks.Declare(strike))

        return Plan(carry_out, strike=strike, then=position)
