"""Counting a side's units, losses and objectives."""

import math
from itertools import repeat

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Objective
from skirmish.battle.engine.units import Unit
from skirmish.table.table import SLACK


def units_of(position: Position, side: int) -> list[Unit]:
    return [unit for unit in position.units.values() if unit.side == side and not unit.roster.decoy]


def points_of(unit: Unit, figures: int) -> float:
    """Groups score figure by figure."""
    return unit.roster.points * figures / unit.roster.figures


def points_lost(unit: Unit) -> float:
    return points_of(unit, len(unit.fallen) + (unit.size if unit.status in ("fled", "captured") else 0))


def holds(unit: Unit, objective: Objective) -> bool:
    reach = objective.within + unit.radius + SLACK
    steady = not (unit.blind or unit.broken or unit.captive)
    return steady and min(map(math.dist, unit.places, repeat(objective.at))) <= reach


def holder(position: Position, objective: Objective) -> int | None:
    """The side that alone has a steady figure near an objective."""
    near = [side for side in (0, 1) if any(holds(unit, objective) for unit in position.on_table(side))]
    return near[0] if len(near) == 1 else None
