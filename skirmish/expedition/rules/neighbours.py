"""Each people's character, its kin and feuds, and what can be heard of it before a meeting."""

from collections.abc import Mapping

from skirmish.dice.streams import Stream, derive
from skirmish.expedition.hexes import around, distance, way_to
from skirmish.expedition.state import People
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World

WAYS = {
    "spears": "with spears, in a rush",
    "bows": "with bows, from cover",
    "javelins": "with javelins, and keep moving",
    "muskets": "with trade muskets",
    "regiments": "in drilled regiments, behind shields",
}
WANTS = {
    "cloth": "cloth and wire",
    "food": "food until the harvest",
    "medicine": "help with a sickness",
    "hunters": "to be rid of a lion",
    "guns": "someone to teach them the musket",
    "court": "a guest who will stay and be known",
}


def all_peoples(world: World) -> dict[int, People]:
    """Every people by hex, including those not yet met."""
    return world.chart.unmet | {hex: land.people for hex, land in world.chart.hexes.items() if land.people}


def ties_of(peoples: Mapping[int, People], hex: int) -> dict[int, bool]:
    """Maps the hex of each related people to True for kin, or False for a feud."""
    theirs = {other: people.ties[hex] for other, people in peoples.items() if hex in people.ties}
    return {other: kin for other, kin in (theirs | peoples[hex].ties).items() if other in peoples}


def add_people(world: World, hex: int, warriors: int, size: str) -> People:
    """Puts a new people in the hex, with a neighbour unless there is no room for one."""
    world.chart.unmet[hex] = people = _new(world, hex, warriors, size)
    dice, peoples = Stream(derive(world.state.seed, "ties", hex)), all_peoples(world)
    near = [other for other in peoples if 0 < distance(hex, other) <= world.tables.peoples.allies_within]
    if not near and (room := [far for n in around(hex) for far in around(n) if _is_free(world, far)]):
        size = dice.choice(list(world.tables.peoples.warriors))
        near = [other := dice.choice(room)]
        world.chart.unmet[other] = _new(world, other, _roll_warriors(world, size, dice), size)
    if near:
        people.ties[dice.choice(near)] = dice.roll(1)[0] > 3
    return people


def _roll_warriors(world: World, size: str, dice: Stream) -> int:
    return world.tables.peoples.warriors[size] + dice.roll(1)[0]


def _is_free(world: World, hex: int) -> bool:
    return world.is_blank(hex) and hex not in world.chart.unmet


def _new(world: World, hex: int, warriors: int, size: str) -> People:
    dice, decks = Stream(derive(world.state.seed, "people", hex)), world.tables.decks
    peoples, start = all_peoples(world), dice.choice(decks.name_starts)
    taken = {people.name for people in peoples.values()}
    near = [people.name for at, people in peoples.items() if distance(at, hex) <= 4]
    unlike = [end for end in decks.name_ends if not any(name.endswith(end) for name in near)]
    names = [(start + end)[:60] for end in unlike or decks.name_ends]
    people = People(dice.choice([name for name in names if name not in taken] or names), warriors)
    pick_character(world, people, hex, size)
    return people


def pick_character(world: World, people: People, hex: int, size: str = "") -> None:
    """Picks a people's sort, temper and wants. For a blank hex, the party's own terrain is used."""
    dice, sorts = Stream(derive(world.state.seed, "character", hex)), world.tables.decks.sorts
    place = hex if hex in world.chart.hexes else world.player.at
    fitting = [s for s in sorts if (not size or size in (s.sizes or [size])) and world.is_in(s.where, place)]
    sort = dice.choice(fitting or sorts)
    people.sort, people.aim, people.temper = sort.title, sort.aim, sort.temper
    people.way = dice.choice(sort.ways)
    lacking = [want for want in sort.wants if (want, people.way) != ("guns", "muskets")]
    people.want = dice.choice(lacking or sort.wants)
    names = world.tables.decks.ruler_names
    reigning = {other.ruler.split(" ")[-1] for other in all_peoples(world).values()}
    name = dice.choice([name for name in names if name not in reigning] or names)
    people.ruler = f"{dice.choice(sort.titles)} {name}"[:80]


def suit_to_a_lake(world: World, people: People, hex: int) -> None:
    """A people in a lake hex lives on an island, whatever was rumoured of it while the hex was blank."""
    if world.chart.hexes[hex].terrain != "lake" or not people.sort:
        return
    sorts = world.tables.decks.sorts
    fitting = [sort for sort in sorts if "lake" in (sort.where or ["lake"])]
    if fitting and people.sort not in (sort.title for sort in fitting):
        sort = fitting[derive(world.state.seed, "island", hex) % len(fitting)]
        people.sort, people.aim = sort.title, sort.aim
        people.want = people.want if people.want in sort.wants else sort.wants[0]
    people.aim = f"Their town is on an island. {people.aim.removeprefix('Their town is on an island. ')}"


def replace_ruler(world: World, people: People) -> None:
    title, _, last = people.ruler.rpartition(" ")
    names = [name for name in world.tables.decks.ruler_names if name != last] or [last]
    people.ruler = f"{title} {names[derive(world.state.seed, people.ruler) % len(names)]}"[:80].strip()


def is_known(world: World, people: People) -> bool:
    """Whether the player knows what they want and how they fight."""
    return bool(people.sort) and world.state.turn in people.known_to


def learn_of(world: World, people: People) -> None:
    people.known_to[:] = sorted({*people.known_to, world.state.turn})


def described(world: World, hex: int) -> str:
    """What a guide or neighbour tells of a people: its want, way of fighting, kin and feuds."""
    peoples = all_peoples(world)
    people = peoples[hex]
    ties = "".join(
        f" They are {'kin to' if kin else 'at feud with'} {peoples[other].name}."
        for other, kin in ties_of(peoples, hex).items()
    )
    return f"They want {WANTS[people.want]}, and fight {WAYS[people.way]}.{ties}"


def _tell_of(umpire: Umpire, hex: int, teller: str) -> None:
    people = all_peoples(umpire)[hex]
    if people.sort and not is_known(umpire, people) and hex != umpire.player.at:
        learn_of(umpire, people)
        where = f"{people.sort} to the {way_to(umpire.player.at, hex)}"
        umpire.tell(f"{teller} of {people.name}, {where}, under {people.ruler}.", topic="hearsay")


def hear_from_hosts(umpire: Umpire) -> None:
    for hex in ties_of(all_peoples(umpire), umpire.player.at):
        _tell_of(umpire, hex, "They tell")


def hear_of_the_country(umpire: Umpire, teller: str, share: float) -> None:
    """Hearsay of about `share` of the adjacent blank hexes. It changes the chart, so no roll may follow."""
    for hex in filter(umpire.is_blank, around(umpire.player.at)):
        dice = Stream(derive(umpire.state.seed, "hearsay", hex))
        heard_of = dice.uniform() < share and _is_free(umpire, hex)
        if heard_of and (size := dice.choice(umpire.tables.decks.terrain).people):
            add_people(umpire, hex, _roll_warriors(umpire, size, dice), size)
        if hex in umpire.chart.unmet:
            _tell_of(umpire, hex, teller)
