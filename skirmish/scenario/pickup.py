"""A battle of the players' own making: two forces, a table and a goal, as an ordinary scenario."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from skirmish.army.defining import Definitions
from skirmish.army.drafts import ForceDraft, side_entries, unit_entries
from skirmish.rules.ruleset import Rules
from skirmish.scenario.writing import Document, table_of
from skirmish.table.layout import OPPOSITE, Edge, Layout, Point
from skirmish.table.paths import between
from skirmish.table.placing import nearest_room
from skirmish.table.table import NOBODY, table_for

GOALS = {
    "Pitched battle": "Each side tries to break the other. If time runs out, the heavier losses lose.",
    "Hold the middle": "One flag in the middle scores for whoever holds it at the end of each round.",
    "Three flags": "Three flags across the middle each score for whoever holds them at the end of a round.",
    "Take the leader": "The first side to put the other's leader out of action wins.",
    "Break through": "The attacker must get half of its figures off the far edge.",
    "Raid": "The attacker must seize two loads of stores and carry them off its own edge.",
    "Ambush": (
        "The attacker must get half of its figures off the far edge, past an enemy that starts as blinds."
    ),
}
MOST_SCOUTED = 2
_SPARE_ROUNDS = 2


@dataclass(frozen=True)
class Ground:
    layout: Layout
    edge: Edge = "west"  # the attacker's
    claims: tuple[tuple[Point, ...], tuple[Point, ...]] = ((), ())


def pickup(forces: Sequence[ForceDraft], ground: Ground, goal: str, rules: Rules) -> Document:
    """The scenario document for a pick-up battle, in which the first force attacks."""
    layout, definitions, taken = ground.layout, Definitions(rules), set[str]()
    edges, sides = (ground.edge, OPPOSITE[ground.edge]), list[Document]()
    for force, edge in zip(forces, edges, strict=True):
        name = force.name if forces[0].name != forces[1].name else f"{force.name[:70]} ({edge})"
        sides.append({"name": name, "edge": edge, "units": unit_entries(force.units, definitions, taken)})
        sides[-1] |= side_entries(force.temperament, force.paint)
    document: Document = {"name": goal, "about": GOALS[goal], "rounds": rules.ending.rounds}
    document |= table_of(layout) | _goal(goal, sides, forces, ground, rules)
    for number, side in enumerate(sides):
        theirs = sides[1 - number].get("deploy", [layout.strip(edges[1 - number], rules.deployment.depth)])
        area = shapely.Polygon(theirs[0])
        clear = [at for at in ground.claims[number] if not area.intersects(shapely.Point(at))]
        side["scouted"] = [_with_room(layout, rules, at) for at in clear[:MOST_SCOUTED]]
    return {**document, "sides": sides, **definitions.sections}


def _goal(
    goal: str, sides: list[Document], forces: Sequence[ForceDraft], ground: Ground, rules: Rules
) -> Document:
    """Sets the sides' goals, and returns any other keys that the scenario needs."""
    layout, (attacker, defender), points = ground.layout, sides, sum(force.points for force in forces) / 2
    near, far = (layout.beside(side["edge"], layout.centre) for side in sides)
    sideways = ground.edge in ("west", "east")
    across = layout.width if sideways else layout.depth

    def objectives(name: str, forward: float, spread: Sequence[float], share: float) -> list[Document]:
        x, y = between(near, far, forward)
        places = [(x, k * layout.depth) if sideways else (k * layout.width, y) for k in spread]
        worth, found = max(1, round(points * share)), []
        for number, at in enumerate(places, 1):
            title = f"{name} {number}" if len(places) > 1 else f"the {name}"
            found.append({"name": title, "at": _with_room(layout, rules, at), "points": worth})
        return found

    def rounds_for(inches: float) -> int:
        slowest = min((unit.profile.ap for unit in forces[0].units), default=6)
        return min(100, max(rules.ending.rounds, round(inches / slowest) + _SPARE_ROUNDS))

    if goal in ("Hold the middle", "Three flags"):
        attacker["goal"] = defender["goal"] = "hold"
        spread, share = ([0.5], 0.04) if goal == "Hold the middle" else ([0.25, 0.5, 0.75], 0.02)
        return {"objectives": objectives("flag", 0.5, spread, share)}
    if goal == "Take the leader":
        attacker["goal"] = defender["goal"] = "take-the-leader"
    elif goal == "Raid":
        attacker["goal"] = {"kind": "raid", "loads": 2}
        loads = [load | {"stores": True} for load in objectives("load", 0.55, [0.25, 0.5, 0.75], 0.1)]
        return {"objectives": loads, "stalemate": defender["name"], "rounds": rounds_for(1.1 * across)}
    elif goal in ("Break through", "Ambush"):
        attacker["goal"] = "break-through"
        if goal == "Break through":
            return {"rounds": rounds_for(across)}
        area = layout.strip(defender["edge"], 0.6 * across)
        defender |= {"decoys": 2, "deploy": [[list(at) for at in area]]}
        for unit in defender["units"]:
            unit["blind"] = True
        return {"rounds": rounds_for(across), "surprise": {"side": attacker["name"], "stealth": 4}}
    return {}


def _with_room(layout: Layout, rules: Rules, at: Point) -> list[float]:
    place = nearest_room(table_for(layout, rules).footing(rules.bases.width / 2 + 0.1), NOBODY, at, 8.0) or at
    return [round(inches, 1) for inches in place]
