"""Leaving people, which is always done by name, and finding the sick again."""

from collections.abc import Sequence

from skirmish.expedition import companions, company
from skirmish.expedition.company import Departure
from skirmish.expedition.rules import harm
from skirmish.expedition.rules.freeing import set_free
from skirmish.expedition.state import Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire, chance_of
from skirmish.expedition.world import World


def _lives_on(world: World) -> int:
    rules = world.tables.recovery
    return rules.left_with_friends_on if world.hosts else rules.left_in_the_bush_on


def consequences(world: World, people: Sequence[Person]) -> str:
    """What comes of leaving these people here, to be read before it is done."""
    if world.port:
        return "Paid off here, and may be hired again."
    told = []
    if any(person.status == "sick" for person in people):
        told.append(f"{chance_of(_lives_on(world))} to be alive if you come back.")
    if not world.hosts and any(each not in people for each in companions.present(world)):
        told.append("Your companions will not forget it.")
    return " ".join(told) or f"Stays with the people of {world.place}."


def leave(umpire: Umpire, people: Sequence[Person]) -> None:
    place, name = umpire.place, umpire.player.explorer.name
    if umpire.port:
        harm.part_with(umpire, people, "Paid off", Departure("home"))
        return
    where = f"with the people of {place}" if umpire.hosts else f"in {place}"
    sick = [company.update(umpire, p.id, held_at=umpire.player.at) for p in people if p.status == "sick"]
    fit = [person for person in people if person.status == "fit"]
    harm.part_with(umpire, sick, f"Left sick {where}", Departure("left", f"Left sick {where} by {name}."))
    harm.part_with(umpire, fit, f"Turned off {where}", Departure("gone", f"Turned off {where} by {name}."))
    if not umpire.hosts:
        resent(umpire, people, f"left in {place}")


def resent(umpire: Umpire, people: Sequence[Person], how: str) -> None:
    """The companions take it ill that these people were abandoned, and so do any of those who are one."""
    by, watching = umpire.tables.companions.for_leaving, companions.present(umpire)
    companions.move_trust(umpire, people, by)
    companions.move_trust(umpire, watching, by, f"Saw {company.by_name(people)} {how}.")
    if watching:
        first = company.side_stream(umpire, "resent").choice(watching)
        words = f"{first.title} says their names aloud" if people[1:] else f"{first.title} looks back for him"
        umpire.tell(f"{words}, and the column marches in silence.", "bad", who=[first], topic="parting")


class Leave(CampaignStep, tag="leave", topic="parting"):
    person: int

    def run(self, umpire: Umpire) -> None:
        leave(umpire, [umpire.player.people[self.person]])


def waiting_at(world: World, hex: int) -> list[Person]:
    return [p for p in world.player.people.values() if p.status == "left" and p.held_at == hex]


class FindTheLeft(CampaignStep, tag="find_the_left", topic="parting"):
    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        due = [person for person in waiting_at(umpire, player.at) if person.since < player.month]
        needs = _lives_on(umpire)
        alive = [p for p in due if umpire.check(f"Looking for {p.name}", needs, "he lives.", "he is dead.")]
        if dead := [person for person in due if person not in alive]:
            for person in dead:
                words = f"Died in {umpire.place}, where he had been left."
                company.update(umpire, person.id, words, status="dead", since=player.month)
            umpire.tell(f"Dead where they were left: {company.named(dead)}.", "bad", who=dead)
        set_free(umpire, alive, "Found alive, and taken on again")
        companions.move_trust(umpire, companions.present(umpire) if alive else (), 1)
