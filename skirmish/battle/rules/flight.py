"""A broken unit that fails to rally runs for the table's edge."""

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.proposals import cut_short
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.walking import start_walk
from skirmish.table.layout import EDGES, Edge, Path
from skirmish.table.routes import paths_to_edge
from skirmish.table.table import SLACK


def run_away(state: State) -> None:
    unit, ap = state.acting, state.turn.ap
    way = _way_out(state, unit)
    if way is None:
        state.change(unit.id, "cowered", cowering=True)
        if any(not enemy.broken for enemy in state.in_contact(unit)):
            state.change(unit.id, "captured", status="captured")
        return
    if unit.prone:
        ap = max(0.0, ap - state.rules.movement.stand_up)
        state.change(unit.id, "stood", prone=False)
    unit = state.change(unit.id, "ran", cowering=False)  # logged now, since a held shot may stop the run
    cost, paths = way
    if cost <= ap + SLACK:
        start_walk(state, unit, tuple(paths), "flight", leaves="fled")
    elif part := cut_short(state, unit, paths, ap, scatter=True):
        start_walk(state, unit, part, "flight")


def _way_out(position: Position, unit: Unit) -> tuple[float, list[Path]] | None:
    footing, enemies = position.footing(unit), position.enemy_bases(unit)

    def way_to(edge: Edge) -> tuple[float, list[Path]] | None:
        paths = paths_to_edge(footing, position.terms.layout, enemies, unit.places, edge)
        return (max(footing.cost(path) for path in paths), paths) if paths else None

    own = position.terms.sides[unit.side].edge
    return way_to(own) or min(filter(None, (way_to(edge) for edge in EDGES if edge != own)), default=None)
