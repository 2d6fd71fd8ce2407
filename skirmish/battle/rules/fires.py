"""Buildings on fire. A fire is recorded on the unit that lit it, so views and replays need nothing more."""

from collections.abc import Iterable

import shapely

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import hiding
from skirmish.battle.rules.wounds import wound
from skirmish.table.table import SLACK


def fires_lit(units: Iterable[Unit]) -> dict[int, int]:
    """The round in which each burning building was set alight, by its index in the table's `buildings`."""
    return {building: lit for unit in units for building, lit in unit.fires}


def is_ablaze(lit: int, now: int) -> bool:
    """Whether a fire that was lit in one round is past putting out in another."""
    return now > lit + 1


def figures_in(position: Position, unit: Unit, buildings: Iterable[int]) -> tuple[int, ...]:
    """The unit's figures that are inside any of these buildings. A blind counts as its first."""
    wanted, table = set(buildings), position.table
    if not table.any_indoors(unit.bases):
        return ()
    placed = zip(unit.figures, unit.places, strict=False)
    return tuple(figure for figure, place in placed if table.building_at(place) in wanted)


def anyone_in(position: Position, building: int, units: Iterable[Unit]) -> bool:
    return any(figures_in(position, unit, [building]) for unit in units)


def is_spared(position: Position, building: int, side: int) -> bool:
    """Whether a side may not fire a building, since it has friends or there are captives inside."""
    spared = (u for u in position.units.values() if u.on_table and (u.side == side or u.captive))
    return anyone_in(position, building, spared)


def figures_by(position: Position, unit: Unit, building: int) -> int:
    """How many of the unit's figures are inside a building or within reach of its thatch."""
    floor, inches = position.table.buildings[building].floor, position.rules.buildings.fire_within
    return int(shapely.dwithin(floor, shapely.points(unit.places), inches + unit.radius + SLACK).sum())


def blazing(position: Position) -> list[int]:
    """The buildings that wound those inside as this round ends."""
    fires = fires_lit(position.units.values())
    return [building for building, lit in fires.items() if is_ablaze(lit, position.round + 1)]


def next_to_burn(position: Position) -> Unit | None:
    if not (position.table.buildings and (burning := blazing(position))):
        return None
    unhurt = (u for side in (0, 1) for u in position.on_table(side) if u.burned_in < position.round)
    caught = (unit for unit in unhurt if figures_in(position, unit, burning))
    return min(caught, key=lambda unit: unit.places, default=None)  # an order that tells no secret


def burn(state: State, unit: Unit) -> None:
    if unit.hidden:  # it is burned on the next look, once its figures are set down
        hiding.reveal_the_exposed(state, [(unit.id, "smoked-out")])
        return
    state.change(unit.id, "burned", burned_in=state.round)
    inside = figures_in(state, unit, blazing(state))
    if wounds := min(
        state.rules.buildings.fire_wounds, max(1, unit.vit) if unit.is_character else len(inside)
    ):
        building = state.table.building_at(unit.places[unit.figures.index(inside[0])])
        lighter = next(other for other in state.units.values() if building in dict(other.fires))
        wound(state, unit.id, inside, wounds, lighter.id)
