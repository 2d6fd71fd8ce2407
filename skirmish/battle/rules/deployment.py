"""Setting the units on the table before the first round."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State, Step
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import initiative, scouting
from skirmish.battle.rules.blinds import name_markers
from skirmish.battle.rules.formation import kept_clear
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.placing import ELBOW_ROOM, nearest_of, pick_spots, straggle
from skirmish.table.stations import spots_for
from skirmish.table.table import SLACK, as_array

_Areas = tuple[tuple[Point, ...], ...]


def set_up(units: Iterable[Unit]) -> list[Unit]:
    """The units as a battle starts: blinds that are already on the table take their markers' names."""
    units = list(units)
    blinds = [unit for unit in units if unit.blind and unit.fighting]
    return [*(u for u in units if not (u.blind and u.fighting)), *name_markers(blinds, taken=0)]


def to_deploy(position: Position, side: int) -> list[Unit]:
    return [u for u in position.units.values() if u.side == side and u.status in ("waiting", "placed")]


def may_be_placed(unit: Unit) -> bool:
    """The order of march places the units of a column, unless it found no room."""
    return not (unit.in_column and unit.places)


@dataclass(frozen=True)
class RollForDeployment(Step):
    tag: Literal["deployment"] = "deployment"

    def run(self, state: State) -> None:
        state.deploying = tuple(side for side in (0, 1) if to_deploy(state, side))
        if len(state.deploying) < 2:
            return
        if column := state.terms.column:
            state.deploying = (column.side, 1 - column.side)
        else:
            state.then(initiative.RollBetweenSides("deployment"))


def places_near(position: Position, unit: Unit, aim: Point, areas: _Areas = ()) -> tuple[Point, ...] | None:
    """Legal places for a unit, gathered round a point and in cover where there is some."""
    unit = scouting.called_back(unit)
    footing, count, groups = position.footing(unit), bases_needed(unit), position.rules.groups
    enemies = kept_clear(position.enemy_bases(unit), position.rules.deployment.clear_of_enemies)
    bases = np.concatenate((position.other_bases(unit), enemies))
    for spots in spots_for(position.table, position.rules, footing, aim, count + 2):
        allowed = spots[inside(areas or position.terms.sides[unit.side].areas, spots)]
        places = pick_spots(footing, bases, allowed, count, groups.chain_gap, 0.0 if count == 1 else 0.7)
        if len(places) == count and straggle(places, unit.radius, groups.chain_gap, groups.spread) <= SLACK:
            return tuple(places)
    return None


def places_anywhere(
    position: Position, unit: Unit, aim: Point, areas: _Areas = ()
) -> tuple[Point, ...] | None:
    """Legal places for a unit, as near to a point as there is room."""
    if places := places_near(position, unit, aim, areas):
        return places
    footing, others = position.footing(unit), position.other_bases(unit)
    spots = area_spots(areas or position.terms.sides[unit.side].areas, 2 * unit.radius + ELBOW_ROOM)
    for x, y in spots[np.argsort(nearest_of(spots, as_array([aim])), kind="stable")].tolist():
        if footing.has_room((x, y), others) and (places := places_near(position, unit, (x, y), areas)):
            return places
    # `Ready` searches from the centre, so any room that it finds must be found here too.
    return places_near(position, unit, position.terms.layout.centre, areas)


@lru_cache(maxsize=32)
def area_spots(areas: _Areas, spacing: float) -> Floats:
    """Points spread over a deployment area, with at least one in each part of it."""
    x0, y0, x1, y1 = _shape(areas).bounds
    grid = np.mgrid[x0 + spacing / 2 : x1 : spacing, y0 + spacing / 2 : y1 : spacing].reshape(2, -1).T
    inner = [shapely.Polygon(area).point_on_surface().coords[0] for area in areas]
    return np.concatenate((grid[inside(areas, grid)], inner))


def bases_needed(unit: Unit) -> int:
    return 1 if unit.blind else unit.size


@lru_cache(maxsize=32)
def _shape(areas: _Areas) -> BaseGeometry:
    shape = shapely.union_all([shapely.Polygon(area) for area in areas])
    shapely.prepare(shape)
    return shape


def inside(areas: _Areas, places: Floats) -> np.ndarray:
    return shapely.intersects_xy(_shape(areas), places[:, 0], places[:, 1])
