"""Experience, the marks that a person's own deeds earn, and a henchman's rise to be a character."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from skirmish.expedition import companions, company
from skirmish.expedition.goods import in_a_row, signed
from skirmish.expedition.schema.people import Mark, Quality
from skirmish.expedition.state import Career, Person
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World

EXPLORER = 0  # in place of a person's id
_ATTRIBUTES = {"ap": "AP", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
_MOST_CHANGE = 3  # the largest attribute change that an encounter accepts
_DEVOTION = "oath-bound"
_EARNED_BY = {
    "experience": "",
    "wounds": "for the harm done to the enemy",
    "guarded": "for taking a blow meant for another",
    "stood": "for standing when the rest did not",
    "wounded": "for coming through a wound",
    "freed": "for being brought out of captivity",
    "recovered": "for outliving the fever",
    "journeys": "for many journeys",
    "ventures": "for what was done on the march",
}


def marks_of(world: World, one: Career | Person) -> list[Mark]:
    by_title = {mark.title: mark for mark in world.tables.company.marks}
    return [by_title[title] for title in one.marks if title in by_title]


def in_battle(world: World, one: Career | Person) -> dict[str, Any]:
    """The encounter's `attributes` and `traits` entries for someone."""
    qualities: list[Quality] = [*marks_of(world, one)]
    changes, traits = Counter[str](), list[str]()
    if isinstance(one, Person) and one.gift:
        withheld = one.gift * (one.bond == "estranged")
        qualities += [nature for nature in companions.natures(world, one) if nature.title != withheld]
        traits += [_DEVOTION] * (one.bond == "devoted")
    for quality in qualities:
        changes.update(quality.attributes)
        traits += quality.traits
    attributes = {name: max(-_MOST_CHANGE, min(_MOST_CHANGE, by)) for name, by in changes.items() if by}
    own = {"attributes": attributes, "traits": list(dict.fromkeys(traits))[:20]}
    return {key: value for key, value in own.items() if value}


def effects(quality: Quality) -> str:
    changes = [f"{signed(by)} {_ATTRIBUTES[name]}" for name, by in quality.attributes.items()]
    return ", ".join(changes + [t.replace("-", " ") for t in quality.traits if t != quality.title.lower()])


def explained(qualities: Iterable[Quality]) -> str:
    """As in "Steady (+1 Resolve)"."""
    return in_a_row(f"{each.title} ({effects(each)})" if effects(each) else each.title for each in qualities)


def _earned(world: World, id: int, one: Career | Person, deed: str, counts: range) -> tuple[Mark, ...]:
    """One mark for each level that the count of this deed has just reached."""
    role, levels = one.role if isinstance(one, Person) else "explorer", defaultdict[int, list[Mark]](list)
    for mark in world.tables.company.marks:
        if mark.deed == deed and mark.at in counts and role in mark.roles and mark.title not in one.marks:
            levels[mark.at].append(mark)
    return tuple(company.side_stream(world, ("mark", id, at)).choice(marks) for at, marks in levels.items())


def gain(umpire: Umpire, gains: Mapping[int, int], deed: str = "experience") -> None:
    """Adds to people's experience, or to their count of a deed. `gains` is keyed by id, or EXPLORER."""
    player, why = umpire.player, f", {_EARNED_BY[deed]}".rstrip(", ")
    risen = defaultdict[str, list[Person]](list)
    for id, more in ((id, more) for id, more in gains.items() if more):
        one = player.career if id == EXPLORER else player.people[id]
        had = one.experience if deed == "experience" else one.deeds.get(deed, 0)
        new = _earned(umpire, id, one, deed, range(had + 1, had + more + 1))
        changes: dict[str, Any] = {"marks": one.marks + tuple(mark.title for mark in new)}
        changes |= {deed: had + more} if deed == "experience" else {"deeds": one.deeds | {deed: had + more}}
        if id == EXPLORER:
            player.update_career(**changes)
            if new:
                umpire.tell(
                    f"{player.explorer.name} is now {explained(new)}{why}.", "good", topic="companion"
                )
        elif new:
            note = f"Became {in_a_row(mark.title for mark in new)}{why}."
            risen[explained(new)].append(company.update(umpire, id, note, **changes))
        else:
            company.update(umpire, id, "", **changes)
    for marks, people in risen.items():
        umpire.tell(f"Now {marks}{why}: {company.named(people)}.", "good", who=people, topic="companion")


def credit(umpire: Umpire, people: Sequence[Person], deed: str) -> None:
    gain(umpire, {person.id: 1 for person in people}, deed)


def promote(umpire: Umpire) -> None:
    """Makes a character of the most experienced henchman who has earned it, if there is room for one."""
    rules, party = umpire.tables.company, company.in_the_party(umpire.player)
    ready = [
        person
        for person in party
        if person.experience >= rules.character_at and person.status == "fit" and not person.is_character
        if any(mark.at for mark in marks_of(umpire, person))
    ]
    if ready and sum(person.promoted for person in party) < rules.most_characters:
        best = max(ready, key=lambda person: (bool(person.gift), person.experience))
        company.update(umpire, best.id, "Rose from the ranks.", promoted=True)
        words = f"{best.name} has made a name in the party. From now on he fights as a character."
        umpire.tell(words, "good", headline="Risen from the ranks", who=[best], topic="companion")


def heal(umpire: Umpire, id: int) -> None:
    """Ends a wound from a fight, and rolls for a lasting effect."""
    most = umpire.tables.company.lasting_on
    if id == EXPLORER:
        umpire.player.update_career(hurt=False)
    name = umpire.player.explorer.name if id == EXPLORER else company.update(umpire, id, hurt=False).name
    if umpire.roll_low(f"Whether the wound of {name} heals cleanly", most, "it never will.", "it does."):
        scar(umpire, id)
    else:
        gain(umpire, {id: 1}, "wounded")


def scar(umpire: Umpire, id: int) -> None:
    player = umpire.player
    had = player.career.marks if id == EXPLORER else player.people[id].marks
    if wounds := [mark for mark in umpire.tables.company.marks if not mark.at and mark.title not in had]:
        wound = company.side_stream(umpire, ("wound", id)).choice(wounds)
        marks, who = (*had, wound.title), []
        if id == EXPLORER:
            player.update_career(marks=marks)
        else:
            who.append(company.update(umpire, id, f"Was left {wound.title.lower()}.", marks=marks))
        name = who[0].title if who else player.explorer.name
        umpire.tell(f"{name} is left {explained([wound])}.", "bad", who=who, topic="companion")
