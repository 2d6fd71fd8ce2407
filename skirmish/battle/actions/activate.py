"""Beginning a unit's activation, and a broken unit's try at rallying."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from skirmish.battle.engine.action import Action, ChangeWords, RollWords
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Activation, Position
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.engine.views import View
from skirmish.battle.rules import flight
from skirmish.battle.rules.auras import ap_gifts, starting_ap
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.courage import courage_test


@dataclass(frozen=True)
class Activate(Action):
    unit: str
    tag, title, order, answers = "activate", "Activate", 1, ("activate",)
    rolls: ClassVar = {"rally": RollWords("Rallying", "passed", "failed")}
    changes: ClassVar = {
        "rallied": ChangeWords("{name} rallied.", "Rallied", "good"),
        "spurred": ChangeWords("{name} had more AP, from a friend nearby.", "Spurred on", "good"),
    }

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return map(cls, view.asked.units)

    def plan(self, position: Position) -> Plan:
        unit = position.units.get(self.unit)
        require(unit and unit.side == position.asked.side and unit.fighting, "That is not one of your units.")
        assert unit is not None
        require(not unit.captive, "A captive can do nothing until a friend reaches it.")
        require(not unit.done, "That unit has already acted in this round.")
        require(unit.id in position.asked.units, "Units act in order of Ini, and it is another's turn.")

        def carry_out(state: State) -> None:
            state.activation = Activation(unit.id, starting_ap(state, unit), state.level_of(unit))
            state.change(unit.id, "activated", holding="", ap_lost=0, moved=False)
            if ap_gifts(state, unit) and not unit.blind:
                state.change(unit.id, "spurred")
            if unit.broken:
                state.then(Rally())

        return Plan(carry_out, test=courage_test(position, unit, "rally") if unit.broken else None)


@dataclass(frozen=True)
class Rally(RollStep):
    tag: Literal["rally"] = "rally"

    def test(self, position: Position) -> Test:
        return courage_test(position, position.acting, "rally")

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            state.note(ap=state.turn.ap * state.rules.courage.rally_share)
            state.change(state.turn.unit, "rallied", broken=False, routed=False, cowering=False)
        else:
            state.change(state.turn.unit, routed=True)
            flight.run_away(state)
