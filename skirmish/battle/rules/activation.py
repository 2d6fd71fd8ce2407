"""Beginning and ending a unit's activation, and a broken unit's try at rallying."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.actions import Activate, Decision, EndActivation
from skirmish.battle.events import Rolled
from skirmish.battle.position import Activation, Position
from skirmish.battle.rules import flight
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.state import Plan, RollStep, State, Test
from skirmish.battle.units import Unit


def full_ap(unit: Unit) -> float:
    return float(max(0, unit.profile.ap - unit.ap_lost))


def activate(position: Position, decision: Decision, action: Activate) -> Plan:
    unit = position.units.get(action.unit)
    require(unit and unit.side == decision.side and unit.fighting, "That is not one of your units.")
    assert unit is not None
    require(not unit.captive, "A captive can do nothing until a friend reaches it.")
    require(not unit.done, "That unit has already acted in this round.")
    require(unit.id in decision.units, "Units act in order of Ini, and it is another's turn.")

    def carry_out(state: State) -> None:
        state.activation = Activation(unit.id, full_ap(unit))
        state.change(unit.id, "activated", holding="", ap_lost=0)
        if unit.broken:
            state.then(Rally())

    return Plan(carry_out, test=courage_test(position, unit, "rally") if unit.broken else None)


def end(position: Position, action: EndActivation) -> Plan:
    return Plan(State.end_activation)


@dataclass(frozen=True)
class Rally(RollStep):
    tag: Literal["rally"] = "rally"

    def test(self, position: Position) -> Test:
        return courage_test(position, position.acting, "rally")

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            state.note(ap=state.turn.ap * state.rules.courage.rally_share)
            state.change(state.turn.unit, "rallied", broken=False, cowering=False)
        else:
            flight.run_away(state)
