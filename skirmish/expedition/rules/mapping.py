"""Drawing a blank hex, and mapping a lake from its shores."""

import math

from skirmish.expedition.geography import Terrain
from skirmish.expedition.hexes import around, bearing, side, sides_apart
from skirmish.expedition.rules import rivers, travel
from skirmish.expedition.rules.default_exits import ReviewExits
from skirmish.expedition.rules.finds import chart_finds, is_found, new_find
from skirmish.expedition.rules.rivers import Course, inflows
from skirmish.expedition.schema.decks import TerrainCard
from skirmish.expedition.state import Find, Hex
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Reading, Umpire
from skirmish.expedition.world import World
from skirmish.wording import capitalised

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
_LOWEST_PEAK = 10_000


def terrain_of(world: World, hex: int, card: TerrainCard) -> Terrain:
    mapped = world.chart.hexes
    copied = [mapped[near].terrain for number in card.like if (near := around(hex)[number - 1]) in mapped]
    terrain = copied[0] if copied else card.terrain
    beside = [mapped[near].terrain for near in around(hex) if near in mapped]
    clash = ("jungle" in terrain and "desert" in beside) or (terrain == "desert" and "jungle" in str(beside))
    return "veldt" if clash else terrain


class MapHex(CampaignStep, tag="map_hex", topic="country"):
    to: int

    def run(self, umpire: Umpire) -> None:
        to, afloat, way = self.to, umpire.march.means == "canoe", bearing(umpire.player.at, self.to)

        def read_terrain(card: TerrainCard) -> Reading[Terrain]:
            terrain = terrain_of(umpire, to, card)
            barred = bool(travel.animal_barrier(umpire, terrain)) or (terrain == "lake" and not afloat)
            return Reading(terrain, f"it is {COUNTRY[terrain]}.", barred or terrain == "desert")

        terrain = umpire.draw(f"The country to the {way}", read_terrain)
        land, following = Hex(terrain), umpire.river_between(umpire.player.at, to)

        def read_river(card: TerrainCard) -> Reading[tuple[Course, str]]:
            course = rivers.course_through(umpire, to, terrain, card)
            words, ends = _river_words(umpire, course, to, land)
            serious = following and ends and not land.is_wet
            return Reading((course, words), words or "there is no river.", serious)

        course, words = umpire.draw("The river", read_river)
        river = not land.is_wet and (to in course.flows or bool(inflows(course.flows, to)))
        finds = [] if terrain == "lake" else [new_find(umpire, to, "land", COUNTRY[terrain].capitalize())]
        if river:
            finds.append(new_find(umpire, to, "river", "A reach of river"))
            finds += _mileage(umpire, to, "A winding river")
        finds += _features(umpire, to, terrain, river) + _sources(umpire, course, to, land)
        umpire.chart.hexes[to], umpire.chart.flows, umpire.chart.rooms = land, course.flows, course.rooms
        umpire.tell(f"Mapped {COUNTRY[terrain]} to the {way}. {capitalised(words)}".strip())
        chart_finds(umpire, finds)
        umpire.then(ReviewExits(mapped=to))


def _river_words(umpire: Umpire, course: Course, hex: int, land: Hex) -> tuple[str, bool]:
    """A description of the river in the new hex, and whether the river ends there."""
    flows, at = course.flows, umpire.player.at
    coming = [near for near in inflows(flows, hex) if near != at]
    if land.is_wet:
        return "the river is lost in it." if umpire.river_between(at, hex) else "", False
    if hex not in flows:
        return "the river sinks into the ground." if inflows(flows, hex) else "", True
    up = " and the ".join(bearing(hex, near) for near in coming)
    if flows[hex] == at:
        return (f"the river comes from the {up}.", False) if coming else ("the river rises here.", True)
    start = f"a river from the {up} flows" if up else "a river rises, and flows"
    start = "the river flows on" if flows.get(at) == hex else start
    return f"{start} to the {bearing(hex, flows[hex])}.", False


def _mileage(umpire: Umpire, hex: int, title: str) -> list[Find]:
    needs = umpire.tables.heights.extra_mileage_on
    extra = umpire.check("Extra mileage", needs, "there is some.", "there is none.")
    return [new_find(umpire, hex, "mileage", title)] if extra else []


def _features(umpire: Umpire, hex: int, terrain: Terrain, river: bool) -> list[Find]:
    finds, rules, sought = [], umpire.tables.heights, "cataract" if river else "oasis"

    def read(card: TerrainCard) -> Reading[bool]:
        there = card.river_b == sought
        return Reading(there, f"there is {'one' if there else 'none'}.", sought == "oasis" and not there)

    if (river or terrain == "desert") and umpire.draw("A cataract" if river else "An oasis", read):
        feet = umpire.roll_number("The cataract's height", 4, math.prod, "{:,} feet.") if river else 0
        title = f"A cataract of {feet:,} feet" if river else "An oasis"
        finds.append(new_find(umpire, hex, sought, title, feet // rules.cataract_step))
    mountainous = "mountain" in terrain
    if mountainous and umpire.check("A great peak", rules.peak_on, "there is one.", "there is none."):
        feet = umpire.roll_number(
            "The peak's height", 3, lambda d6: _LOWEST_PEAK + 100 * math.prod(d6), "{:,} feet."
        )
        more = (feet - _LOWEST_PEAK) // rules.peak_step
        finds.append(new_find(umpire, hex, "peak", f"A peak of {feet:,} feet", more))
    return finds


def _sources(umpire: Umpire, course: Course, hex: int, land: Hex) -> list[Find]:
    """The find of a named river's source, if its basin is covered and this is its furthest or last head."""
    flows = course.flows
    if hex not in flows or inflows(flows, hex):
        return []
    for river in umpire.geography.rivers:
        hexes, id = rivers.upstream_of(flows, river.mouth), f"source:{river.name}"
        if hex in hexes and len(hexes) >= river.hexes:
            last = hex == hexes[-1] or not any(umpire.is_blank(near) for near in hexes if near != hex)
            if last and not is_found(umpire, id):
                return [new_find(umpire, hex, "source", f"The source of the {river.name}", river.points, id)]
    return [] if land.is_wet else [new_find(umpire, hex, "spring", "The head of a river")]


def lake_finds(umpire: Umpire, hex: int, lake: Hex, ashore: bool) -> list[Find]:
    """[V] The finds from mapping a lake, which is fully mapped by canoe or from two opposite shores."""
    shore, finds = side(hex, umpire.player.at), []
    if ashore and shore not in lake.shores:
        finds.append(new_find(umpire, hex, "shore", "One shore of a lake", id=f"{hex}:shore:{shore}"))
    if ashore and not any(sides_apart(shore, other) == 3 for other in lake.shores):
        umpire.tell("The lake is half mapped. It scores once its opposite shore is mapped too, or by canoe.")
        return finds
    finds.append(new_find(umpire, hex, "lake", "A lake, fully mapped"))
    return finds + _mileage(umpire, hex, "A long lake shore")
