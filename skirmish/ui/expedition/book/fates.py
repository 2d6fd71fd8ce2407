"""What became of everyone: a story for each companion, and a line for each of the rest."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.expedition import stories
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import SICK, name_of
from skirmish.expedition.state import Entry, Person, Player, date
from skirmish.ui.expedition.book import pictures
from skirmish.ui.expedition.book.phrases import so_many
from skirmish.ui.expedition.book.voice import Voice
from skirmish.wording import capitalised, listed

_LEFT = "Those whom we left"
_LISTS = {
    "left": _LEFT,
    "dead": "The dead",
    "held": "Still prisoners",
    "gone": "Those who went their own ways",
    "fit": "Still with the party",
    "sick": "Still with the party",
    "home": "Those who came home",
}


class Portrait(NamedTuple):
    face: str
    name: str
    words: str  # that follow the name, in the same sentence


def portrait(person: Person, words: str) -> Portrait:
    rest = words.removeprefix(person.name)
    return Portrait(pictures.face(person), person.name, f". {words}" if rest == words else rest)


def died_in(person: Person, month: int) -> bool:
    return person.status == "dead" and person.since == month


def left_in(player: Player, entry: Entry) -> list[Person]:
    """The sick whom this entry parts with, and who lived to see the party go."""
    if entry.topic != "parting" or not any(entry.changes.get(item, 0) < 0 for item in SICK):
        return []
    people = (player.people[id] for id in entry.who if id in player.people)
    if entry.text in (
        line for fight in player.fought if fight.month == entry.month for line in fight.account
    ):
        return []
    return [p for p in people if p.held_at == entry.hex and (p.status == "left" or p.since > entry.month)]


def _service(person: Person) -> str:
    counts = ((person.journeys, "journey"), (person.fights, "fight"))
    return listed([so_many(count, what) for count, what in counts if count] or [""])


def of_companions(game: Campaign, player: Player) -> Iterator[Portrait]:
    voice = Voice(game, player)
    for person in (person for person in player.people.values() if person.gift):
        served = f", and saw {service}" if (service := _service(person)) else ""
        story = [stories.introduction(game, person), f"He joined us in {date(person.hired)}{served}."]
        if person.marks:
            story.append(f"The journal marks him as {listed([mark.lower() for mark in person.marks])}.")
        if person.bond:
            story.append(f"By the end he was {person.bond}.")
        words = " ".join([*story, stories.what_became_of(game, person)])
        yield portrait(person, voice(words if person.item else words.replace(" He wants ", " He wanted ")))


def of_the_rest(game: Campaign, number: int) -> dict[str, list[tuple[str, str]]]:
    """Each list's heading, with names and a line. Those of a kind who fared alike share one."""
    player, alike = game.state.players[number], defaultdict[tuple[str, str, str], list[str]](list)
    own = (entry for entry in game.state.journal if entry.player == number)
    left = {person.id: entry.month for entry in own for person in left_in(player, entry)}
    for person in sorted(player.people.values(), key=lambda person: (person.since, person.name)):
        if person.gift:
            continue
        words = [f"{capitalised(_service(person))}." * bool(_service(person))]
        if person.id in left and person.status != "left":
            words.append(f"Left sick in {date(left[person.id])}.")
        if person.status != "fit":
            words.append(stories.what_became_of(game, person))
        heading = _LEFT if person.id in left else _LISTS[person.status]
        alike[heading, person.role, " ".join(filter(None, words))].append(person.name)
    lists = defaultdict[str, list[tuple[str, str]]](list)
    for (heading, role, line), names in alike.items():
        lists[heading].append((listed(names), f"{name_of(role, len(names))}. {line}".strip()))
    return {heading: lists[heading] for heading in _LISTS.values() if heading in lists}
