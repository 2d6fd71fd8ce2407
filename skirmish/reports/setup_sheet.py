"""All that a club needs to lay a battle out on its own table."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from skirmish.army.forces import Recruit
from skirmish.army.points import refit_notice
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of, goal_words
from skirmish.bridge.tabletop import LOSSES
from skirmish.reports import refereeing, roster
from skirmish.reports.document import TextTable
from skirmish.reports.maps import INKS, BattleMap, Shape
from skirmish.reports.pages import render
from skirmish.reports.scenery import scenery_table, terrain_key, terrain_lines
from skirmish.scenario.building import Scenario
from skirmish.table.landmarks import inches, place_words
from skirmish.table.paths import middle
from skirmish.table.table import table_for
from skirmish.wording import capitalised, counted

_STATES = ("Acted", "Prone", "Broken", "Running", "Hidden", "Holding", "Struck back")
_OF_EACH = 5  # markers for each state


class SideSheet(NamedTuple):
    goal: str
    breaking_point: str
    fighters: int  # that it can lose
    units: TextTable
    cards: list[roster.Card]


def unit_labels(units: list[Unit]) -> dict[str, str]:
    """By roster id: A1, A2… for the first side, and B1… for the second, on any table."""
    units = sorted(units, key=lambda unit: (not unit.roster.leader, not unit.is_character, unit.roster.id))
    sides = ([u.roster.id for u in units if u.side == side and not u.roster.decoy] for side in (0, 1))
    return {id: f"{'AB'[side]}{number}" for side, ids in enumerate(sides) for number, id in enumerate(ids, 1)}


def setup_page(scenario: Scenario, casualties: bool = False) -> str:
    """All but the two sides' own pages are for both players, and give no secret away."""
    terms, chart, labels = scenario.terms, BattleMap(scenario.terms), unit_labels(list(scenario.units))
    layout, units = terms.layout, {unit.id: unit for unit in scenario.units}
    position = Position(terms, table_for(layout, terms.rules), units)
    facts = (
        f'{layout.region.title()}, {layout.width:g}" by {layout.depth:g}", with north at the top. '
        f'A base is {terms.rules.bases.width:g}" across, unless its card says. '
        f"{counted(terms.rounds, 'round')}. Rules: {terms.rules.name}."
    )
    objectives = [objective.name for objective in terms.objectives]
    objectives += ["Captives"] * 3 * any(goal_of(position, side).takes_captives for side in (0, 1))
    return render(
        "setup_sheet.html",
        title=terms.name,
        facts=[terms.about, facts],
        sides=terms.sides,
        inks=INKS,
        goals=[refereeing.goal_in_public(position, side) for side in (0, 1)],
        chart=chart,
        marks=[*chart.grid(), *terrain_lines(chart, terms), *chart.frame(), *_marks(chart, scenario, labels)],
        key=list(_key(scenario)),
        rounds=terms.rounds,
        scenery=scenery_table(terms),
        steps=refereeing.steps(position, labels),
        notice=refit_notice(terms.rules),
        sheets=[_side_sheet(position, side, labels, casualties) for side in (0, 1)],
        base=terms.rules.bases.width,
        blinds=sum(unit.blind for unit in scenario.units) + sum(len(side.scouted) for side in terms.sides),
        markers=[*objectives, *(state for state in _STATES for _ in range(_OF_EACH))],
        chapters=refereeing.rules_needed(position),
    )


def _deploys(scenario: Scenario, side: int) -> bool:
    return any(unit.side == side and unit.status == "waiting" for unit in scenario.units)


def _key(scenario: Scenario) -> Iterator[str]:
    """It explains only what is on this map."""
    terms, placed = scenario.terms, [unit for unit in scenario.units if unit.places]
    yield terrain_key(terms)
    yield "A side's own edge is in its colour."
    if any(_deploys(scenario, side) for side in (0, 1)):
        yield "A dashed line of its colour, marked with its name, bounds where it deploys."
    for side in (side for number, side in enumerate(terms.sides) if _deploys(scenario, number)):
        boxes = [shapely.Polygon(area).bounds for area in side.areas]
        spans = (
            f"{inches(w)} to {inches(e)} across and {inches(s)} to {inches(n)} up" for w, s, e, n in boxes
        )
        yield f"For {side.name} that is within {', or '.join(spans)}."
    if any(unit.blind for unit in placed):
        yield "A ring with ? is a blind."
    if any(unit.hidden and not unit.blind for unit in placed):
        yield "Hollow figures are hidden."
    for each in (objective for objective in terms.objectives if not objective.baggage):
        worth = "" if each.stores else f', and scores {each.points} a round from within {each.within:g}"'
        yield f"{capitalised(each.name)} is {place_words(terms.layout, each.at)}{worth}."


def _marks(chart: BattleMap, scenario: Scenario, labels: dict[str, str]) -> Iterator[Shape]:
    terms = scenario.terms
    for number, side in enumerate(terms.sides):
        for area in side.areas if _deploys(scenario, number) else ():
            ground = shapely.Polygon(area)
            spot = (
                ground & shapely.box(0, ground.bounds[3] - 3, terms.layout.width, ground.bounds[3])
            ).point_on_surface()
            yield chart.outline(area, INKS[number], 0.6)
            yield chart.words((spot.x, spot.y), side.name, 0.9, INKS[number])
        if (edge := side.goal.edge) and edge != side.edge:
            x, y = terms.layout.beside(edge, terms.layout.centre, 1.0)
            at = (x, y + 2.6) if edge in ("west", "east") else (x, y)
            yield chart.words(at, "goal" if edge in ("west", "east") else "goal edge", 0.9, INKS[number])
        for at in side.scouted:
            yield chart.disc(at, 1.0, "#fff8", INKS[number], 0.3)
            yield chart.words((at[0], at[1] - 1.7), "scouted", 0.85, INKS[number])
    # In order of place, or the page's source would tell which markers are decoys.
    for unit in sorted((unit for unit in scenario.units if unit.places), key=lambda unit: unit.places):
        if unit.blind:
            unit = unit.but(radius=terms.rules.bases.width / 2)
        yield from chart.unit(unit, "?" if unit.blind else labels[unit.id])


def _side_sheet(position: Position, number: int, labels: dict[str, str], casualties: bool) -> SideSheet:
    terms, order = position.terms, {id: place for place, id in enumerate(labels)}
    side = terms.sides[number]
    units = sorted(
        (u for u in position.units.values() if u.side == number), key=lambda u: order.get(u.id, len(order))
    )
    to_fill = ["Marker"] if any(unit.blind for unit in units) or side.scouted else []
    to_fill += [fate.title() for fate in LOSSES] if casualties else []
    rows = [
        (
            labels.get(u.id, ""),
            _with_names(u),
            "" if u.roster.decoy else str(u.size),
            _start(u, terms),
            *[""] * len(to_fill),
        )
        for u in units
    ]
    named = "Mark the named figures before you start, since the nearest are the ones that fall. "
    note = (
        "To take the result back to an expedition, enter these losses in skirmish, under With miniatures."
        if casualties
        else ""
    )
    table = TextTable(
        "",
        ("", "Unit", "Figures", "Starts", *to_fill),
        rows,
        named * any(_with_names(u) != u.name for u in units) + note,
        (2,),
    )
    real = (unit for unit in units if not unit.roster.decoy)
    cards = [roster.card(_recruit(u), number, terms.rules, labels[u.id], u, side.paint) for u in real]
    return SideSheet(goal_words(position, number), *refereeing.breaking_point(position, number), table, cards)


def _with_names(unit: Unit) -> str:
    names = [name for name in unit.roster.names if name and name != unit.name]
    return f"{unit.name} ({', '.join(names)})" if names else unit.name


def _recruit(unit: Unit) -> Recruit:
    return Recruit(unit.id, unit.name, unit.profile, unit.size, unit.roster.points, unit.roster.leader)


def _start(unit: Unit, terms: Terms) -> str:
    where = place_words(terms.layout, middle(unit.places)) if unit.places else "in its area"
    if unit.roster.late:
        when = f"from round {unit.roster.arrives}" if unit.roster.arrives else "as room is made"
        where = f"in reserve: by the {unit.roster.arrives_by or terms.sides[unit.side].edge} edge, {when}"
    return ", ".join([where, *roster.states_of(unit), *[f"with {unit.carrying}"] * bool(unit.carrying)])
