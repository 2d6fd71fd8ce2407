"""The few people of a party who have a gift, a flaw and a wish: what they do for it, and what they say."""

from collections.abc import Iterable, Mapping, Sequence

from skirmish.expedition import company
from skirmish.expedition.schema.people import Nature, Wish
from skirmish.expedition.state import Option, Person, Voice
from skirmish.expedition.world import World

Urged = Mapping[str, Mapping[str, str]]  # by an option's key, and then by outlook
_PAST_A_BOND = 2  # how far trust may go beyond the point at which it makes a bond


def present(world: World) -> list[Person]:
    return [p for p in world.player.people.values() if p.gift and p.status in ("fit", "sick")]


def fit(world: World) -> list[Person]:
    return [person for person in present(world) if person.status == "fit"]


def natures(world: World, person: Person) -> list[Nature]:
    """His gift and then his flaw."""
    tables = world.tables.companions
    return [each for each in (*tables.gifts, *tables.flaws) if each.title in (person.gift, person.flaw)]


def wish_of(world: World, person: Person) -> Wish | None:
    return next((wish for wish in world.tables.companions.wishes if wish.title == person.wish), None)


def helper(world: World, help: str) -> Person | None:
    """The companion whose gift gives this help, if he is fit and willing."""
    gifts = [gift.title for gift in world.tables.companions.gifts if gift.helps == help]
    people = world.player.people.values()
    return next((p for p in people if p.gift in gifts and p.status == "fit" and p.bond != "estranged"), None)


def move_trust(world: World, people: Iterable[Person], by: int, note: str = "") -> None:
    """Only a companion keeps count. `note` goes into his record."""
    rules = world.tables.companions
    for person in (world.player.people[each.id] for each in people if each.gift):
        trust = max(
            rules.estranged_at - _PAST_A_BOND, min(rules.devoted_at + _PAST_A_BOND, person.trust + by)
        )
        company.update(world, person.id, note, trust=trust)


def voices(world: World, options: Sequence[Option], urged: Urged | None, about: str) -> tuple[Voice, ...]:
    """Up to two companions who urge different answers. Whoever the card is `about` keeps silent."""
    said = []
    for person in (each for each in fit(world) if str(each.id) != about):
        for nature in natures(world, person):
            for key in (option.key for option in options if not option.barred):
                if urged is None:
                    said += [Voice(person.id, key, line) for line in nature.says.get(key, ())]
                elif line := urged.get(key, {}).get(nature.outlook):
                    said.append(Voice(person.id, key, line))
    if not said:
        return ()
    dice = company.side_stream(world, "voices")
    first = dice.choice(said)
    against = [voice for voice in said if voice.person != first.person and voice.key != first.key]
    return (first, dice.choice(against)) if against else (first,)


def heed(world: World, heard: Sequence[Voice], answer: object) -> None:
    """To follow one companion against another wins trust from the first, and loses it with the second."""
    if len(heard) > 1 and any(voice.key == answer for voice in heard):
        for voice in heard:
            move_trust(world, [world.player.people[voice.person]], 1 if voice.key == answer else -1)
