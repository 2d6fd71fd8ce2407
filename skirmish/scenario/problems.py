"""What is wrong with a scenario that is being written, or would spoil it."""

import math
from typing import NamedTuple

import shapely

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Terms
from skirmish.battle.rules.blinds import set_down
from skirmish.battle.rules.deployment import area_spots, places_anywhere
from skirmish.battle.rules.reserves import places_on_arrival
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile
from skirmish.scenario.writing import Document
from skirmish.table.buildings import Building
from skirmish.table.ground import GroundRules
from skirmish.table.layout import Point
from skirmish.table.paths import polar
from skirmish.table.placing import nearest_room
from skirmish.table.routes import Reach
from skirmish.table.table import NOBODY, Footing, Table, as_array, table_for


class Verdict(NamedTuple):
    scenario: Scenario | None  # if it can be played
    problems: list[str]


def examine(document: Document, rules: Rules) -> Verdict:
    try:
        scenario = build(check(ScenarioFile, document), rules)
    except BadInput as error:
        return Verdict(None, [line.strip() for line in str(error).splitlines()])
    return Verdict(scenario, doubts_about(scenario))


def doubts_about(scenario: Scenario) -> list[str]:
    """Warnings about a scenario that can be played, but is probably not what its author meant."""
    terms, doubts = scenario.terms, _off_the_table(scenario.terms)
    bare = Position(terms, table_for(terms.layout, terms.rules), {})
    position = Position(terms, bare.table, {unit.id: unit for unit in scenario.units})
    footing = _free_going(bare.table, terms.rules)

    def starts(side: int) -> list[Point]:
        units = [unit for unit in scenario.units if unit.side == side]
        all_placed = all(unit.places for unit in units)
        spots = [] if all_placed else area_spots(terms.sides[side].areas, 3.0).tolist()
        placed = [at for unit in units for at in unit.places]
        return placed + [(x, y) for x, y in spots if footing.has_room((x, y))]

    unreached = {door: _outside(house, door) for house in bare.table.buildings for door in house.doors}
    for number, side in enumerate(terms.sides):
        units = [unit for unit in scenario.units if unit.side == number]
        for unit in units:
            if unit.status == "waiting" and not places_anywhere(position, unit, terms.layout.centre):
                doubts.append(f"{unit.name} finds no room in the deployment area of {side.name}.")
            if unit.blind and unit.places and set_down(position, unit).status == "absent":
                doubts.append(f"{unit.name} has room for its marker, but none for its figures.")
            if unit.status == "reserve" and not places_on_arrival(bare, unit):
                doubts.append(f"{unit.name} finds no room at the edge where it is to come on.")
        if any(unit.afloat for unit in units):
            continue
        reach = Reach(footing, starts(number))

        def reaches(places: list[Point], reach: Reach = reach) -> bool:
            return bool(places) and bool(reach.costs_near(as_array(places)).min() < math.inf)

        unreached = {door: places for door, places in unreached.items() if not reaches(places)}
        for objective in terms.objectives:
            room = nearest_room(footing, NOBODY, objective.at, objective.within)
            around = room and [(room[0] + dx, room[1] + dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)]
            if not (around and reaches(around)):
                doubts.append(f"{side.name} cannot reach {objective.name} on foot.")
        if not number and not reaches(starts(1)):
            doubts.append("The two sides cannot reach each other on foot. Is a ford missing?")
    if not any(unit.afloat for unit in scenario.units):
        doubts += [f"Nobody can walk up to the door at ({x:.4g}, {y:.4g})." for x, y in unreached]
    if all(any(unit.status == "waiting" and unit.side == side for unit in scenario.units) for side in (0, 1)):
        one, other = (shapely.union_all(list(map(shapely.Polygon, side.areas))) for side in terms.sides)
        if (one & other).area > 1:
            doubts.append("The two deployment areas overlap.")
    return doubts


def _free_going(table: Table, rules: Rules) -> Footing:
    """The usual base's obstacles, where no step costs anything. A search then tries one way to each place."""
    free = rules.movement.model_copy(update=dict.fromkeys(("open", "soft", "hard", "ford"), 0.0))
    level = rules.hills.model_copy(update={"climb": 0.0})
    ground = table.layers.on_foot(GroundRules(free, rules.sight, level, rules.buildings))
    return Footing(ground, rules.bases.width / 2)


def _outside(house: Building, door: Point) -> list[Point]:
    around = (polar(1.0, math.tau * k / 12, door) for k in range(12))
    return [place for place in around if not house.floor.dwithin(shapely.Point(place), 0.5)]


def _off_the_table(terms: Terms) -> list[str]:
    layout = terms.layout
    outlines = [(f"The {piece.look or piece.kind}", piece.outline) for piece in layout.pieces]
    outlines += [(f"The area that {s.name} must cross to", s.goal.area) for s in terms.sides if s.goal.area]
    return [
        f"{what} at ({outline[0][0]:g}, {outline[0][1]:g}) is off the table, "
        f'which is {layout.width:g}" by {layout.depth:g}".'
        for what, outline in outlines
        if not (shapely.Polygon(outline) & shapely.box(0, 0, layout.width, layout.depth)).area
    ]
