"""Sets the table for an encounter: the ground, the goals, and where each side starts."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.terms import Column, Goal, Side, Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.column import length_of
from skirmish.battlefields.club.fitting import table_for_a_fight
from skirmish.battlefields.generate import Battlefield, TableSpec
from skirmish.battlefields.shapes import polygons
from skirmish.bridge import column, muster
from skirmish.bridge.cast import Cast, Maker
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.habits import Habits, habits_of
from skirmish.bridge.muster import EXPEDITION, OPPOSITION
from skirmish.rules.ruleset import MarchRules, Rules
from skirmish.scenario.building import Scenario, announcing_reserves, in_reserve
from skirmish.table.layout import LARGEST_GENERATED, Layout, Point
from skirmish.table.outlines import clean_outline, grown
from skirmish.table.paths import middle, polar
from skirmish.table.placing import nearest_room
from skirmish.table.table import NOBODY, table_for

_Areas = tuple[tuple[Point, ...], ...]
_AHEAD = 22  # inches of table before a column that starts from its own edge
_TO_THE_WATER = 10  # inches more, so that a column and its scouts start short of an animal's crossing
_CLEAR_AHEAD = 0.38  # the share of a column's way to safety where no ambusher may lie
_BEHIND = 16  # inches of table behind a column
_SHORT_OF_THE_TAIL = 6  # inches of that where no ambusher may lie
_RESCUE_ROUNDS = 10
_RAID_ROUNDS = 10
_FIELD_OF_FIRE = ((17.0, 13.0), (17.0, 23.0), (23.0, 18.0))
_NO_MANS_LAND = 33  # inches between the sides in a charge
_LEAST_STRIP = 4.5  # inches to deploy in, on a small table
_FROM_THE_FENCE = 9  # inches to where raiders start
_ROUND_A_CAMP = 14  # inches from its fence to the nearest edges
_BELOW_A_CAMP = 4  # inches more round a camp on a hill, whose slopes nobody climbs unseen
_TO_THE_CREST = 9  # inches in from the edge that raiders creep, in the dead ground above a camp
_OUTSIDE = 4  # inches beyond its fence
_PRISON = (30.15, 16.0)
_WANTED = {
    "loads": "the loads",
    "captives": "the bearers",
    "explorer": "the explorer",
}


def stage(
    encounter: Encounter, rules: Rules, seed: int, folder: Path = Path(), make: Maker | None = None
) -> Scenario:
    """`folder` is where to look for a force file that the encounter names. `make` gives the table."""
    cast = Cast(encounter, rules, seed, folder, make or partial(table_for_a_fight, encounter.table))
    terms, units = _KINDS[encounter.kind](cast)
    return Scenario(announcing_reserves(terms, units), (*units, *cast.reserves), cast.made)


def as_first_sized(spec: TableSpec, encounter: Encounter, rules: Rules) -> TableSpec:
    """The table that was asked for when only a printed fight's seed was kept."""
    if spec.waterway:
        return replace(spec, width=48, homeland=_beyond(30))
    if not spec.trail:
        return replace(spec, depth=48) if spec.camp else spec
    party = [u for u in muster.expedition(encounter, rules, first_groups=True) if not u.roster.late]
    width, head = _room_for(party, _AHEAD + _TO_THE_WATER * bool(spec.crossing))
    if encounter.kind == "animal":
        return replace(spec, width=width, crossing=spec.crossing and (head + _TO_THE_WATER, width - 5))
    return replace(spec, width=width, homeland=_past_the_head(rules, head, width))


def _charge(cast: Cast) -> tuple[Terms, list[Unit]]:
    clearing = _FIELD_OF_FIRE if cast.encounter.terrain in muster.tables()["close_country"] else ()
    field = cast.field(52, 36, homeland=_beyond(28), clearing=clearing)
    layout = field.layout
    deep = max(_LEAST_STRIP, (layout.width - _NO_MANS_LAND) / 2) if field.is_a_clubs else 9.5
    ours = Side(
        "",
        "west",
        (layout.strip("west", deep + 0.5),),
        Goal(),
        "You have time to form up. Stop them before they reach you, and keep the bearers behind.",
    )
    theirs = Side(
        "",
        "east",
        (layout.strip("east", deep - 0.5),),
        Goal(),
        "Cross the open ground by what cover there is, and break the column.",
    )
    return cast.terms("The Charge", layout, ours, theirs), [*cast.party, *cast.foes]


def _camp_attack(cast: Cast) -> tuple[Terms, list[Unit]]:
    radius = max(6.5, 1.15 * math.sqrt(sum(unit.size for unit in cast.party)))
    higher = cast.encounter.ground.high_ground
    slope = _BELOW_A_CAMP * (higher == "expedition")
    width, depth = 48 + 2 * slope, 2 * math.ceil(radius + _ROUND_A_CAMP + slope)
    field = cast.field(width, depth, camp=radius, homeland=_beyond(27 + radius + 2 * slope))
    layout, count = field.layout, muster.tables()["loads"]
    deep = _TO_THE_CREST if higher == "opposition" else 5
    around: _Areas = (layout.strip("east", 5), layout.strip("north", deep), layout.strip("south", deep))
    if field.is_a_clubs:
        around, radius = _round_the_camp(field), math.sqrt(shapely.Polygon(field.camp).area / math.pi)
    is_fenced = cast.encounter.ground.fence and any(piece.kind == "boma" for piece in layout.pieces)
    ours = Side(
        "",
        "west",
        (field.camp,),
        Goal(),
        "They have come for the stores, and one load is still outside."
        + " Nobody can charge through the thorn fence, so watch the gates." * is_fenced,
    )
    raid = Goal("raid", "south", loads=count // 2 + 1)
    theirs = Side("", "north", around, raid, "Get into the camp, and out again with the loads.")
    footing = table_for(layout, cast.rules).footing(cast.rules.bases.width / 2)
    # The last load is outside the fence, so that sitting tight has its price.
    centre = middle(field.camp)
    inside = (polar(radius / 2, math.tau * (k + 0.5) / (count - 1), centre) for k in range(count - 1))
    piles = (*inside, polar(radius + _OUTSIDE, math.pi, centre))
    places = (nearest_room(footing, NOBODY, at, radius) or at for at in piles)
    loads = tuple(cast.load(f"load {number}", at, count) for number, at in enumerate(places, 1))
    terms = cast.terms("The Camp", layout, ours, theirs, _RAID_ROUNDS, loads)
    return replace(terms, stalemate=terms.stalemate or EXPEDITION), [*cast.party, *cast.foes]


def _round_the_camp(field: Battlefield) -> _Areas:
    """Where raiders start on a club's table: as far off as they usually do, or else as far as they can."""
    layout = field.layout
    table, camp = shapely.box(0, 0, layout.width, layout.depth), shapely.Polygon(field.camp)
    ground = table - shapely.box(0, _LEAST_STRIP, camp.centroid.x, layout.depth - _LEAST_STRIP)
    far = (ground - grown(camp, inches, 2) for inches in range(_FROM_THE_FENCE, 0, -1))
    return _areas(next((each for each in far if each.area >= table.area / 6), ground))


def _rescue(cast: Cast) -> tuple[Terms, list[Unit]]:
    held, (x, y) = muster.prisoners(cast.encounter, cast.rules), _PRISON
    first, base = held[0], 2 * max(unit.radius for unit in held)
    pace, figures = base + 0.15, sum(unit.size for unit in held)
    places = tuple((x + pace * (k % 3 - 1), y + pace * (k // 3 - 1)) for k in range(figures))
    field = cast.field(40, 32, village=True, homeland=_beyond(20), clear=places, base=base, captives=True)
    whom = first.name if cast.encounter.explorer.held else "the prisoners"
    layout, places, scale = field.layout, field.held or places, field.layout.width / 40
    ours = Side(
        "",
        "west",
        (layout.strip("west", 9 * scale),),
        Goal("rescue", "west", units=((first.id, first.name),)),
        f"Free {whom}, who must then leave by the west edge, or drive the guards away."
        if cast.encounter.explorer.held
        else "Reach the prisoners and bring them off the west edge, or drive their guards away.",
    )
    theirs = Side("", "east", (layout.strip("east", 16 * scale),), Goal(), f"Keep {whom} until dark.")
    rounds = math.ceil(_RESCUE_ROUNDS * max(1.0, scale))
    terms = replace(cast.terms("The Rescue", layout, ours, theirs, rounds), stalemate=OPPOSITION)
    captives = (
        unit.but(places=own, status="fighting", roster=replace(unit.roster, wanted=True))
        for unit, own in zip(held, (places[: first.size], places[first.size :]), strict=False)
    )
    return terms, [*cast.party, *captives, *cast.foes]


def _ambush(cast: Cast) -> tuple[Terms, list[Unit]]:
    march = cast.rules.march
    width, head = _room_for(cast.party, math.ceil(march.to_safety + _BEHIND) if march.to_safety else _AHEAD)
    homeland = _past_the_head(cast.rules, head, width)
    field = cast.field(width, 32, _head_on(cast.rules, width, head), trail=True, homeland=homeland)
    layout, trail = field.layout, LineString(field.way)
    head = _head_on(cast.rules, layout.width, head)  # a printed table may be shorter than was asked for
    head = _on_a_short_table(field, head)
    first, second = _in_two_waves(cast.foes, march)
    convoy, loads = cast.as_a_convoy()
    want, goal = cast.wanted(convoy, len(loads))
    how = ": any who break at your hands are your captives" if want == "captives" else ""
    more = f" More warriors come from the north in round {march.second_wave}." if second else ""
    ours = Side(
        "",
        "west",
        (layout.strip("west", 10),),
        convoy,
        f"They want {_WANTED[want]}. Run for the east edge, or stand and beat them off. "
        f"Whoever is left behind is at their mercy. Some markers hide warriors, and some hide nothing.{more}",
    )
    lairs = _either_end(cast, layout, head, head / 3) - grown(trail, march.clear_of_trail, 2)
    behind = " or close on the tail" * (lairs.bounds[0] < head)
    theirs = Side(
        "",
        "north",
        _areas(lairs),
        goal,
        f"You want {_WANTED[want]}{how}. Lie across the way{behind}, and keep your markers in cover.{more}",
    )
    terms = cast.terms("The Ambush", layout, ours, theirs, cast.rounds_to_go(trail), loads)
    terms, party = cast.on_the_march(terms, Column(EXPEDITION, field.way, head), cast.party)
    return terms, [*party, *cast.in_hiding(first), *second]


def _either_end(cast: Cast, layout: Layout, head: float, otherwise: float) -> BaseGeometry:
    """Where ambushers may lie: behind a column, or some way ahead of it.

    Under rules that start it from its own edge, they lie east of `otherwise`.
    """
    if not (safety := cast.rules.march.to_safety):
        return _east_of(layout, otherwise)
    behind = float(_BEHIND - _SHORT_OF_THE_TAIL)
    if cast.made and cast.made.is_a_clubs:
        safety, behind = layout.width - head, max(0.0, head - _length(cast.party) - _SHORT_OF_THE_TAIL)
    ahead = _east_of(layout, head + _CLEAR_AHEAD * safety)
    return shapely.box(0, 0, behind, layout.depth) | ahead if behind else ahead


def _on_a_short_table(field: Battlefield, head: float) -> float:
    """Where a column's head starts. A club's table may be too short for the usual way ahead of it."""
    width = field.layout.width
    return min(max(head, width / 2), width - 12) if field.is_a_clubs else head


def _in_two_waves(foes: list[Unit], march: MarchRules) -> tuple[list[Unit], list[Unit]]:
    """Those who lie in wait, and those who keep clear of the scouts and close the trap later."""
    first, second, room = list[Unit](), list[Unit](), march.first_wave * sum(unit.size for unit in foes)
    for unit in foes:
        if unit.is_character or unit.size / 2 <= room or all(other.is_character for other in first):
            first.append(unit)
            room -= unit.size
        else:
            second.append(in_reserve(unit.but(roster=replace(unit.roster, arrives=march.second_wave))))
    return first, second


def _river_ambush(cast: Cast) -> tuple[Terms, list[Unit]]:
    canoes = cast.encounter.canoes
    seats = math.inf if canoes is None else canoes * muster.tables()["canoe_holds"]
    convoy, loads = cast.as_a_convoy()
    afloat, ashore = list[Unit](), list[Unit]()
    for unit in cast.party:
        heads = sum(map(len, unit.roster.people))
        seats -= heads if (fits := heads <= seats) else 0
        (afloat if fits else ashore).append(unit.but(afloat=fits))
    safety = cast.rules.march.to_safety
    width = max(48, _room_for(afloat, math.ceil(safety + _BEHIND))[0]) if safety else 48
    head = _head_on(cast.rules, width, min(_length(afloat), width - _AHEAD))
    field = cast.field(width, 36, head, waterway=True, homeland=_beyond(width - 18))
    layout, river = field.layout, LineString(field.way)
    head = _head_on(cast.rules, layout.width, min(_length(afloat), river.length - _AHEAD))
    head = _on_a_short_table(field, head)
    ours = Side(
        "",
        "west",
        (layout.strip("west", 8),),
        convoy,
        "Paddle for the east edge, or land and clear the banks.",
    )
    theirs = Side(
        "",
        "east",
        _areas(_either_end(cast, layout, head, head + 4)),
        Goal(),
        "Shoot from the banks, and close in with the war canoes.",
    )
    terms = cast.terms("The River Ambush", layout, ours, theirs, cast.rounds_to_go(river), loads)
    spears = next(
        (unit for unit in cast.foes if not (unit.is_character or unit.profile.ranged_weapons)), None
    )
    foes = [unit.but(afloat=True) if unit is spears else unit for unit in cast.foes]
    terms, party = cast.on_the_march(terms, Column(EXPEDITION, field.way, head), afloat, ashore)
    return terms, [*party, *cast.in_hiding(foes)]


def _animal(cast: Cast) -> tuple[Terms, list[Unit]]:
    animal = cast.encounter.opposition.animal or ""
    habits = habits_of(animal)
    width, head = _room_for(cast.party, _AHEAD + _TO_THE_WATER * habits.swims)
    crossing = {"river": "single", "crossing": (head + _TO_THE_WATER, width - 5)}
    field = cast.field(width, 32, head, trail=True, homeland=(), **(crossing if habits.swims else {}))
    layout, trail = field.layout, LineString(field.way)
    if field.is_a_clubs:
        head = min(head, 0.3 * layout.width)
    goal, loads = cast.as_a_convoy() if habits.may_be_passed else (Goal(), ())
    ours = Side(
        "",
        "west",
        (layout.strip("west", 10),),
        goal,
        "Get over the water and off the east edge, or drive it off."
        if habits.swims
        else "Give it a wide berth, and get off the east edge. Or kill it, if you dare."
        if habits.may_be_passed
        else "Kill it or drive it off. An animal that is badly hurt may turn tail.",
    )
    theirs = Side("", "east", _areas(_lair(habits, layout, trail, head)), Goal(), "Drive the intruders away.")
    if habits.hunts:
        prey = min(len(cast.foes), sum(unit.size for unit in cast.party))
        theirs = replace(theirs, goal=Goal("prey", figures=prey), briefing="Bring down a meal, and be gone.")
    rounds = cast.rounds_to_go(trail) if habits.may_be_passed else 0
    terms = cast.terms(f"The {animal.title()}", layout, ours, theirs, rounds, loads)
    terms, party = cast.on_the_march(terms, Column(EXPEDITION, field.way, head), cast.party)
    if habits.swims:  # a blind cannot stand in water, so it lies hidden there as itself
        return terms, [*party, *(unit.but(hidden=True) for unit in cast.foes)]
    return terms, [*party, *(cast.in_hiding(cast.foes) if habits.hunts else cast.foes)]


def _lair(habits: Habits, layout: Layout, trail: LineString, head: float) -> BaseGeometry:
    ahead = _east_of(layout, head + 10)
    if habits.swims:
        water = shapely.union_all(
            [shapely.Polygon(p.outline) for p in layout.pieces if p.kind in ("river", "lake")]
        )
        return water & grown(water & trail, 7, 2) or ahead
    if habits.hunts:
        return _east_of(layout, head / 3) - grown(trail, 3.5, 2)
    # One that may be passed grazes by the trail, out of the scouts' way and with room to go round.
    return (
        _east_of(layout, min(head + 14, layout.width - 5)) & grown(trail, 4, 2)
        if habits.may_be_passed
        else ahead
    )


def _length(units: list[Unit]) -> float:
    return length_of(column.usual_order(units))


def _room_for(units: list[Unit], ahead: int = _AHEAD) -> tuple[int, float]:
    """The table's width for a column on a trail, and how far along it the column's head is."""
    width = min(72, max(36, math.ceil(_length(units) + ahead)))
    return width, min(_length(units), width - ahead)


def _beyond(east: float, north: float = -LARGEST_GENERATED) -> tuple[Point, ...]:
    """The outline of the opposition's country: everything east of `east` and north of `north`."""
    return (
        (east, north),
        (2 * LARGEST_GENERATED, north),
        (2 * LARGEST_GENERATED, LARGEST_GENERATED),
        (east, LARGEST_GENERATED),
    )


def _head_on(rules: Rules, width: float, otherwise: float) -> float:
    """Where a column's head starts. `otherwise` is for rules that start it from its own edge."""
    return width - rules.march.to_safety if rules.march.to_safety else otherwise


def _past_the_head(rules: Rules, head: float, width: float) -> tuple[Point, ...]:
    return _beyond(max(_head_on(rules, width, head) + 2, width / 2), 17)


def _east_of(layout: Layout, x: float) -> BaseGeometry:
    return shapely.box(x, 0, layout.width, layout.depth)


def _areas(shape: BaseGeometry) -> _Areas:
    return tuple(
        clean_outline([(x, y) for x, y in part.exterior.coords])
        for part in polygons(shape.simplify(0.1), 1.0)
    )


_KINDS: dict[str, Callable[[Cast], tuple[Terms, list[Unit]]]] = {
    "charge": _charge,
    "ambush": _ambush,
    "camp-attack": _camp_attack,
    "river-ambush": _river_ambush,
    "animal": _animal,
    "rescue": _rescue,
}
