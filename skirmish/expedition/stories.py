"""What is told of a person: who he is, and what became of him."""

from skirmish.expedition import companions
from skirmish.expedition.goods import name_of, signed
from skirmish.expedition.rules.experience import effects
from skirmish.expedition.state import Person, date
from skirmish.expedition.world import World

_USES = {  # of each help that a gift may give
    "way": "The party is less often lost.",
    "hunting": "He hunts as three more guns.",
    "nursing": "Everyone has +1 to recover.",
    "talking": "+1 when you meet a people, or parley.",
    "watching": "An ambush is more often seen in time.",
    "singing": "Half as many desert.",
    "foraging": "He finds 4 rations a month.",
    "guarding": "If you are taken, he will offer himself in your place.",
}
_ENDS = {
    "fit": "Is with the party.",
    "sick": "Is carried with the party.",
    "held": "Is still a prisoner.",
    "home": "Was paid off.",
}


def introduction(world: World, person: Person) -> str:
    """As in "Juma, askari, never misses a track, but drinks. He wants to see a great lake."."""
    who = f"{person.name}, {name_of(person.role, 1)}"
    if not (natures := companions.natures(world, person)):
        return f"{who}, of {person.home}."
    wants = "wants" if person.wish_is == "open" and person.status != "dead" else "wanted"
    return f"{who}, {', but '.join(nature.about for nature in natures)}. He {wants} {person.wish}."


def what_he_brings(world: World, person: Person) -> list[str]:
    """A line each on what his gift and his flaw do."""
    lines = []
    for nature in companions.natures(world, person):
        use = f" {_USES[nature.helps]}" if nature.helps else ""
        lines.append(f"{nature.title}.{use}{f' In battle: {effects(nature)}.' * bool(effects(nature))}")
    return lines


def trust_of(world: World, person: Person) -> str:
    rules = world.tables.companions
    bounds = f"devoted at {rules.devoted_at}, estranged at {signed(rules.estranged_at)}"
    return f"Trust {signed(person.trust) if person.trust else 0}: {person.bond or bounds}."


def what_became_of(world: World, person: Person) -> str:
    end = _ENDS.get(person.status, "")
    last = [words for month, words in person.record if month == person.since or person.status == "home"]
    if person.status == "home":
        last = [words for words in last if words.startswith(("Came home", "Buried"))]
    if last and not person.item:
        end = f"{date(person.since)}: {last[-1]}"
    wish = companions.wish_of(world, person)
    if wish is None or (person.wish_is == "open" and person.item):
        return end
    return f"{end} {wish.met if person.wish_is == 'met' else wish.unmet}".strip()
