"""Drawing a blank hex, arriving in one, and mapping a lake from its shores."""

import math
from fractions import Fraction

from skirmish.expedition.hexes import around, bearing, side, turn_between
from skirmish.expedition.rules import rivers, travel, water
from skirmish.expedition.rules.rivers import Course, inflows
from skirmish.expedition.state import Find, Hex, Option, People
from skirmish.expedition.tables import Terrain, TerrainCard
from skirmish.expedition.turn import Reading, Turn, step
from skirmish.expedition.world import World

COUNTRY = {
    "veldt": "open veldt",
    "desert": "desert",
    "jungle": "jungle",
    "swamp": "swamp",
    "mountain": "mountains",
    "jungle-mountain": "forested mountains",
    "jungle-swamp": "flooded forest",
    "lake": "a lake",
}
WONDERS = ("city", "mines", "kingdom", "livingstone")
GREAT = ("source", *WONDERS)
_LOWEST_PEAK = 10_000


def found(turn: Turn, hex: int, kind: str, title: str, more: int = 0, id: str = "") -> Find:
    return Find(id or f"{hex}:{kind}", hex, kind, title, turn.tables.points.get(kind, 0) + more)


def record(turn: Turn, finds: list[Find]) -> None:
    """Puts them on the chart, so no roll may follow in the same step."""
    for find in finds:
        turn.chart.hexes[find.hex].finds.append(find)
        turn.note(find)
        if find.kind not in ("land", "river", "shore", "people", "friends"):
            turn.tell(
                f"{find.title}: {turn.worth(find)} to publish.",
                "good",
                headline=find.title * (find.kind in GREAT),
            )


def terrain_of(world: World, hex: int, card: TerrainCard) -> Terrain:
    mapped = world.chart.hexes
    copied = [mapped[near].terrain for number in card.like if (near := around(hex)[number - 1]) in mapped]
    terrain = copied[0] if copied else card.terrain
    beside = [mapped[near].terrain for near in around(hex) if near in mapped]
    clash = ("jungle" in terrain and "desert" in beside) or (terrain == "desert" and "jungle" in str(beside))
    return "veldt" if clash else terrain


@step
def map_hex(turn: Turn, to: int) -> None:
    afloat = turn.march.means == "canoe"

    def read_terrain(card: TerrainCard) -> Reading[Terrain]:
        terrain = terrain_of(turn, to, card)
        hard = (
            terrain == "desert" or bool(travel.shunned(turn, terrain)) or (terrain == "lake" and not afloat)
        )
        return Reading(terrain, f"it is {COUNTRY[terrain]}.", hard)

    terrain = turn.draw(f"The country to the {bearing(turn.player.at, to)}", read_terrain)
    land, following = Hex(terrain), turn.river_between(turn.player.at, to)

    def read_river(card: TerrainCard) -> Reading[tuple[Course, str]]:
        course = rivers.course_through(turn, to, terrain, card)
        words, ends = _river_words(turn, course, to, land)
        return Reading((course, words), words or "there is no river.", following and ends and not land.is_wet)

    course, words = turn.draw("The river", read_river)
    river = not land.is_wet and (to in course.flows or bool(inflows(course.flows, to)))
    finds = [found(turn, to, "land", COUNTRY[terrain].capitalize())] * (terrain != "lake")
    if river:
        finds += [found(turn, to, "river", "A reach of river"), *_mileage(turn, to, "A winding river")]
    finds += _features(turn, to, terrain, river) + _sources(turn, course, to, land)
    turn.chart.hexes[to], turn.chart.flows, turn.chart.rooms = land, course.flows, course.rooms
    turn.tell(
        (
            f"Mapped {COUNTRY[terrain]} to the {bearing(turn.player.at, to)}. {words[:1].upper()}{words[1:]}"
        ).strip()
    )
    record(turn, finds)
    turn.then("review_exits", mapped=to)


def _river_words(turn: Turn, course: Course, hex: int, land: Hex) -> tuple[str, bool]:
    """And whether it ends here."""
    flows, at = course.flows, turn.player.at
    coming = [near for near in inflows(flows, hex) if near != at]
    if land.is_wet:
        return "the river is lost in it." * turn.river_between(at, hex), False
    if hex not in flows:
        return "the river sinks into the ground." * bool(inflows(flows, hex)), True
    up = " and the ".join(bearing(hex, near) for near in coming)
    if flows[hex] == at:
        return (f"the river comes from the {up}.", False) if coming else ("the river rises here.", True)
    start = (
        "the river flows on"
        if flows.get(at) == hex
        else f"a river from the {up} flows"
        if up
        else "a river rises, and flows"
    )
    return f"{start} to the {bearing(hex, flows[hex])}.", False


def _mileage(turn: Turn, hex: int, title: str) -> list[Find]:
    extra = turn.check(
        "Extra mileage", turn.tables.heights.extra_mileage_on, "there is some.", "there is none."
    )
    return [found(turn, hex, "mileage", title)] * extra


def _features(turn: Turn, hex: int, terrain: Terrain, river: bool) -> list[Find]:
    finds, rules, sought = [], turn.tables.heights, "cataract" if river else "oasis" * (terrain == "desert")

    def read(card: TerrainCard) -> Reading[bool]:
        there = card.river_b == sought
        return Reading(there, f"there is {'one' if there else 'none'}.", sought == "oasis" and not there)

    def height(what: str, dice: int, feet_over: int, times: int) -> int:
        def read_feet(faces: tuple[int, ...]) -> Reading[int]:
            feet = (math.prod(faces) + feet_over) * times
            return Reading(feet, f"{feet:,} feet.")

        return turn.roll(what, dice, read_feet)

    if sought and turn.draw("A cataract" if river else "An oasis", read):
        feet = height("The cataract's height", 4, 0, 1) if river else 0
        title = f"A cataract of {feet:,} feet" if river else "An oasis"
        finds.append(found(turn, hex, sought, title, feet // rules.cataract_step))
    if "mountain" in terrain and turn.check("A great peak", rules.peak_on, "there is one.", "there is none."):
        feet = height("The peak's height", 3, 100, 100)
        finds.append(
            found(turn, hex, "peak", f"A peak of {feet:,} feet", (feet - _LOWEST_PEAK) // rules.peak_step)
        )
    return finds


def _sources(turn: Turn, course: Course, hex: int, land: Hex) -> list[Find]:
    """Once a named river covers its basin, its source is its furthest head, or else the last one found."""
    flows = course.flows
    if hex not in flows or inflows(flows, hex):
        return []
    for river in turn.geography.rivers:
        hexes, id = rivers.upstream_of(flows, river.mouth), f"source:{river.name}"
        if hex in hexes and len(hexes) >= river.hexes:
            last = hex == hexes[-1] or not any(turn.is_blank(near) for near in hexes if near != hex)
            if last and not is_found(turn, id):
                return [found(turn, hex, "source", f"The source of the {river.name}", river.points, id)]
    return [found(turn, hex, "spring", "The head of a river")] * (not land.is_wet)


def is_found(world: World, id: str) -> bool:
    return any(find.id == id for land in world.chart.hexes.values() for find in land.finds)


@step
def arrive(turn: Turn, to: int, exploring: bool, new: bool) -> None:
    player, march, land = turn.player, turn.march, turn.chart.hexes[to]
    start, ashore = (
        player.at,
        land.terrain == "lake" and march.means != "canoe" and turn.here.terrain != "lake",
    )
    kept_out = "" if ashore else travel.shunned(turn, land.terrain)
    thirst = water.per_head(turn, march.points, start, to, land.terrain == "desert", exploring)
    if new and not turn.has_water(to) and _stops_at_the_edge(turn, to, thirst):
        kept_out = "The desert is mapped from its edge."
        thirst = water.per_head(turn, march.points, start, to, False, exploring)
    water.drink(turn, thirst)
    finds = _lake_finds(turn, to, land, ashore) if land.is_half_mapped else []
    for find in land.finds:  # what a rival has mapped but not yet published is anyone's to claim
        turn.note(find)
    record(turn, finds)
    if kept_out:
        turn.tell(f"{kept_out} The party stays where it is.", "bad")
    if ashore or kept_out:
        return
    player.trail.append(to)
    if not exploring:
        turn.tell(
            f"Reached {turn.port.name}." if turn.port else f"Went {bearing(start, to)}.",
            "good" if turn.port else "detail",
        )
    turn.then("look_for_people")


def _stops_at_the_edge(turn: Turn, to: int, thirst: Fraction) -> bool:
    """Nobody is made to walk into a new desert without the water to get out again."""
    back = water.per_head(turn, turn.march.points, turn.player.at, to, True, False)
    needs = [each * water.drinkers(turn) for each in (thirst, back)]
    if sum(needs) <= turn.player.water:
        return False
    there, again, carried = map(water.amount, (*needs, turn.player.water))
    text = f"Going in takes {there} water, and coming back {again} more. The party has {carried}."
    options = [
        Option("stop", "Stop at its edge", "It is mapped all the same."),
        Option("enter", "Go in", "Those who go without fall sick, and the sick die."),
    ]
    return bool(turn.ask("desert", "Desert ahead", text, options) == "stop")


def _lake_finds(turn: Turn, hex: int, lake: Hex, ashore: bool) -> list[Find]:
    """[V] It is fully mapped by canoe, or from two opposite shores."""
    shore = side(hex, turn.player.at)
    finds = [found(turn, hex, "shore", "One shore of a lake", id=f"{hex}:shore:{shore}")] * (
        ashore and shore not in lake.shores
    )
    if ashore and not any(turn_between(shore, other) == 3 for other in lake.shores):
        turn.tell("The lake is half mapped. It scores once its opposite shore is mapped too, or by canoe.")
        return finds
    return [
        *finds,
        found(turn, hex, "lake", "A lake, fully mapped"),
        *_mileage(turn, hex, "A long lake shore"),
    ]


@step
def look_for_people(turn: Turn) -> None:
    land, hex, sizes = turn.here, turn.player.at, turn.tables.peoples.warriors

    def read(card: TerrainCard) -> Reading[str | None]:
        words = f"a {card.people} people lives here." if card.people else "nobody lives here."
        return Reading(card.people, words, card.people == "large")

    def count(faces: tuple[int, ...]) -> Reading[int]:
        return Reading(sizes[size or ""] + faces[0], f"there are {sizes[size or ''] + faces[0]}.")

    if not land.entered and (size := turn.draw("Who lives here", read)):
        warriors = turn.roll("Their warriors", 1, count)
        land.people = People(_new_name(turn), warriors)
        record(turn, [found(turn, hex, "people", f"The people of {land.people.name}")])
    turn.march.news |= not land.entered  # [V] a hex that is mapped from outside earns no discovery
    land.entered = True
    if land.people and land.people.must_be_met_by(turn.state.turn):
        turn.then("meet")
    elif land.people:
        turn.tell(
            f"Among friends at {land.people.name}."
            if turn.hosts
            else f"The people of {land.people.name} keep away."
        )


def _new_name(turn: Turn) -> str:
    decks, taken = turn.tables.decks, {land.people.name for land in turn.chart.hexes.values() if land.people}
    start = turn.state.dice.choice(decks.name_starts)
    names = [(start + end)[:60] for end in decks.name_ends]
    return turn.state.dice.choice([name for name in names if name not in taken] or names)


@step
def bonus_discovery(turn: Turn) -> None:
    hex = turn.player.at
    if not turn.march.news:
        return
    card = turn.state.dice.choice(turn.tables.decks.discoveries)
    id = card.title if card.depth else f"{hex}:{card.title}"
    if turn.is_in(card.where) and turn.geography.depth[hex] >= max(1, card.depth) and not is_found(turn, id):
        record(turn, [found(turn, hex, card.kind, card.title, id=id)])
