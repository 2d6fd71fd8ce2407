"""A shot, which the special kinds of shot build on."""

from typing import ClassVar

from skirmish.battle.engine.action import Attack, Topic
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules import attacks
from skirmish.battle.rules.aiming import aim_shot
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.checks import enemy_named, may_attack
from skirmish.battle.rules.firing import ready_weapon, roots
from skirmish.rules.ruleset import Rules


class Shoot(Attack):
    tag, title, key, order = "shoot", "Shoot", "s", 10
    topic: ClassVar[Topic] = "shooting"
    natural, shoots = 3, True
    roots: ClassVar[bool] = False  # the unit may not move afterwards

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.shooting.ap

    @classmethod
    def check(cls, position: Position) -> None:
        ready_weapon(position.acting, "")
        super().check(position)

    def reach(self, position: Position) -> float:
        return position.acting.profile.longest_range

    def plan(self, position: Position) -> Plan:
        target, weapon = enemy_named(position, self.target), ready_weapon(position.acting, self.weapon)
        may_attack(position, target)
        then = as_set_down(position)
        strike = aim_shot(then, then.acting, target, weapon, self.special)
        rooted = self.roots or roots(then, strike)

        def carry_out(state: State) -> None:
            state.note(rooted=state.turn.rooted or rooted)
            attacks.step_forward(state, strike.weapon)
            state.then(attacks.Declare(strike))

        return Plan(carry_out, self.cost(position.rules), strike=strike, then=then, roots=rooted)

    def suits(self, view: View) -> bool:
        target = view.units[self.target]
        return bool(view.acting.profile.ranged_weapons) and not (target.hidden or view.in_contact(target))

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return f"Shoot: {rules.shooting.ap:g} AP, in sight and range. Never into or out of close combat."
