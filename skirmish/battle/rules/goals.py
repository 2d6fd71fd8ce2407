"""What each side is fighting for, and how it stands."""

import math
from itertools import repeat

import shapely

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
    units = position.units.values()
    through = [points_of(u, u.size) for u in units if u.status == "through" and u.side == side]
    if position.terms.sides[side].goal.kind == "raid":
        through = [
            load.points for load in position.terms.objectives if load.name in loads_taken(position, side)
        ]
    lost = [points_lost(u) for u in units if u.side != side and (u.fallen or u.status != "fighting")]
    return sum(lost) + sum(through) + position.earned[side]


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


def loads_taken(position: Position, side: int) -> list[str]:
    return [u.carrying for u in units_of(position, side) if u.carrying and u.status in ("through", "safe")]


def figures_across(position: Position, side: int) -> int:
    area = shapely.Polygon(position.terms.sides[side].goal.area)
    steady = (unit for unit in position.on_table(side) if not (unit.blind or unit.broken or unit.afloat))
    return sum(int(shapely.intersects_xy(area, unit.bases[:, 0], unit.bases[:, 1]).sum()) for unit in steady)


def named_units(position: Position, side: int) -> list[Unit]:
    """Those that a side's goal names, as far as they are known."""
    ids = {id for id, _ in position.terms.sides[side].goal.units}
    return [unit for unit in position.units.values() if unit.roster.id in ids]


def progress(position: Position, side: int) -> tuple[int, int]:
    """How much of a goal is done, and how much there is to do. (0, 0) if it is won on points."""
    goal = position.terms.sides[side].goal
    match goal.kind:
        case "break-through":
            return figures_through(position, side), figures_needed(position, side)
        case "cross":
            return figures_across(position, side), figures_needed(position, side)
        case "prey":
            return figures_down(position, 1 - side), goal.figures
        case "raid":
            return len(loads_taken(position, side)), goal.loads
        case "escort" | "rescue":
            return sum(unit.status == "through" for unit in named_units(position, side)), len(goal.units)
        case "hunt" | "take-the-leader":
            return sum(unit.is_out for unit in named_units(position, side)), len(goal.units)
    return 0, 0


def goal_met(position: Position, side: int, round_over: bool = False) -> bool:
    if position.terms.sides[side].goal.kind == "cross" and not round_over:
        return False  # they must still be there when the enemy has had its turn
    done, needed = progress(position, side)
    return 0 < needed <= done


def goal_lost(position: Position, side: int) -> bool:
    escorting = position.terms.sides[side].goal.kind in ("escort", "rescue")
    return escorting and any(unit.is_out or unit.status == "safe" for unit in named_units(position, side))


def holds(unit: Unit, objective: Objective) -> bool:
    reach = objective.within + unit.radius + SLACK
    steady = not (unit.blind or unit.broken or unit.captive)
    return steady and min(map(math.dist, unit.places, repeat(objective.at))) <= reach


def holder(position: Position, objective: Objective) -> int | None:
    """The side that alone has a steady figure near an objective."""
    near = [side for side in (0, 1) if any(holds(unit, objective) for unit in position.on_table(side))]
    return near[0] if len(near) == 1 else None


def score_objectives(state: State) -> None:
    for objective in state.terms.objectives:
        side = holder(state, objective)
        if side is not None and not objective.stores and state.terms.sides[side].goal.kind == "hold":
            first, second = (had + objective.points * (k == side) for k, had in enumerate(state.earned))
            state.earned = (first, second)
            state.emit(Scored(side, objective.name, objective.points))
