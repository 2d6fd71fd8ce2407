"""Experience from fights and journeys, and the marks that it earns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from skirmish.expedition import company
from skirmish.expedition.goods import in_a_row, signed
from skirmish.expedition.schema.people import Mark
from skirmish.expedition.state import Career, Person
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World

EXPLORER = 0  # in place of a person's id
_ATTRIBUTES = {"ap": "AP", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
_MOST_CHANGE = 3  # the largest attribute change that an encounter accepts


def _marks(world: World, titles: Iterable[str]) -> list[Mark]:
    return [mark for title in titles for mark in world.tables.company.marks if mark.title == title]


def in_battle(world: World, titles: tuple[str, ...]) -> dict[str, Any]:
    """The encounter's `attributes` and `traits` entries for someone with these marks."""
    changes, traits = Counter[str](), list[str]()
    for mark in _marks(world, titles):
        changes.update(mark.attributes)
        traits += mark.traits
    attributes = {name: max(-_MOST_CHANGE, min(_MOST_CHANGE, by)) for name, by in changes.items() if by}
    return {key: value for key, value in (("attributes", attributes), ("traits", traits[:20])) if value}


def explained(world: World, titles: Iterable[str]) -> str:
    """Marks with their effects, as in "Steady (+1 Resolve)"."""

    def gives(mark: Mark) -> str:
        changes = [f"{signed(by)} {_ATTRIBUTES[name]}" for name, by in mark.attributes.items()]
        traits = [trait.replace("-", " ") for trait in mark.traits if trait != mark.title.lower()]
        return f" ({', '.join(changes + traits)})" if changes or traits else ""

    return in_a_row(f"{mark.title}{gives(mark)}" for mark in _marks(world, titles))


def _earned(world: World, id: int, one: Career | Person, more: int) -> tuple[str, ...]:
    role = one.role if isinstance(one, Person) else "explorer"
    levels = defaultdict[int, list[str]](list)
    for mark in world.tables.company.marks:
        if 0 < mark.at - one.experience <= more and role in mark.roles and mark.title not in one.marks:
            levels[mark.at].append(mark.title)
    return tuple(company.side_stream(world, ("mark", id, at)).choice(titles) for at, titles in levels.items())


def gain(umpire: Umpire, gains: Mapping[int, int]) -> None:
    """Awards experience. `gains` is keyed by a person's id, or EXPLORER."""
    player, risen = umpire.player, defaultdict[tuple[str, ...], list[Person]](list)
    for id, more in gains.items():
        one = player.career if id == EXPLORER else player.people[id]
        new = _earned(umpire, id, one, more)
        changes = {"experience": one.experience + more, "marks": one.marks + new}
        if id == EXPLORER:
            player.update_career(**changes)
            if new:
                umpire.tell(f"{player.explorer.name} is now {explained(umpire, new)}.", "good")
        elif new:
            risen[new].append(company.update(umpire, id, f"Became {in_a_row(new)}.", **changes))
        else:
            company.update(umpire, id, "", **changes)
    for new, people in risen.items():
        umpire.tell(f"Now {explained(umpire, new)}: {company.named(people)}.", "good")


def heal(umpire: Umpire, id: int) -> None:
    """Ends a wound from a fight, and rolls for a lasting effect."""
    most = umpire.tables.company.lasting_on
    if id == EXPLORER:
        umpire.player.update_career(hurt=False)
    name = umpire.player.explorer.name if id == EXPLORER else company.update(umpire, id, hurt=False).name
    if umpire.roll_low(f"Whether the wound of {name} heals cleanly", most, "it never will.", "it does."):
        scar(umpire, id)


def scar(umpire: Umpire, id: int) -> None:
    player = umpire.player
    had = player.career.marks if id == EXPLORER else player.people[id].marks
    if wounds := [m.title for m in umpire.tables.company.marks if not m.at and m.title not in had]:
        wound = company.side_stream(umpire, ("wound", id)).choice(wounds)
        if id == EXPLORER:
            player.update_career(marks=(*had, wound))
        else:
            company.update(umpire, id, f"Was left {wound.lower()}.", marks=(*had, wound))
        name = player.explorer.name if id == EXPLORER else player.people[id].title
        umpire.tell(f"{name} is left {explained(umpire, [wound])}.", "bad")
