"""The party's named people. The rules change head counts, and this keeps the individuals in step."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from skirmish.dice.streams import Stream, derive
from skirmish.expedition.goods import LEADER_OF, ROLES, in_a_row, name_of, sick
from skirmish.expedition.hexes import centre, distance
from skirmish.expedition.schema.people import Names
from skirmish.expedition.state import Person, Player, Status
from skirmish.expedition.world import World

_MOST_NAMED = 3
_KIND_OF = {leader: kind for kind, leader in LEADER_OF.items()}


class Departure(NamedTuple):
    """What becomes of those who leave the party."""

    status: Status = "home"
    words: str = ""  # the text added to each person's record


def side_stream(world: World, purpose: object) -> Stream:
    """A random stream apart from the game's dice. It gives the same draws if a step is run again."""
    state = world.state
    return Stream(derive(state.seed, purpose, state.dice.draws, len(state.journal)))


def in_the_party(player: Player) -> list[Person]:
    return [person for person in player.people.values() if person.status in ("fit", "sick")]


def counted_as(player: Player, item: str) -> list[Person]:
    return [person for person in player.people.values() if person.item == item]


def old_hands(world: World, port: int) -> list[Person]:
    """Former followers who would be hired again at this port: companions first, and then by experience."""
    reach = world.tables.company.old_hands_within
    willing = (p for p in world.player.people.values() if p.status == "home" and p.bond != "estranged")
    near = (person for person in willing if person.bond or distance(person.port, port) <= reach)
    return sorted(near, key=_standing, reverse=True)


def _standing(person: Person) -> tuple[bool, bool, int]:
    return person.bond == "devoted", bool(person.gift), person.experience


def in_command(player: Player) -> Person:
    """Who leads the party in the explorer's place. It must have somebody in it."""
    return max(
        in_the_party(player),
        key=lambda p: (p.status == "fit", p.role == "sergeant", p.is_character, p.experience),
    )


def held_at(player: Player, hex: int) -> list[Person]:
    return [person for person in player.people.values() if person.status == "held" and person.held_at == hex]


def pick(
    world: World, counts: Mapping[str, int], but: Iterable[Person] = (), greenest_first: bool = False
) -> list[Person]:
    """Picks `counts` people of each kind at random, or with `greenest_first` the least experienced."""
    dice, spared, picked = side_stream(world, "who"), {person.id for person in but}, list[Person]()
    for item, count in counts.items():
        if count > 0 and (pool := [p for p in counted_as(world.player, item) if p.id not in spared]):
            start = dice.choice(range(len(pool)))
            pool = pool[start:] + pool[:start]
            picked += (sorted(pool, key=_standing) if greenest_first else pool)[:count]
    return picked


def counted(people: Iterable[Person]) -> Counter[str]:
    return Counter(person.item for person in people)


def named(people: Iterable[Person]) -> str:
    """People in words, as in "Juma and Heri, askaris; Uledi, Sudi, Kombo and 4 more bearers"."""
    parts, people = [], sorted(people, key=_standing, reverse=True)
    for role in ROLES:
        names = [person.name for person in people if person.role == role]
        if len(names) > _MOST_NAMED + 1:
            parts.append(in_a_row([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more {name_of(role)}"]))
        elif names:
            parts.append(f"{in_a_row(names)}, {name_of(role, len(names))}")
    return "; ".join(parts)


def by_name(people: Sequence[Person]) -> str:
    """As in "Juma, Heri and 4 more"."""
    names = [person.first_name for person in sorted(people, key=_standing, reverse=True)]
    return in_a_row([*names[:2], f"{len(names) - 2} more"] if len(names) > _MOST_NAMED else names)


def update(world: World, id: int, note: str = "", **changes: Any) -> Person:
    """Updates a person's fields, and adds any `note` to their record."""
    player = world.player
    person = player.people[id]
    record = (*person.record, (player.month, note)) if note else person.record
    player.people[id] = person = replace(person, record=record, **changes)
    return person


def sync(world: World, changes: Mapping[str, int], who: Sequence[Person], departure: Departure) -> None:
    """Updates individuals to match a change in the head counts, choosing those in `who` first."""
    for role in ROLES:
        fit, ill = changes.get(role, 0), changes.get(sick(role), 0)
        falling, mending = max(0, min(-fit, ill)), max(0, min(fit, -ill))
        for person in _some(world, role, falling, who):
            update(world, person.id, status="sick", since=world.player.month)
        for person in _some(world, sick(role), mending, who):
            update(world, person.id, status="fit")
        for item, by in ((role, fit + falling - mending), (sick(role), ill - falling + mending)):
            for person in _some(world, item, -by, who):
                _part_with(world, person, departure)
            if by > 0:
                _take_on(world, role, "fit" if item == role else "sick", by, who)


def _some(world: World, item: str, count: int, who: Sequence[Person]) -> list[Person]:
    if count <= 0:
        return []
    meant = [now for person in who if (now := world.player.people[person.id]).item == item][:count]
    return meant + pick(world, {item: count - len(meant)}, meant, greenest_first=True)


def _part_with(world: World, person: Person, departure: Departure) -> None:
    player, is_a_stranger = world.player, not (person.journeys or person.record or person.gift)
    if departure.status == "home" and is_a_stranger and person.since == player.month:
        del player.people[person.id]  # hired and dismissed in the same month, so not worth a record
    else:
        update(
            world,
            person.id,
            departure.words,
            status=departure.status,
            since=player.month,
            hurt=False,
            port=player.at if world.port else person.port,
        )


def _take_on(world: World, role: str, status: Status, count: int, who: Sequence[Person]) -> None:
    """Adds people to the party. In port, old hands come first, and the most experienced is made leader."""
    player = world.player
    known = [person for person in who if person.role == role and not player.people[person.id].item]
    if world.port:
        waiting = old_hands(world, player.at)
        known += [p for kind in (role, _KIND_OF.get(role)) for p in waiting if p.role == kind]
    for person in known[:count]:
        raised = f"Was made {name_of(role, 1)}." if person.role != role else ""
        update(world, person.id, raised, status=status, role=role, since=player.month)
    if len(known) < count:
        recruit(world, player, role, status, count - len(known))


def recruit(world: World, player: Player, role: str, status: Status, count: int) -> None:
    names, first = _names_for(world, player, role), max(player.people, default=0) + 1
    people = world.chart.hexes[player.at].people if player.trail and player.at in world.chart.hexes else None
    port = player.trail[0] if player.trail else 0
    taken = {person.name for person in player.people.values()}
    party = in_the_party(player)
    in_use = {person.first_name for person in party}
    # Companions go by their first names, and the first of each role is likely to become one.
    spared = {
        p.first_name for p in (*{p.role: p for p in party[::-1]}.values(), *(p for p in party if p.gift))
    }
    for id in range(first, first + count):
        dice = Stream(derive(world.state.seed, "name", player.careers[0].explorer.name, id))
        for _ in range(6):  # if the names run out, a duplicate is allowed
            unused = ([name for name in names.given if name not in used] for used in (in_use, spared))
            free = next(filter(None, unused), names.given)
            given, second = dice.choice(free), dice.choice(names.family or names.given)
            if given != second and (name := f"{given}{names.joined}{second}"[:60]) not in taken:
                break
        else:
            name = given
        taken.add(name)
        in_use.add(given)
        spared |= {given} if id == first else set()
        home = people.name if people and not names.roles else names.home
        player.people[id] = Person(id, name, home, role, status, player.month, player.month, port=port)


def _names_for(world: World, player: Player, role: str) -> Names:
    lists, here = world.tables.company.names, centre(player.trail[-1] if player.trail else 0)
    own = (names for names in lists if role in names.roles)
    return next(own, None) or min(lists, key=lambda n: math.dist(n.near, here) if n.near else math.inf)
