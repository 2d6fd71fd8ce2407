"""Sets the table for an encounter: the ground, the goals, and where each side starts."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import shapely
from shapely import LineString

from skirmish.battle.position import Position
from skirmish.battle.terms import Goal, Objective, Side, Terms
from skirmish.battle.units import Unit
from skirmish.battlefields.generate import Wanted, generate
from skirmish.bridge import muster
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import Company
from skirmish.dice.streams import derive
from skirmish.files.errors import BadInput
from skirmish.ruleset import Rules
from skirmish.scenario.building import Scenario, decoy, enlist
from skirmish.table.layout import Layout, Point
from skirmish.table.outlines import clean_outline
from skirmish.table.paths import middle
from skirmish.table.placing import nearest_room
from skirmish.table.table import table_for

EXPEDITION, OPPOSITION = 0, 1
_AHEAD = 22  # inches of trail between the head of a column and safety
_CLEAR_OF_TRAIL = 4.5


@dataclass(frozen=True)
class _Cast:
    encounter: Encounter
    rules: Rules
    seed: int
    party: list[Company]
    foes: list[Company]

    @property
    def foe_name(self) -> str:
        name = self.encounter.opposition.name or "Warriors"
        return "Opposition" if name == "Expedition" else name

    def enlisted(self, side: int, blind: bool = False) -> list[Unit]:
        companies = self.foes if side == OPPOSITION else self.party
        return [enlist(company.recruit, side, self.rules, blind=blind) for company in companies]


def stage(encounter: Encounter, rules: Rules, seed: int) -> Scenario:
    if encounter.kind not in _STAGES:
        raise BadInput(f'kind: "{encounter.kind}" cannot be fought yet. These can: {", ".join(_STAGES)}.')
    party, foes = muster.expedition(encounter, rules), muster.opposition(encounter, rules)
    return _STAGES[encounter.kind](_Cast(encounter, rules, derive(seed, "encounter"), party, foes))


def _charge(cast: _Cast) -> Scenario:
    layout = generate(Wanted(cast.encounter.terrain, 44, 36), cast.seed).layout
    sides = (
        Side(
            "Expedition",
            "west",
            (layout.strip("west", 10),),
            Goal(),
            "Form up, and stop them before they reach you.",
        ),
        Side(
            cast.foe_name,
            "east",
            (layout.strip("east", 10),),
            Goal(),
            "Cross the open ground and break the column.",
        ),
    )
    terms = Terms("The Charge", layout, cast.rules, sides, cast.rules.ending.rounds)
    return Scenario(terms, (*cast.enlisted(EXPEDITION), *cast.enlisted(OPPOSITION)))


def _camp_attack(cast: _Cast) -> Scenario:
    field = generate(Wanted(cast.encounter.terrain, 44, 44, camp=True), cast.seed)
    layout, hold = field.layout, Goal("hold")
    around = (layout.strip("east", 7), layout.strip("north", 7), layout.strip("south", 7))
    sides = (
        Side("Expedition", "west", (field.camp,), hold, "Keep them away from the stores."),
        Side(cast.foe_name, "east", around, hold, "Get into the camp, and stay by the stores."),
    )
    worth = max(1, sum(company.recruit.points for company in cast.party) // 40)
    stores = Objective("the stores", middle(field.camp), 4.0, worth)
    terms = Terms("The Camp", layout, cast.rules, sides, cast.rules.ending.rounds, (stores,))
    return Scenario(terms, (*cast.enlisted(EXPEDITION), *cast.enlisted(OPPOSITION)))


def _ambush(cast: _Cast) -> Scenario:
    column, pace = _order_of_march(cast.party), cast.rules.bases.width + 0.2
    long = sum(math.ceil(company.recruit.figures / 2) * pace + 0.4 for company in column)
    width = min(120, max(36, math.ceil(long + _AHEAD)))
    field = generate(Wanted(cast.encounter.terrain, width, 32, trail=True), cast.seed)
    layout, trail = field.layout, LineString(field.way)
    wait = shapely.box(min(long / 2, width - _AHEAD), 0, width, layout.depth) - trail.buffer(
        _CLEAR_OF_TRAIL, 2
    )
    areas = tuple(clean_outline(list(shapely.get_exterior_ring(p).coords)) for p in shapely.get_parts(wait))
    through = (
        "Get half of your people off the east edge. Some of the markers hide warriors, and some hide nothing."
    )
    stop = "Stop the column from getting through. Keep your markers in cover until the moment comes."
    sides = (
        Side("Expedition", "west", (layout.strip("west", 10),), Goal("break-through", "east"), through),
        Side(cast.foe_name, "north", areas, Goal(), stop),
    )
    slowest = min(company.recruit.profile.ap for company in column)
    terms = Terms("The Ambush", layout, cast.rules, sides, math.ceil(trail.length / slowest) + 2)
    decoys = [decoy(number, OPPOSITION, cast.rules) for number in range(1, 2 + len(cast.foes) // 2)]
    marching = _along(terms, layout, trail, column, min(long, trail.length - _AHEAD / 2), pace)
    return Scenario(terms, (*marching, *cast.enlisted(OPPOSITION, blind=True), *decoys))


def _order_of_march(party: list[Company]) -> list[Company]:
    """Guides and half the soldiers lead, and the rest bring up the rear behind the bearers."""

    def of(*roles: str) -> list[Company]:
        return [company for role in roles for company in party if company.role == role]

    soldiers = of("boer", "mercenary", "askari", "arab")
    van = math.ceil(len(soldiers) / 2)
    return [*of("guide"), *soldiers[:van], *of("explorer", "sergeant", "chief", "bearer"), *soldiers[van:]]


def _along(
    terms: Terms, layout: Layout, trail: LineString, column: list[Company], head: float, pace: float
) -> list[Unit]:
    """Two abreast, from the head of the column back."""
    position = Position(terms, table_for(layout, terms.rules), {})
    for company in column:
        unit, count = enlist(company.recruit, EXPEDITION, terms.rules), company.recruit.figures
        for figure in range(count):
            aside = 0.0 if count == 1 else pace / 2 * (-1) ** figure
            place = _beside_trail(trail, head - figure // 2 * pace, aside)
            position = position.supposing(unit)
            bases = position.other_bases(unit.but(id=""))
            room = nearest_room(position.footing(unit), bases, place, 6.0) if head > 0 else None
            if room is None:
                unit = enlist(
                    company.recruit, EXPEDITION, terms.rules
                )  # too long a column: it deploys instead
                break
            unit = unit.but(places=(*unit.places, room), status="fighting")
        position = position.supposing(unit)
        head -= math.ceil(count / 2) * pace + 0.4
    return list(position.units.values())


def _beside_trail(trail: LineString, inches: float, aside: float) -> Point:
    here, on = trail.interpolate(max(0.0, inches)), trail.interpolate(max(0.0, inches) + 0.5)
    angle = math.atan2(on.y - here.y, on.x - here.x)
    return (here.x - aside * math.sin(angle), here.y + aside * math.cos(angle))


_STAGES: dict[str, Callable[[_Cast], Scenario]] = {
    "charge": _charge,
    "ambush": _ambush,
    "camp-attack": _camp_attack,
}
