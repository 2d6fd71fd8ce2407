"""What is seized and what is set free: loads of stores, and captives."""

import math

from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.terms import Objective
from skirmish.battle.engine.units import Unit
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
    lying = (load for load in loads if load.name not in carried and (load.name in moved or not load.baggage))
    return [(load, moved.get(load.name, load.at)) for load in lying]


def carried_off(position: Position, side: int) -> list[str]:
    """The loads, or the captives' ids, that a side has taken off the table."""
    gone = (u for u in position.units.values() if u.side == side and u.status in ("through", "safe"))
    return [unit.carrying for unit in gone if unit.carrying]


def captor_of(position: Position, unit: Unit) -> Unit | None:
    """An enemy that would lead these followers off, should they fail a courage check now."""
    if not (unit.is_follower and GOALS[position.terms.sides[1 - unit.side].goal.kind].takes_captives):
        return None
    each = position.rules.ending.prisoners_each or math.inf
    free = (e for e in position.in_contact(unit) if e.is_armed and not (e.broken or e.carrying))
    return next((enemy for enemy in free if each * enemy.size >= unit.size), None)


def drop(state: State, unit: Unit) -> None:
    if GOALS[state.terms.sides[unit.side].goal.kind].takes_captives:
        state.change(unit.id, carrying="")
        state.change(unit.carrying, "slipped-away", status="safe")
        return
    before = sum(name == unit.carrying for other in state.units.values() for name, _, _ in other.dropped)
    dropped = (unit.carrying, before, unit.places[0] if unit.places else unit.fallen[-1][1])
    state.change(unit.id, "dropped", carrying="", dropped=(*unit.dropped, dropped))


def wanted_alive(position: Position, unit: Unit) -> bool:
    """Whether it is an unarmed captive whom its side came to rescue, freed or not."""
    if unit.is_armed or not unit.roster.wanted:
        return False
    goal = position.terms.sides[unit.side].goal
    # Those who are held with an explorer are wanted too, though the goal names only the explorer.
    return GOALS[goal.kind].frees_the_named and (
        unit.id in dict(goal.units) or unit.roster.role == "prisoner"
    )


def may_be_shot(position: Position, unit: Unit) -> bool:
    """Nobody shoots at those whom they want alive: a captive who has been freed, or followers to lead off."""
    if unit.is_armed:
        return True
    prize = unit.is_follower and GOALS[position.terms.sides[1 - unit.side].goal.kind].takes_captives
    return not (prize or wanted_alive(position, unit))


def can_free(position: Position, unit: Unit, captive: Unit) -> bool:
    """Whether a unit is near enough to a captive, with no wall between."""
    inches = position.rules.goals.free_within + unit.radius + captive.radius + SLACK
    return any(
        math.dist(place, held) <= inches and not position.table.crosses_a_wall(place, held)
        for place in unit.places
        for held in captive.places
    )


def drop_and_free(state: State) -> None:
    for unit in [u for u in state.units.values() if u.carrying or u.captive or u.roster.wanted]:
        if unit.carrying and (unit.broken or unit.is_out):
            drop(state, state.units[unit.id])
        if not (unit.fighting and (unit.captive or wanted_alive(state, unit))):
            continue
        rescuers = (f for f in state.friends(unit) if not (f.captive or f.blind or f.broken))
        if any(can_free(state, friend, unit) for friend in rescuers):
            if unit.captive:
                state.change(unit.id, "freed", captive=False)
        elif any(enemy.is_armed and not enemy.broken for enemy in state.in_contact(unit)):
            state.change(unit.id, "retaken", captive=True)
