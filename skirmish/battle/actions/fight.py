"""A blow in close combat."""

from contextlib import suppress
from typing import ClassVar

from skirmish.battle.actions.move import Move
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Attack, Topic
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules import attacks
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.checks import close_weapon, enemy_named, may_attack, require
from skirmish.battle.rules.firing import roots
from skirmish.battle.rules.movement import pinned_figures
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import LARGEST_TABLE


class Fight(Attack):
    tag, title, key, order = "fight", "Fight", "f", 40
    topic: ClassVar[Topic] = "close combat"
    advice = "Attack an enemy in base contact, or walk up to one first."
    natural = 4

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.close_combat.ap

    def reach(self, position: Position) -> float:
        return position.rules.bases.contact

    def plan(self, position: Position) -> Plan:
        unit, target = position.acting, enemy_named(position, self.target)
        weapon = close_weapon(position, unit, self.weapon)
        may_attack(position, target)
        require(not unit.blind, "Close combat needs base contact.")
        strike = aim_blow(position, unit, target, weapon, self.special, charging=False)
        rooted = roots(position, strike)

        def carry_out(state: State) -> None:
            state.note(rooted=state.turn.rooted or rooted)
            attacks.step_forward(state)
            state.then(attacks.Declare(strike))

        return Plan(carry_out, self.cost(position.rules), strike=strike, then=position, roots=rooted)

    def approach(self, view: View) -> Move | None:
        unit, enemy, spare = view.acting, view.units[self.target], view.turn.ap - self.cost(view.rules)
        too_far = gap(unit, enemy) * view.footing(unit).cheapest > spare
        if too_far or self.special or enemy.hidden or enemy.captive or unit.blind or view.turn.attacked:
            return None
        if paths := proposals.closing_with(view, unit, enemy, spare, pinned_figures(view)):
            with suppress(Illegal):
                (move := Move(paths)).judged(view)
                return move
        return None

    def suits(self, view: View) -> bool:
        target = view.units[self.target]
        return not (target.hidden or target.captive) and gap(view.acting, target) < max(
            view.rules.charge.shortest, 1.0
        )

    @classmethod
    def reference(cls, rules: Rules) -> str:
        reach, falls = rules.close_combat.reach, rules.close_combat.fall_within
        who = f'Figures within {reach:g}" take part' if reach else "Only those in contact strike"
        near = f'within {falls:g}"' if falls else "touched"
        fall = f', and only those {near} can fall (+1" for each further sweep)'
        half = " At most half of a group falls." * bool(rules.close_combat.fall_back)
        return (
            f"Fight: {cls.cost(rules):g} AP, in contact. {who}{fall if falls < LARGEST_TABLE else ''}.{half}"
        )
