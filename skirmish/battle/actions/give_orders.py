"""Orders: AP or dice for a friend's next activation."""

from typing import ClassVar

from skirmish.army.abilities.orders import Orders
from skirmish.army.bonuses import SourcedBonus
from skirmish.army.profiles import Profile
from skirmish.battle.engine.action import Aimed, ChangeWords
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position, gap, within
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.auras import reach_of
from skirmish.battle.rules.checks import not_a_blind, require
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted, format_number


class GiveOrders(Aimed):
    tag, title, key, order, topic = "give-orders", "Give orders", "e", 75, "abilities"
    at_friends = True
    changes: ClassVar = {"ordered": ChangeWords("{name} {was} given {orders}.", "Orders!", "good")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.order_ap

    @classmethod
    def check(cls, position: Position) -> None:
        unit = position.acting
        require(unit.profile.having(Orders), "The unit has no orders to give.")
        not_a_blind(unit, "give orders")
        if position.turn.ordered >= (most := most_orders(position.rules, unit.profile)):
            units = counted(most, "unit")
            raise Illegal(f"With Mind {unit.profile.m}, it gives orders to {units} in an activation.")

    @classmethod
    def targets(cls, view: View) -> list[Unit]:
        return sorted(view.friends(view.acting), key=lambda friend: gap(view.acting, friend))

    def plan(self, position: Position) -> Plan:
        unit, friend = position.acting, position.units.get(self.target)
        if friend is None or not friend.fighting or friend.side != unit.side or friend.id == unit.id:
            raise Illegal("Orders are for another of your units on the table.")
        require(not (friend.blind or friend.captive), "A blind or a captive takes no orders.")
        require(not friend.has("animal"), "An animal takes no orders.")
        require(not friend.broken, "A broken unit takes no orders.")
        require(not friend.orders, "That unit has its orders already.")
        if not (bonuses := orders_for(position, unit, friend)):
            profile = unit.profile
            reach = max(reach_of(position.rules, profile, each) for _, each in profile.having(Orders))
            away = format_number(round(gap(unit, friend), 1))
            raise Illegal(f'That unit is {away}" away, and the orders carry {reach:g}".')

        def carry_out(state: State) -> None:
            state.note(ordered=state.turn.ordered + 1)
            state.change(friend.id, "ordered", orders=bonuses)

        return Plan(carry_out, self.cost(position.rules), then=position.supposing(friend.but(orders=bonuses)))

    @classmethod
    def has_button(cls, position: Position) -> bool:
        return bool(position.acting.profile.having(Orders))

    def tip(self, position: Position) -> str:
        profile = position.acting.profile
        said = " ".join(each.about for _, each in profile.having(Orders))
        return f"{said} It may order {counted(most_orders(position.rules, profile), 'unit')}."

    @classmethod
    def reference(cls, rules: Rules) -> str:
        each = rules.special.mind_per_order
        return (
            f"Give orders: {cls.cost(rules):g} AP, to one unbroken friend for every {each} Mind. "
            "They last through its next activation."
        )


def most_orders(rules: Rules, profile: Profile) -> int:
    return max(1, profile.m // rules.special.mind_per_order)


def orders_for(position: Position, unit: Unit, friend: Unit) -> tuple[SourcedBonus, ...]:
    return tuple(
        SourcedBonus(orders.bonus, f"{item.title} ({unit.name})", item.name, unit.roster.id)
        for item, orders in unit.profile.having(Orders)
        if within(unit, friend, reach_of(position.rules, unit.profile, orders))
    )
