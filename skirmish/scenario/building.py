"""Turns a scenario file into terms and units, refusing a set-up that could not stand on a real table."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely

from skirmish.army.borrowing import catalogue_for
from skirmish.army.forces import Recruit, known_forces, load_force, read_force, recruit
from skirmish.army.lists import Catalogue, title_of
from skirmish.army.looks import UNPAINTED
from skirmish.army.temperaments import STEADY
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.goal import Setting
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Goal, Lesson, Objective, Side, Surprise, Terms
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.goals import all_goals
from skirmish.battle.rules.blinds import marker_profile
from skirmish.battle.rules.deployment import places_anywhere
from skirmish.battlefields.generate import Battlefield
from skirmish.dice.pools import Pool
from skirmish.files.errors import BadInput, fold, look_up, within
from skirmish.files.folders import find_file
from skirmish.rules.ruleset import Rules
from skirmish.scenario.doors import can_be_entered
from skirmish.scenario.file import MOST_FIGURES, PlacedUnitEntry, ScenarioFile, SideEntry, read_scenario
from skirmish.table.layout import Layout, Point
from skirmish.table.paths import middle
from skirmish.table.placing import distances
from skirmish.table.table import SLACK, table_for

_ROUNDING = 0.01  # inches by which typed places may miss a touch
_USUAL_RADIUS = 0.5  # of the base that doors are made for
_IN_OR_OUT = "of a building. Move it inside or outside."


@dataclass(frozen=True)
class Scenario:
    terms: Terms
    units: tuple[Unit, ...]
    field: Battlefield | None = None  # what an encounter was staged on

    def begin(self, seed: int, history: bool = True) -> Battle:
        return Battle.begin(self.terms, self.units, seed, history)


def load_scenario(path: Path, rules: Rules) -> Scenario:
    file = read_scenario(path)
    with within(path):
        return build(file, rules, path)


def build(file: ScenarioFile, rules: Rules, path: Path = Path("battle")) -> Scenario:
    if len(file.sides) != 2:
        raise BadInput(f"sides: a scenario has two [[sides]], not {len(file.sides)}.")
    layout, catalogue = file.layout(), catalogue_for(file, path.parent, rules)
    sides: list[Side] = []
    units: list[Unit] = []
    listed = {unit.id or unit.profile for side in file.sides for unit in side.units}
    for number, entry in enumerate(file.sides):
        with within(f"sides {number + 1} ({entry.name})"):
            sides.append(_side(entry, layout, rules, path.parent))
            taken = listed | {unit.id for unit in units}
            units += with_leader(_units(entry, number, catalogue, rules, path.parent, taken))
    if sides[0].name == sides[1].name:
        raise BadInput(f'sides: both are named "{sides[0].name}". Give each its own name.')
    objectives = _objectives(file, layout)
    for number, entry in enumerate(file.sides):
        own, enemy = ([unit for unit in units if unit.side == side] for side in (number, 1 - number))
        with within(f"sides {number + 1} ({entry.name}), goal"):
            goal = entry.goal.stated(Setting(entry.edge, own, enemy, objectives))
            sides[number] = replace(sides[number], goal=goal)
    named = {id for side in sides for id, _ in side.goal.units}
    units = [u.but(roster=replace(u.roster, wanted=True)) if u.id in named else u for u in units]
    terms = Terms(
        name=file.name or title_of(path.stem)[:80],
        layout=layout,
        rules=rules,
        sides=(sides[0], sides[1]),
        rounds=file.rounds or rules.ending.rounds,
        objectives=objectives,
        about=file.about,
        surprise=_surprise(file),
        stalemate=_side_named(file, "stalemate", file.stalemate) if file.stalemate else None,
        lessons=tuple(Lesson(lesson.text, lesson.until, lesson.enemy) for lesson in file.lessons),
    )
    _check_buildings(file, terms)
    check_set_up(terms, units)
    return Scenario(announcing_reserves(terms, units), tuple(units))


def announcing_reserves(terms: Terms, units: list[Unit]) -> Terms:
    first, second = (
        replace(side, reinforced=max((u.roster.arrives for u in units if u.side == number), default=0))
        for number, side in enumerate(terms.sides)
    )
    return replace(terms, sides=(first, second))


def enlist(
    recruited: Recruit,
    side: int,
    rules: Rules,
    at: tuple[Point, ...] = (),
    hidden: bool = False,
    blind: bool = False,
) -> Unit:
    profile = recruited.profile
    roster = Roster(
        recruited.id, recruited.name, side, profile, recruited.figures, recruited.points, recruited.leader
    )
    radius, figures = (rules.bases.width if blind else profile.base) / 2, tuple(range(roster.figures))
    unit = Unit(roster.id, roster, figures, at, radius, profile.vit, "fighting" if at else "waiting")
    return unit.but(hidden=hidden or blind, blind=blind, afloat="canoe" in profile.trait_names)


def in_reserve(unit: Unit) -> Unit:
    return unit.but(roster=replace(unit.roster, late=True), status="reserve")


def decoy(number: int, side: int, rules: Rules, at: tuple[Point, ...] = ()) -> Unit:
    recruited = Recruit(f"Decoy {side + 1}.{number}", "Decoy", marker_profile(rules), 1, 0)
    unit = enlist(recruited, side, rules, at, blind=True)
    return unit.but(roster=replace(unit.roster, decoy=True))


def _side(entry: SideEntry, layout: Layout, rules: Rules, folder: Path) -> Side:
    areas = entry.areas() or [layout.strip(entry.edge, rules.deployment.depth)]
    for number, area in enumerate(areas, 1):
        if not shapely.Polygon(area).intersection(shapely.box(0, 0, layout.width, layout.depth)).area:
            raise BadInput(f"deploy {number}: the area is off the table.")
    side = Side(entry.name, entry.edge, tuple(areas), Goal(), entry.briefing, entry.luck, entry.most_figures)
    force = read_force(find_file("force", entry.force, known_forces(), folder)) if entry.force else None
    temperament = entry.temperament or (force.temperament if force else STEADY)
    paint = entry.paint or (force.paint if force else UNPAINTED)
    return replace(side, scouted=tuple(entry.scouted), temperament=temperament, paint=paint)


def _surprise(file: ScenarioFile) -> Surprise | None:
    if not (entry := file.surprise):
        return None
    return Surprise(_side_named(file, "surprise", entry.side), Pool.of("Stealth", entry.stealth))


def _side_named(file: ScenarioFile, key: str, name: str) -> int:
    with within(key):
        return look_up("side", name, {fold(side.name): number for number, side in enumerate(file.sides)})


def _objectives(file: ScenarioFile, layout: Layout) -> tuple[Objective, ...]:
    for stores in {entry.stores for entry in file.objectives}:
        kinds = [
            kind for kind, goal in all_goals().items() if (goal.takes_stores if stores else goal.scores_flags)
        ]
        if not any(side.goal.kind in kinds for side in file.sides):
            raise BadInput(f'objectives: nobody scores them. Give a side goal = "{kinds[-1]}".')
    objectives: list[Objective] = []
    for number, entry in enumerate(file.objectives, 1):
        if not (0 <= entry.at[0] <= layout.width and 0 <= entry.at[1] <= layout.depth):
            raise BadInput(f"objectives {number}: {_shown(entry.at)} is off the table.")
        name = entry.name or f"{'load' if entry.stores else 'objective'} {number}"
        if any(other.name == name for other in objectives):
            raise BadInput(f'objectives {number}: the name "{name}" is used twice.')
        objectives.append(Objective(name, entry.at, entry.within, entry.points, entry.stores))
    return tuple(objectives)


def _check_buildings(file: ScenarioFile, terms: Terms) -> None:
    table = table_for(terms.layout, terms.rules)
    if not table.buildings:
        return
    for number, objective in enumerate(terms.objectives, 1):
        if table.layers.walls.intersects(shapely.Point(objective.at)):
            raise BadInput(f"objectives {number}: {_shown(objective.at)} is in the wall {_IN_OR_OUT}")
    footing, cloth = table.footing(_USUAL_RADIUS), shapely.box(0, 0, terms.layout.width, terms.layout.depth)
    for place, building in file.buildings():
        if (building.floor & cloth).area and not can_be_entered(building, footing):
            door = building.doors[0]
            piece, gap = _nearest_barrier(terms, door)
            edge = cloth.boundary.distance(shapely.Point(door)) if footing.on_table(door) else 0
            cause = f"onto a {piece}" if gap < edge else "off the table"
            raise BadInput(
                f"{place}: nobody can get into the building, since the door at {_shown(door)} opens "
                f"{cause if min(gap, edge) < 2 else 'onto a wall'}. Move the door, or add another."
            )


def _nearest_barrier(terms: Terms, place: Point) -> tuple[str, float]:
    """The kind of the nearest impassable piece, and its distance."""
    barriers = (p for p in terms.layout.pieces if terms.rules.terrain[p.kind] in ("solid", "water"))
    gaps = ((p.kind, shapely.Polygon(p.outline).distance(shapely.Point(place))) for p in barriers)
    return min(gaps, key=lambda gap: gap[1], default=("", math.inf))


def _units(
    entry: SideEntry, side: int, catalogue: Catalogue, rules: Rules, folder: Path, taken: set[str]
) -> list[Unit]:
    units = []
    if entry.force:
        for recruited in load_force(find_file("force", entry.force, known_forces(), folder), rules):
            name = recruited.id
            while name in taken:  # both sides may field the same force
                name += f"-{side + 1}"
            units.append(enlist(replace(recruited, id=name), side, rules))
    for number, unit in enumerate(entry.units, 1):
        with within(f"units {number} ({unit.id or unit.profile})"):
            units.append(_unit(unit, side, catalogue, rules))
    if not units:
        raise BadInput("the side has no units.")
    places = [*((place,) for place in entry.decoys_at), *[()] * entry.decoys]
    return units + [decoy(number, side, rules, at) for number, at in enumerate(places, 1)]


def _unit(entry: PlacedUnitEntry, side: int, catalogue: Catalogue, rules: Rules) -> Unit:
    at = tuple(entry.at or ())
    figures = entry.figures or len(at) or 1
    if at and len(at) != figures and not (entry.blind and len(at) == 1):
        raise BadInput(f"`figures` is {figures}, but `at` gives {len(at)} places.")
    recruited = recruit(entry, figures, catalogue, rules)
    late = entry.reserve or entry.arrives or entry.arrives_by
    if entry.captive and (not at or entry.blind or entry.hidden):
        raise BadInput("a captive is in plain sight at a set place, so it needs `at`.")
    if late and (at or entry.blind or entry.hidden):
        raise BadInput(
            "a reserve comes on in plain sight at its own edge, so it takes no `at`, `blind` or `hidden`."
        )
    if entry.blind and (entry.afloat or "canoe" in recruited.profile.trait_names):
        raise BadInput("a canoe cannot be a blind, since a marker on water would give itself away.")
    if entry.blind and at:
        at = (min(at, key=lambda place: math.dist(place, middle(entry.at or at))),)
    unit = enlist(recruited, side, rules, at, entry.hidden, entry.blind)
    roster = replace(unit.roster, arrives=entry.arrives or 0, arrives_by=entry.arrives_by)
    unit = unit.but(roster=roster, afloat=unit.afloat or entry.afloat, captive=entry.captive)
    return in_reserve(unit) if late else unit


def with_leader(units: list[Unit]) -> list[Unit]:
    marked = [unit for unit in units if unit.roster.leader]
    if len(marked) > 1:
        raise BadInput(f'"{marked[0].id}" and "{marked[1].id}" are both marked as the leader.')
    if marked:
        return units
    able = (u for u in units if u.is_character and not (u.captive or "lead" in u.profile.barred))
    best = max(able, key=lambda unit: unit.profile.ini, default=None)
    return [unit.but(roster=replace(unit.roster, leader=True)) if unit is best else unit for unit in units]


def check_set_up(terms: Terms, units: list[Unit]) -> None:
    figures = sum(unit.size for unit in units)
    if figures > MOST_FIGURES:
        raise BadInput(f"there are {figures} figures, and the limit is {MOST_FIGURES}.")
    known: dict[str, Unit] = {}
    for unit in units:
        if known.setdefault(unit.id, unit) is not unit:
            raise BadInput(f'duplicate id: "{unit.id}" is used twice. Give each unit its own.')
    position = Position(terms, table_for(terms.layout, terms.rules), known)
    for unit in units:
        with within(f"sides {unit.side + 1} ({terms.sides[unit.side].name}), unit {unit.id}"):
            for place in unit.places:
                _check_ground(position, unit, place)
    for number, side in enumerate(terms.sides):
        for place in side.scouted:
            if not position.table.footing(terms.rules.bases.width / 2).has_room(place):
                where = f"sides {number + 1} ({side.name}), scouted"
                raise BadInput(f"{where}: no marker can stand at {_shown(place)}.")
    _check_overlaps([unit for unit in units if unit.places])
    for number, side in enumerate(terms.sides):
        real = [unit for unit in units if unit.side == number and not (unit.roster.decoy or unit.roster.late)]
        if not any(unit.places or places_anywhere(position, unit, terms.layout.centre) for unit in real):
            raise BadInput(f"sides {number + 1} ({side.name}): no unit finds room in the deployment area.")


def _check_ground(position: Position, unit: Unit, place: Point) -> None:
    footing, layout = position.footing(unit), position.terms.layout
    figure = f"the figure at {_shown(place)}"
    if not footing.on_table(place):
        size = f'{layout.width:g}" by {layout.depth:g}"'
        raise BadInput(f"{figure} is off the table, which is {size}. Its whole base must fit.")
    if footing.has_room(place):
        return
    if unit.afloat:
        raise BadInput(f"the canoe at {_shown(place)} is not wholly on water.")
    if position.table.layers.walls.dwithin(shapely.Point(place), unit.radius):
        raise BadInput(f"{figure} overlaps the wall {_IN_OR_OUT}")
    kind, gap = _nearest_barrier(position.terms, place)
    if gap > unit.radius:
        raise BadInput(f"{figure} is mounted, and so cannot be in hard cover or a building, or overlap it.")
    raise BadInput(f"{figure} is inside a {kind}, or overlaps it. That is impassable.")


def _check_overlaps(units: list[Unit]) -> None:
    if not units:
        return
    owners = [(unit.id, place) for unit in units for place in unit.places]
    bases = np.concatenate([unit.bases for unit in units])
    gaps = distances(bases, bases) - bases[:, 2:] - bases[:, 2]
    for first, second in np.argwhere(np.triu(gaps < -_ROUNDING - SLACK, 1))[:1].tolist():
        (one, here), (other, there) = owners[first], owners[second]
        raise BadInput(f'the bases of "{one}" at {_shown(here)} and "{other}" at {_shown(there)} overlap.')


def _shown(place: Point) -> str:
    return f"({place[0]:g}, {place[1]:g})"
