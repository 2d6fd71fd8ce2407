"""Forms an encounter's people into units, and remembers who each figure stands for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from skirmish.army.forces import Recruit
from skirmish.army.lists import shipped_catalogue, traits
from skirmish.army.points import unit_price
from skirmish.army.profiles import Profile, vitality
from skirmish.bridge.encounter import Encounter, Person
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml
from skirmish.ruleset import Rules

T = TypeVar("T")


@dataclass(frozen=True)
class Company:
    recruit: Recruit
    role: str
    people: tuple[tuple[str, ...], ...]  # for each figure


@cache
def tables() -> dict[str, Any]:
    return read_toml(shipped("profiles", "encounters.toml"))


def scale_of(encounter: Encounter) -> float:
    """People to a figure. Both sides share it, so that the odds stay as they were."""
    heads = max(1 + len(encounter.people()), encounter.opposition.warriors or 0)
    return max(1.0, heads / int(tables()["most_figures"]))


def expedition(encounter: Encounter, rules: Rules) -> list[Company]:
    explorer = encounter.explorer
    profile = shipped_catalogue().profile("expedition-leader", rules)
    resolve = tables()["resolve"][str(explorer.leadership)]
    profile = replace(
        profile,
        rs=resolve,
        vit=vitality(profile.s, resolve),
        traits=(traits()["doctor"],) if explorer.speciality == "doctor" else (),
        look="lady" if explorer.sex == "lady" else profile.look,
    )
    companies = [_company("explorer", explorer.name, profile, [(explorer.id,)], rules, leader=True)]
    everyone = encounter.people()
    for role, entry in tables()["roles"].items():
        people = [person for person in everyone if person.role == role]
        profile = shipped_catalogue().profile(entry["profile"], rules)
        companies += _formed(
            role, entry["name"], profile, people, entry.get("group", 1), scale_of(encounter), rules
        )
    return companies


def opposition(encounter: Encounter, rules: Rules) -> list[Company]:
    count, band, catalogue = encounter.opposition.warriors or 0, tables()["warriors"], shipped_catalogue()
    people = [Person(str(number), "askari", None) for number in range(count)]
    companies = []
    for role in ("chief", "champion"):
        if count >= band[f"{role}_from"]:
            profile, figures = catalogue.profile(role, rules), [(people.pop().id,)]
            companies.append(
                _company(f"enemy-{role}", profile.name, profile, figures, rules, leader=role == "chief")
            )
    mix = band["mix"][encounter.terrain]
    scale, rest = scale_of(encounter), len(people)
    for role, parts in reversed(mix.items()):
        share = round(rest * parts / sum(mix.values()))
        # Too few to make a group of their own take up spears with the rest.
        share = len(people) if role == next(iter(mix)) else share if share >= 3 * scale else 0
        taken, people = people[:share], people[share:]
        companies += _formed(
            role, band["names"][role], catalogue.profile(role, rules), taken, band["group"], scale, rules
        )
    return companies


def _formed(
    role: str, name: str, profile: Profile, people: list[Person], group: int, scale: float, rules: Rules
) -> Iterator[Company]:
    """Named people are fielded one for one."""
    nameless = [person.id for person in people if not person.name]
    figures: list[tuple[str, ...]] = [(person.id,) for person in people if person.name]
    figures += [tuple(ids) for ids in _shared_out(nameless, math.ceil(len(nameless) / scale))]
    names = {person.id: person.name for person in people}
    groups = _shared_out(figures, math.ceil(len(figures) / min(group, rules.groups.largest)))
    for number, members in enumerate(groups, 1):
        own_name = names[members[0][0]] if len(members) == 1 else None
        title = own_name or (name if len(groups) == 1 else f"{name} {number}")
        yield replace(_company(f"{role}-{number}", title, profile, members, rules), role=role)


def _company(
    id: str,
    name: str,
    profile: Profile,
    figures: Sequence[tuple[str, ...]],
    rules: Rules,
    leader: bool = False,
) -> Company:
    points = unit_price(profile, len(figures), rules.points)
    return Company(Recruit(id, name, profile, len(figures), points, leader), id, tuple(figures))


def _shared_out(things: Sequence[T], shares: int) -> list[Sequence[T]]:
    return [things[len(things) * k // shares : len(things) * (k + 1) // shares] for k in range(shares)]
