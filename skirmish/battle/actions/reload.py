"""Loading a weapon that has been fired."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from skirmish.army.abilities.reloading import Reloading
from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.firing import reload_ap
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.wording import format_number


@dataclass(frozen=True)
class Reload(Action):
    weapon: str = ""  # the first that is empty, unless named
    tag, title, key, order, topic = "reload", "Reload", "d", 95, "abilities"
    changes: ClassVar = {
        "reloaded": ChangeWords("{name} reloaded.", "Loaded"),
        "reloading": ChangeWords("{name} began to reload.", "Loading"),
    }

    @classmethod
    def check(cls, position: Position) -> None:
        require(position.acting.empty, "It has nothing to reload.")
        require(not position.in_contact(position.acting), "Nobody reloads in close combat.")

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return iter([cls(name) for name, _ in view.acting.empty] or [cls()])

    def plan(self, position: Position) -> Plan:
        unit, empty = position.acting, dict(position.acting.empty)
        name = self.weapon or unit.empty[0][0]
        require(name in empty, "That weapon does not need reloading.")
        ap = min(empty[name], position.turn.ap)  # with too few AP, reloading is partial
        require(ap > SLACK, "The unit has no AP left.")
        empty[name] -= ap
        left = tuple(each for each in empty.items() if each[1] > SLACK)

        def carry_out(state: State) -> None:
            state.change(unit.id, "reloading" if name in dict(left) else "reloaded", empty=left)

        return Plan(carry_out, ap, then=position.supposing(unit.but(empty=left)))

    @classmethod
    def has_button(cls, position: Position) -> bool:
        return bool(position.acting.profile.having(Reloading))

    def cost_words(self, position: Position) -> str:
        profile = position.acting.profile
        whole = max((reload_ap(profile, weapon) for weapon in profile.ranged_weapons), default=0)
        return format_number(round(dict(position.acting.empty).get(self.weapon, whole), 1))

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return (
            "Reload: the weapon's AP, out of close combat. With too few, it finishes in a later activation."
        )
