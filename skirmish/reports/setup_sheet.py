"""All that a club needs to lay a battle out on its own table."""

import re
from collections.abc import Iterator

import shapely

from skirmish.army.forces import Recruit
from skirmish.army.points import refit_notice
from skirmish.battle.actions.drop_load import DropLoad
from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.actions.seize import Seize
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_words
from skirmish.battle.rules import column, surprise
from skirmish.bridge.tabletop import LOSSES
from skirmish.draw.terrain.houses import doorways
from skirmish.reports import roster
from skirmish.reports.document import TextTable
from skirmish.reports.maps import INKS, BattleMap, Shape
from skirmish.reports.pages import render
from skirmish.reports.rulebook import chapters_of, passages_of
from skirmish.reports.scenery import scenery_table
from skirmish.scenario.building import Scenario
from skirmish.table.layout import Point
from skirmish.table.paths import middle, polar
from skirmish.table.table import table_for
from skirmish.wording import counted, listed

_GOINGS = {
    "soft": "Soft cover",
    "hard": "Hard cover",
    "water": "Water",
    "solid": "Impassable",
    "ford": "Fords",
}
_LEAST_AREA = 5.0  # square inches, for a piece to be named on the map


def unit_labels(units: list[Unit]) -> dict[str, str]:
    """By roster id: A1, A2… for the first side, and B1… for the second, on any table."""
    units = sorted(units, key=lambda unit: (not unit.roster.leader, not unit.is_character, unit.roster.id))
    sides = ([u.roster.id for u in units if u.side == side and not u.roster.decoy] for side in (0, 1))
    return {id: f"{'AB'[side]}{number}" for side, ids in enumerate(sides) for number, id in enumerate(ids, 1)}


def setup_page(scenario: Scenario, casualties: bool = False) -> str:
    """The first page is for both players. Each side's secrets are on a page of its own."""
    terms, chart, labels = scenario.terms, BattleMap(scenario.terms), unit_labels(list(scenario.units))
    position = Position(
        terms, table_for(terms.layout, terms.rules), {unit.id: unit for unit in scenario.units}
    )
    layout, facts = terms.layout, [terms.about]
    facts.append(
        f'{layout.region.title()}, {layout.width:g}" by {layout.depth:g}", with north at the top. '
        f"{counted(terms.rounds, 'round')}. Rules: {terms.rules.name}."
    )
    if terms.stalemate is not None:
        facts.append(f"If time runs out, the winner is {terms.sides[terms.stalemate].name}.")
    if terms.surprise:
        facts.append(
            f"{terms.sides[terms.surprise.side].name} first rolls its best Mind against "
            f"{terms.surprise.stealth.dice} dice, for surprise."
        )
    flags = "; ".join(
        f"{o.name} at {_shown(o.at)}, {o.points} points{' when carried off' if o.stores else ' a round'}"
        for o in terms.objectives
        if not o.baggage
    )
    kinds = {piece.kind for piece in layout.pieces}
    on_table = {k.replace("-", " "): going for k, going in terms.rules.terrain.items() if k in kinds}
    found = {words: [k for k in on_table if on_table[k] == going] for going, words in _GOINGS.items()}
    key = [
        *(f"{words}: {', '.join(names)}." for words, names in found.items() if names),
        chart.key,
        "A washed area is where its side deploys, and a ring with ? is a blind.",
        f"Objectives: {flags}." if flags else "",
    ]
    return render(
        "setup_sheet.html",
        title=terms.name,
        facts=facts,
        sides=terms.sides,
        inks=INKS,
        goals=[_goal(position, side) for side in (0, 1)],
        order_of_march=_order_of_march(position, labels),
        loads=_loads(position, labels),
        chart=chart,
        marks=list(_marks(chart, scenario, labels)),
        key=key,
        scenery=scenery_table(position.table),
        scenery_rules=chapters_of(passages_of(terms.rules))["Hills and buildings [H]"],
        notice=refit_notice(terms.rules),
        sheets=[_side_sheet(scenario, side, labels, casualties) for side in (0, 1)],
    )


def _order_of_march(position: Position, labels: dict[str, str]) -> str:
    terms = position.terms
    if terms.column is None:
        return ""
    scouts, rest = (
        ", ".join(labels[unit.id] for unit in column.in_order(position) if unit.ahead == ahead)
        for ahead in (True, False)
    )
    words = [
        f"Scouting: {scouts or 'nobody'}. Then, from front to rear: {rest}.",
        f"That gives {surprise.lookout(position)[1].dice} dice against surprise." if terms.surprise else "",
        f"{terms.sides[terms.column.side].name} may change this before the enemy deploys, "
        "with the head of the column where it is.",
        OrderOfMarch.reference(terms.rules),
        "Scouts are characters or armed groups, and search before round 1 even where they cannot see.",
    ]
    return " ".join(filter(None, words))


def _goal(position: Position, side: int) -> str:
    """The side's goal as its enemy is told it, which reveals no secret."""
    words = goal_words(position, side, own=False)
    return re.sub(r"^(defeat|stop) you\b", r"\1 the enemy", words).replace("of their", "of its")


def _loads(position: Position, labels: dict[str, str]) -> str:
    """Who starts with the baggage, and how loads change hands."""
    if not any(load.stores for load in position.terms.objectives):
        return ""
    bearers = [f"{labels[u.roster.id]} carries {u.carrying}" for u in position.units.values() if u.carrying]
    words = [f"{listed(bearers)}." if bearers else "", "A unit drops its load when it breaks or falls."]
    return " ".join(filter(None, [*words, *(kind.reference(position.rules) for kind in (Seize, DropLoad))]))


def _marks(chart: BattleMap, scenario: Scenario, labels: dict[str, str]) -> Iterator[Shape]:
    terms, table = scenario.terms, shapely.box(0, 0, scenario.terms.layout.width, scenario.terms.layout.depth)
    for number, side in enumerate(terms.sides):
        if any(unit.side == number and unit.status == "waiting" for unit in scenario.units):
            yield from (chart.outline(area, INKS[number], 0.6, 0.13) for area in side.areas)
        for at in side.scouted:
            yield chart.disc(at, 1.0, "#fff8", INKS[number], 0.3)
            yield chart.words((at[0], at[1] - 1.7), "scouted", 0.85, INKS[number])
    named: list[shapely.Point] = []
    buildings = table_for(terms.layout, terms.rules).buildings
    floors = shapely.union_all([each.floor for each in buildings])
    for door in (door for building in buildings for door in doorways(building)):
        yield chart.words(polar(1.2, door.outward, door.at), "door", 0.7)
    for piece in terms.layout.pieces:
        shape = shapely.Polygon(piece.outline) & table
        if piece.kind != "building" and shape.intersects(floors):
            shape -= floors
        if piece.kind not in ("open", "hill") and shape.area >= _LEAST_AREA:
            spot = shape.point_on_surface()
            if table.buffer(-1).contains(spot) and all(spot.distance(other) > 3.5 for other in named):
                named.append(spot)
                yield chart.words((spot.x, spot.y), (piece.look or piece.kind).replace("-", " "), 0.75)
    # In order of place, or the page's source would tell which markers are decoys.
    for unit in sorted((unit for unit in scenario.units if unit.places), key=lambda unit: unit.places):
        if unit.blind:
            unit = unit.but(radius=terms.rules.bases.width / 2)
        yield from chart.unit(unit, "?" if unit.blind else labels[unit.id])


def _side_sheet(
    scenario: Scenario, number: int, labels: dict[str, str], casualties: bool
) -> tuple[TextTable, list[roster.Card]]:
    side, rules = scenario.terms.sides[number], scenario.terms.rules
    order = {id: place for place, id in enumerate(labels)}
    units = sorted((u for u in scenario.units if u.side == number), key=lambda u: order.get(u.id, len(order)))
    real = [unit for unit in units if not unit.roster.decoy]
    losses = [fate.title() for fate in LOSSES] if casualties else []
    blanks = [""] * len(losses)
    rows = [
        (labels.get(u.id, ""), u.name, "" if u.roster.decoy else str(u.size), _start(u, side.edge), *blanks)
        for u in units
    ]
    headings = ("", "Unit", "Figures", "Starts", *losses)
    note = "Afterwards, enter these losses in the game, under With miniatures." if casualties else ""
    cards = [roster.card(_recruit(unit), number, rules, labels[unit.id], unit, side.paint) for unit in real]
    return TextTable("", headings, rows, note, (2,)), cards


def _shown(at: Point) -> str:
    return f'{at[0]:.0f}" east, {at[1]:.0f}" north'


def _recruit(unit: Unit) -> Recruit:
    return Recruit(unit.id, unit.name, unit.profile, unit.size, unit.roster.points, unit.roster.leader)


def _start(unit: Unit, edge: str) -> str:
    where = f"at {_shown(middle(unit.places))}" if unit.places else "in its area"
    if unit.roster.late:
        when = f"from round {unit.roster.arrives}" if unit.roster.arrives else "as room is made"
        where = f"in reserve: by the {unit.roster.arrives_by or edge} edge, {when}"
    return ", ".join([where, *roster.states_of(unit), *[f"with {unit.carrying}"] * bool(unit.carrying)])
