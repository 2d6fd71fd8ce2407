"""Reserves come on between rounds, when their time has come and there is room for them."""

from skirmish.battle.rules import hiding
from skirmish.battle.rules.deployment import places_anywhere
from skirmish.battle.state import State
from skirmish.table.paths import middle


def bring_on(state: State, side: int, at_once: bool = False) -> None:
    terms, own = state.terms, state.terms.sides[side]
    room = own.most_figures - sum(unit.size for unit in state.on_table(side) if not unit.roster.decoy)
    for unit in [unit for unit in state.units.values() if unit.side == side and unit.status == "reserve"]:
        if unit.roster.arrives > state.round + 1 and not at_once:
            continue
        if unit.size > room and any(not other.roster.decoy for other in state.on_table(side)):
            break
        edge = unit.roster.arrives_by or own.edge
        enemies = [enemy.places[0] for enemy in state.enemies(unit)] or [terms.layout.centre]
        aim, strip = (
            terms.layout.beside(edge, middle(enemies), 2),
            terms.layout.strip(edge, terms.rules.deployment.depth),
        )
        places = places_anywhere(state, unit, aim, (strip,))
        if places is None:
            break
        state.change(unit.id, "arrived", places=places, status="fighting")
        hiding.reveal_the_exposed(state)
        room -= unit.size
