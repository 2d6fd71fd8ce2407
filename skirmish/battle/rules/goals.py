"""What each side is fighting for, and how it stands."""

import math

from skirmish.battle.events import Scored
from skirmish.battle.position import Position
from skirmish.battle.state import State
from skirmish.battle.terms import Objective
from skirmish.battle.units import Unit
from skirmish.table.table import SLACK


def units_of(position: Position, side: int) -> list[Unit]:
    return [unit for unit in position.units.values() if unit.side == side and not unit.roster.decoy]


def points_of(unit: Unit, figures: int) -> float:
    """Groups score figure by figure."""
    return unit.roster.points * figures / unit.roster.figures


def points_lost(unit: Unit) -> float:
    return points_of(unit, len(unit.fallen) + (unit.size if unit.status in ("fled", "captured") else 0))


def score(position: Position, side: int) -> float:
    """Enemy points put out of action, and whatever the side's goal adds."""
    through = (points_of(u, u.size) for u in units_of(position, side) if u.status == "through")
    return sum(map(points_lost, units_of(position, 1 - side))) + sum(through) + position.earned[side]


def figures_through(position: Position, side: int) -> int:
    return sum(unit.size for unit in units_of(position, side) if unit.status == "through")


def figures_down(position: Position, side: int) -> int:
    return sum(len(unit.fallen) for unit in units_of(position, side))


def figures_needed(position: Position, side: int) -> int:
    figures = sum(
        unit.roster.figures
        for unit in units_of(position, side)
        if unit.status != "absent" and not unit.roster.late
    )
    return max(1, math.ceil(figures * position.terms.sides[side].goal.share - SLACK))


def goal_met(position: Position, side: int) -> bool:
    goal = position.terms.sides[side].goal
    if goal.kind == "prey":
        return figures_down(position, 1 - side) >= goal.figures
    return goal.kind == "break-through" and figures_through(position, side) >= figures_needed(position, side)


def holds(unit: Unit, objective: Objective) -> bool:
    reach = objective.within + unit.radius + SLACK
    steady = not (unit.blind or unit.broken)
    return steady and any(math.dist(place, objective.at) <= reach for place in unit.places)


def holder(position: Position, objective: Objective) -> int | None:
    """The side that alone has a steady figure near an objective."""
    near = [side for side in (0, 1) if any(holds(unit, objective) for unit in position.on_table(side))]
    return near[0] if len(near) == 1 else None


def score_objectives(state: State) -> None:
    for objective in state.terms.objectives:
        side = holder(state, objective)
        if side is not None and state.terms.sides[side].goal.kind == "hold":
            first, second = (had + objective.points * (k == side) for k, had in enumerate(state.earned))
            state.earned = (first, second)
            state.emit(Scored(side, objective.name, objective.points))
