"""What is seized and what is set free: loads of stores, and captives."""

from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import State
from skirmish.battle.engine.terms import Objective
from skirmish.table.layout import Point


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
