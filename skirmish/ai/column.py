"""How a side that must break through keeps together, and when each unit should go on without the rest."""

from typing import NamedTuple

from skirmish.ai.fields import ap_to_edge
from skirmish.battle.rules import goals
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.layout import Edge

_SPARE_ROUNDS = 1.5  # kept in hand against being held up


class March(NamedTuple):
    edge: Edge
    rear: float  # AP to the edge for the last unit that the goal needs
    pressed: bool  # there is no time left to stand and fight
    may_leave: bool


def march(view: View, unit: Unit) -> March | None:
    """None if the side has no edge to reach, or too few are left to win that way."""
    edge = view.terms.sides[unit.side].goal.edge
    if edge is None:
        return None
    wanted = goals.figures_needed(view, unit.side) - goals.figures_through(view, unit.side)
    movers = [other for other in view.on_table(unit.side) if not other.roster.decoy]
    ways = {u.id: float(ap_to_edge(view.footing(u), view.terms.layout, edge, u.bases).max()) for u in movers}
    for other in sorted(movers, key=lambda u: ways[u.id] / u.profile.ap + 2 * u.broken):
        wanted -= other.size
        if wanted <= 0:
            rounds_left, rear = view.terms.rounds - view.round + 1, ways[other.id]
            own = ways.get(unit.id, 0.0) / unit.profile.ap
            # An escort that left early would leave the rest to be cut up.
            may_leave = not unit.is_armed or rear <= other.profile.ap or rounds_left == 1
            return March(edge, rear, own + _SPARE_ROUNDS >= rounds_left, may_leave)
    return None
