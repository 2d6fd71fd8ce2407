"""Setting a column's order from front to rear, and who scouts ahead of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules import column
from skirmish.battle.rules.checks import require
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted

_WARNED = {"forewarned": "Forewarned", "ready": "Ready or forewarned"}


@dataclass(frozen=True)
class OrderOfMarch(Action):
    units: tuple[str, ...]  # all of the column, from front to rear
    scouts: tuple[str, ...] = ()  # those of them that go ahead instead
    # It is listed after Ready, so that a program which takes the first legal action gets on with the battle.
    tag, title, order, answers, topic = "order-of-march", "Order of march", 1001, ("deploy",), "luck"
    changes: ClassVar = {"scouting": ChangeWords("{name} scouted ahead.")}

    @classmethod
    def as_it_stands(cls, position: Position) -> Self:
        units = column.in_order(position)
        return cls(tuple(unit.id for unit in units), tuple(unit.id for unit in units if unit.ahead))

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        """The order as it stands, and each change of one step."""
        yield (now := cls.as_it_stands(view))
        yield from (now.with_scout(name, name not in now.scouts) for name in now.units)
        yield from (now.with_swapped(*pair) for pair in zip(now.units, now.units[1:], strict=False))

    def with_scout(self, name: str, scouts: bool) -> Self:
        ahead = {*self.scouts, name} if scouts else set(self.scouts) - {name}
        return replace(self, scouts=tuple(unit for unit in self.units if unit in ahead))

    def with_swapped(self, one: str, other: str) -> Self:
        return replace(self, units=tuple({one: other, other: one}.get(name, name) for name in self.units))

    def plan(self, position: Position) -> Plan:
        side, terms = position.asked.side, position.terms
        require(terms.column and terms.column.side == side, "Your side is not marching in a column.")
        names = [unit.id for unit in column.in_order(position)]
        require(sorted(self.units) == sorted(names), f"Name each of the column once: {', '.join(names)}.")
        require(set(self.scouts) <= set(names), "Only a unit of the column can scout.")
        require(len(set(self.scouts)) == len(self.scouts), "A scout is named twice.")
        column.check_scouts(position, [position.units[name] for name in self.scouts])

        def carry_out(state: State) -> None:
            for unit in column.arranged(state, self.units, self.scouts):
                state.put(unit)
            state.change(self.units[0], "placed")

        return Plan(carry_out)

    @classmethod
    def reference(cls, rules: Rules) -> str:
        march = rules.march
        if not march.scouts:
            return ""
        scouts, warned = counted(march.scouts, "scout"), _WARNED.get(march.stand_to)
        return (
            f'A column sets its order, with up to {scouts} {march.ahead:g}" ahead: '
            f"+{march.scout_dice} against surprise each, +{march.guide_dice} more for a guide, "
            f'and a free Spot at each hidden enemy within {march.search_within:g}".'
        ) + (f" {warned}, all who may Hold start holding." if warned else "")
