"""What is told of a person: who he is, and what became of him."""

from skirmish.expedition.goods import name_of
from skirmish.expedition.state import Person, date
from skirmish.expedition.world import World

_ENDS = {
    "fit": "Is with the party.",
    "sick": "Is carried with the party.",
    "held": "Is still a prisoner.",
    "home": "Was paid off.",
}


def introduction(world: World, person: Person) -> str:
    """As in "Juma, askari, reads a country as others read a face, but drinks. He wants to see a lake."."""
    tables, who = world.tables.companions, f"{person.name}, {name_of(person.role, 1)}"
    if not person.gift:
        return f"{who}, of {person.home}."
    natures = (
        each.about for each in (*tables.gifts, *tables.flaws) if each.title in (person.gift, person.flaw)
    )
    return (
        f"{who}, {', but '.join(natures)}. "
        f"He {'wants' if person.wish_is == 'open' else 'wanted'} {person.wish}."
    )


def what_became_of(world: World, person: Person) -> str:
    end = _ENDS.get(person.status, "")
    if person.record and person.status not in ("fit", "sick"):
        month, words = ([each for each in person.record if each[0] == person.since] or person.record)[-1]
        end = f"{date(month)}: {words}"
    wish = next((wish for wish in world.tables.companions.wishes if wish.title == person.wish), None)
    if wish is None or (person.wish_is == "open" and person.item):
        return end
    return f"{end} {wish.met if person.wish_is == 'met' else wish.unmet}"
