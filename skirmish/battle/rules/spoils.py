"""What is seized and what is set free: loads of stores, and captives."""

import math

from skirmish.battle.actions import Illegal, Seize
from skirmish.battle.position import Position, within
from skirmish.battle.rules.checks import not_a_blind, require
from skirmish.battle.state import Plan, State
from skirmish.battle.terms import Objective
from skirmish.table.layout import Point
from skirmish.table.table import SLACK


def lying_loads(position: Position) -> list[tuple[Objective, Point]]:
    """The stores that nobody is carrying, and where each lies."""
    loads = [objective for objective in position.terms.objectives if objective.stores]
    if not loads:
        return []
    carried = {unit.carrying for unit in position.units.values()}
    moved = {
        name: at for name, _, at in sorted(drop for unit in position.units.values() for drop in unit.dropped)
    }
    return [(load, moved.get(load.name, load.at)) for load in loads if load.name not in carried]


def seize(position: Position, action: Seize) -> Plan:
    unit = position.acting
    require(position.terms.sides[unit.side].goal.kind == "raid", "Your side has not come for stores.")
    not_a_blind(unit, "seize stores")
    require(not unit.carrying, "A unit carries only one load.")
    require(not position.in_contact(unit), "A unit in close combat has its hands full.")
    for load, at in lying_loads(position):
        if any(math.dist(place, at) <= load.within + unit.radius + SLACK for place in unit.places):
            name = load.name
            break
    else:
        raise Illegal("There are no stores within reach.")

    def carry_out(state: State) -> None:
        state.change(unit.id, "seized", carrying=name)

    return Plan(carry_out, position.rules.goals.seize_ap)


def drop_and_free(state: State) -> None:
    for unit in [unit for unit in state.units.values() if unit.carrying or unit.captive]:
        if unit.carrying and (unit.broken or unit.is_out):
            before = sum(
                name == unit.carrying for other in state.units.values() for name, _, _ in other.dropped
            )
            drop = (unit.carrying, before, unit.places[0] if unit.places else unit.fallen[-1][1])
            state.change(unit.id, "dropped", carrying="", dropped=(*unit.dropped, drop))
        if unit.captive and unit.fighting:
            rescuers = (
                friend
                for friend in state.friends(unit)
                if not (friend.captive or friend.blind or friend.broken)
            )
            if any(within(friend, unit, state.rules.goals.free_within) for friend in rescuers):
                state.change(unit.id, "freed", captive=False)
