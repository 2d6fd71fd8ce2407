"""A straight rush into contact, which includes the unit's attack."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.action import Attack, ChangeWords, extra_dice
from skirmish.battle.engine.position import Position, gap, within
from skirmish.battle.engine.state import Plan, State, Step
from skirmish.battle.engine.views import View
from skirmish.battle.rules import attacks, hiding
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.charging import charging_paths
from skirmish.battle.rules.checks import close_weapon, enemy_named, may_attack, require
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.movement import may_move
from skirmish.battle.rules.walking import start_walk
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.wording import format_number


class Charge(Attack):
    tag, title, key, order, topic = "charge", "Charge", "c", 60, "close combat"
    natural = 2
    changes: ClassVar = {"fell-short": ChangeWords("The charge of {name} fell short.", "Fell short")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.charge.least_ap

    def cost_words(self, position: Position) -> str:
        return f"{format_number(self.cost(position.rules))}+"

    def reach(self, position: Position) -> float:
        cheapest = position.footing(position.acting).cheapest
        return (position.turn.ap + SLACK) / (position.rules.charge.pace * cheapest)

    def plan(self, position: Position) -> Plan:
        target = enemy_named(position, self.target)
        weapon = close_weapon(position, position.acting, self.weapon)
        may_attack(position, target)
        may_move(position)
        require(not position.acting.afloat, "Nobody charges in a canoe. Paddle up and fight.")
        require(not position.in_contact(position.acting), "A unit in close combat cannot charge.")
        require(not is_timid(position, position.acting), "Unarmed henchmen do not charge.")
        start = as_set_down(position)
        unit = start.acting
        paths, ap = charging_paths(start, unit, target)
        then = start.supposing(unit.but(places=tuple(path[-1] for path in paths), moved=True))
        strike = aim_blow(then, then.acting, target, weapon, None, charging=True)

        def carry_out(state: State) -> None:
            state.note(moved_ap=state.turn.moved_ap + ap)
            state.use_attack()
            hiding.reveal(state, state.turn.unit, "attacked")
            state.then(ChargeHome(target.id, weapon, unit.hidden))
            start_walk(state, state.acting, paths, "charge")

        return Plan(carry_out, ap, paths, strike=strike, then=then)

    def suits(self, view: View) -> bool:
        target = view.units[self.target]
        return not target.hidden and gap(view.acting, target) >= view.rules.charge.shortest

    @classmethod
    def reference(cls, rules: Rules) -> str:
        charge = rules.charge
        return (
            f'Charge: a straight run of {charge.shortest:g}" or more, '
            f"for {charge.pace:.0%} of the move's AP but at least {charge.least_ap:g}, with the attack "
            f"and {extra_dice(charge.damage, charge.goes_to)}. Not from or through hard cover. "
            f"A group must keep together, and pays for its {charge.pays_for} figure."
        )


@dataclass(frozen=True)
class ChargeHome(Step):
    target: str
    weapon: Weapon
    from_hiding: bool
    tag: Literal["charge-home"] = "charge-home"

    def run(self, state: State) -> None:
        unit, target = state.acting, state.units[self.target]
        if not unit.fighting or unit.broken or not target.fighting:
            return
        if within(unit, target, state.rules.bases.contact):
            strike = aim_blow(state, unit, target, self.weapon, None, charging=True)
            state.then(attacks.Declare(replace(strike, from_hiding=self.from_hiding)))
        else:  # a held shot stopped it, or felled all those that would have reached
            state.change(unit.id, "fell-short")
