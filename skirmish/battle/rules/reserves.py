"""Reserves come on between rounds, when their time has come and there is room for them."""

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import hiding
from skirmish.battle.rules.deployment import places_anywhere
from skirmish.table.layout import Point
from skirmish.table.paths import middle


def bring_on(state: State, side: int, at_once: bool = False) -> None:
    own = state.terms.sides[side]
    room = own.most_figures - sum(unit.size for unit in state.on_table(side) if not unit.roster.decoy)
    for unit in [unit for unit in state.units.values() if unit.side == side and unit.status == "reserve"]:
        if unit.roster.arrives > state.round + 1 and not at_once:
            continue
        if unit.size > room and any(not other.roster.decoy for other in state.on_table(side)):
            break
        places = places_on_arrival(state, unit)
        if places is None:
            break
        state.change(unit.id, "arrived", places=places, status="fighting")
        hiding.reveal_the_exposed(state)
        room -= unit.size


def places_on_arrival(position: Position, unit: Unit) -> tuple[Point, ...] | None:
    terms, layout = position.terms, position.terms.layout
    edge = unit.roster.arrives_by or terms.sides[unit.side].edge
    enemies = [enemy.places[0] for enemy in position.enemies(unit)] or [layout.centre]
    strip = layout.strip(edge, terms.rules.deployment.depth)
    return places_anywhere(position, unit, layout.beside(edge, middle(enemies), 2), (strip,))
