"""Moving, standing up and walking off the table."""

import math
from typing import Literal

from skirmish.battle.actions import Illegal, Move, StandUp
from skirmish.battle.position import Position
from skirmish.battle.rules import hiding
from skirmish.battle.rules.break_away import pinned_figures
from skirmish.battle.rules.checks import afford, figure, not_a_blind, require
from skirmish.battle.rules.formation import check_chain, check_room
from skirmish.battle.rules.walking import start_walk
from skirmish.battle.state import Plan, State
from skirmish.battle.units import Unit
from skirmish.table.layout import Edge, Path
from skirmish.table.paths import length, split
from skirmish.table.table import SLACK


def may_move(position: Position) -> None:
    require(not position.acting.prone, "A prone unit must stand up before it moves.")
    require(not position.turn.rooted, "A group cannot move in an activation with Concentrated Fire.")


def ap_for_moving(position: Position) -> float:
    turn = position.turn
    if position.acting.blind:
        return max(0.0, min(turn.ap, position.rules.blinds.ap - turn.moved_ap))
    return turn.ap


def exits(position: Position, unit: Unit) -> dict[Edge, Literal["safe", "through"]]:
    """The edges that a unit may walk off, and what it then counts as."""
    side = position.terms.sides[unit.side]
    return {side.edge: "safe", **({side.goal.edge: "through"} if side.goal.edge else {})}


def move(position: Position, action: Move) -> Plan:
    unit, paths = position.acting, _from_the_figures(position.acting, action.paths)
    may_move(position)
    moving = [length(path) > 0 for path in paths]
    require(any(moving) or action.leave, "The unit is already there.")
    if any(moving[index] or action.leave for index in pinned_figures(position)):
        raise Illegal("The unit is in close combat, and must break away first.")
    cost = _cost(position, unit, paths)
    ends = [path[-1] for path in paths]
    leaves = _leaves(position, unit, paths) if action.leave else None
    if not action.leave:
        check_room(position, unit, ends)
        check_chain(position, unit, ends)
    if unit.blind:
        if exposed := hiding.exposed_on_the_way(position, unit, paths):  # it stops to be set down
            paths = (split(paths[0], exposed[0])[0],)
            cost = _cost(position, unit, paths)
        afford(position, cost)
        if cost > ap_for_moving(position) + SLACK:
            raise Illegal(f"A blind spends at most {figure(position.rules.blinds.ap)} AP on moving.")

    def carry_out(state: State) -> None:
        state.note(moved_ap=state.turn.moved_ap + cost)
        start_walk(state, unit, paths, "move", leaves)

    return Plan(carry_out, cost, paths)


def stand_up(position: Position, action: StandUp) -> Plan:
    require(position.acting.prone, "The unit is already standing.")

    def carry_out(state: State) -> None:
        state.change(state.turn.unit, "stood", prone=False)

    return Plan(carry_out, position.rules.movement.stand_up)


def _from_the_figures(unit: Unit, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    require(len(paths) == len(unit.places), "A move needs one path for each base.")
    for place, path in zip(unit.places, paths, strict=True):
        require(path and math.dist(path[0], place) <= SLACK, "A path must start where its figure stands.")
        require(math.isfinite(length(path)), "That path leaves the table.")
    return tuple(
        (place, *((float(x), float(y)) for x, y in path[1:]))
        for place, path in zip(unit.places, paths, strict=True)
    )


def _cost(position: Position, unit: Unit, paths: tuple[Path, ...]) -> float:
    """A group pays for its dearest figure."""
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    cost = max(footing.cost(path, enemies) for path in paths)
    if cost == math.inf:
        require(
            all(footing.on_table(place) for path in paths for place in path), "That path leaves the table."
        )
        require(all(footing.cost(path) < math.inf for path in paths), "That path crosses impassable ground.")
        raise Illegal("A base cannot pass through an enemy.")
    return cost


def _leaves(position: Position, unit: Unit, paths: tuple[Path, ...]) -> Literal["safe", "through"]:
    not_a_blind(unit, "leave the table")
    layout, touching = position.terms.layout, unit.radius + position.rules.bases.contact
    for edge, status in reversed(exits(position, unit).items()):
        if all(math.dist(path[-1], layout.beside(edge, path[-1])) <= touching for path in paths):
            return status
    raise Illegal(f"To leave, every figure must reach the {' or the '.join(exits(position, unit))} edge.")
