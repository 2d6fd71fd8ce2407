"""Counting a side's units, losses and objectives."""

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
    near = unit.inches_to(objective.at) <= objective.within + unit.radius + SLACK
    return near and not (unit.blind or unit.broken or unit.captive)


def holders(position: Position, objective: Objective) -> tuple[list[Unit], ...]:
    """Each side's units that have a steady figure near an objective."""
    near: tuple[list[Unit], ...] | None = position.cache.get(key := ("near", objective.at, objective.within))
    if near is None:
        near = tuple(
            [[unit for unit in position.on_table(side) if holds(unit, objective)] for side in (0, 1)]
        )
        position.cache[key] = near
    return near


def holder(position: Position, objective: Objective) -> int | None:
    """The side that alone has a steady figure near an objective."""
    first, second = holders(position, objective)
    return None if bool(first) == bool(second) else 0 if first else 1


def points_held(position: Position, side: int) -> int:
    """The points of the flags that a side holds now."""
    flags = position.terms.flags
    return sum(flag.points for flag in flags if holder(position, flag) == side)
