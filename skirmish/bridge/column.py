"""The default order of march, before the player changes it."""

import math

from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Column, Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import column
from skirmish.battle.rules.deployment import places_anywhere
from skirmish.bridge.encounter import March
from skirmish.files.errors import BadInput, within
from skirmish.table.table import table_for


def usual_order(units: list[Unit]) -> list[Unit]:
    """Guides and half the soldiers lead, and the rest bring up the rear behind the bearers."""
    soldiers = [unit for unit in units if unit.is_armed and not unit.is_character]
    van = math.ceil(len(soldiers) / 2)
    guides = [unit for unit in units if unit.is_character and unit.roster.role == "guide"]
    others = [unit for unit in units if unit.is_character and unit.roster.role != "guide"]
    bearers = [unit for unit in units if unit.is_follower]
    return [*guides, *soldiers[:van], *others, *bearers, *soldiers[van:]]


def fixed(terms: Terms, way: Column, units: list[Unit]) -> list[Unit]:
    """Places the column when the rules allow no choice of order. A unit with no room is left to deploy."""
    return list(column.strung_out(_position(terms, []), way, usual_order(units)).units.values())


def drawn_up(terms: Terms, units: list[Unit], walkers: list[Unit], march: March) -> list[Unit]:
    """Places every unit, so that the side need only confirm. `walkers` found no room in a canoe."""
    assert terms.column is not None
    units = [unit.but(in_column=number) for number, unit in enumerate(usual_order(units), 1)]
    position, order = _position(terms, units), _by_role(units, march)
    with within("march: scouts"):
        scouts = _scouts(position, order, march)
    for unit in column.arranged(position, [unit.id for unit in order], [unit.id for unit in scouts]):
        position = position.supposing(unit)
    for unit in walkers:
        places = places_anywhere(position, unit, terms.column.way[0])
        position = position.supposing(unit.but(places=places, status="placed") if places else unit)
    return list(position.units.values())


def _position(terms: Terms, units: list[Unit]) -> Position:
    return Position(terms, table_for(terms.layout, terms.rules), {unit.id: unit for unit in units})


def _by_role(units: list[Unit], march: March) -> list[Unit]:
    """Sorts units by the march's roles. A role listed twice is split, and unlisted roles go last."""
    left, order = list(units), list[Unit]()
    for place, role in enumerate(march.order):
        alike = [unit for unit in left if unit.roster.role == role]
        order += alike[: math.ceil(len(alike) / march.order[place:].count(role))]
        left = [unit for unit in left if unit not in order]
    return order + left


def _scouts(position: Position, order: list[Unit], march: March) -> list[Unit]:
    if march.scouts is None:
        return [unit for unit in order if unit.roster.role == "guide"][: min(1, len(order) - 1)]
    scouts = list[Unit]()
    for role in march.scouts:
        scout = next((unit for unit in order if unit.roster.role == role and unit not in scouts), None)
        if scout is None:
            other = "other " if any(unit.roster.role == role for unit in scouts) else ""
            raise BadInput(f'the column has no {other}unit of the role "{role}" to send ahead.')
        scouts.append(scout)
    try:
        column.check_scouts(position, scouts)
    except Illegal as why:
        raise BadInput(str(why)[0].lower() + str(why)[1:]) from None
    return scouts
