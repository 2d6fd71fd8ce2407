"""Followers fall sick, die or desert, and what their chief or sergeant can do about it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NoReturn

from skirmish.expedition import companions, company
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import (
    LEADER_OF,
    ROLES,
    SICK,
    SOLDIERS,
    heads,
    listed,
    name_of,
    negated,
    one,
    sick,
    total,
)
from skirmish.expedition.rules import experience
from skirmish.expedition.rules.careers import Death
from skirmish.expedition.state import Cause, Person, Status
from skirmish.expedition.umpire import CutShort, Faces, Reading, Umpire

LEAST_MISSED = ("bearer", "guide", "arab", "askari", "mercenary", "boer", "chief", "sergeant")
WILL_DESERT = tuple(role for role in LEAST_MISSED if role not in LEADER_OF.values())


def lose(umpire: Umpire, counts: Mapping[str, int], how: str, status: Status = "gone", why: str = "") -> None:
    """Takes people or goods from the party. Old hands desert last, and the devoted never."""
    devoted = [p for p in companions.present(umpire) if p.bond == "devoted" and status == "gone"]
    if any(item in ROLES or item in SICK for item in counts):
        people = company.pick(umpire, counts, but=devoted, greenest_first=status == "gone")
        part_with(umpire, people, how, Departure(status, f"{how}. {why}".strip()))
    elif any(counts.values()):
        umpire.tell(f"{how}: {listed(counts)}.", "bad", negated(counts))


def fewer_desert(umpire: Umpire, role: str, count: int) -> int:
    """A singer halves the number, and so do soldiers at the rear, of bearers."""
    guarded = (
        role == "bearer" and umpire.player.orders.march == "rear" and total(umpire.player.have, *SOLDIERS)
    )
    for keeps in (companions.helper(umpire, "singing"), guarded):
        count //= 2 if keeps else 1
    return count


def part_with(umpire: Umpire, people: Sequence[Person], how: str, departure: Departure) -> None:
    if people:
        changes = negated(company.counted(people))
        umpire.tell(
            f"{how}: {company.named(people)}.",
            "bad",
            changes,
            who=people,
            departure=departure,
            topic="parting",
        )


def sicken(umpire: Umpire, counts: Mapping[str, int], how: str = "Fallen sick") -> None:
    lay_up(umpire, company.pick(umpire, counts), how)


def lay_up(umpire: Umpire, people: Sequence[Person], how: str) -> None:
    if counts := company.counted(people):
        moved = negated(counts) | {sick(r): n for r, n in counts.items()}
        umpire.tell(f"{how}: {company.named(people)}.", "bad", moved, who=people, topic="health")
        umpire.march.stricken += tuple(counts.elements())


def cure(umpire: Umpire, people: Sequence[Person]) -> None:
    if counts := Counter(person.role for person in people):
        changes = dict(counts) | {sick(role): -count for role, count in counts.items()}
        umpire.tell(f"Recovered: {company.named(people)}.", "good", changes, who=people, topic="health")
    for person in people:
        if person.hurt:
            experience.heal(umpire, person.id)
    experience.credit(umpire, [person for person in people if not person.hurt], "recovered")


def cure_explorer(umpire: Umpire) -> None:
    player = umpire.player
    player.sick = False
    umpire.tell(f"{player.explorer.name} is well again.", "good", topic="health")
    if player.career.hurt:
        experience.heal(umpire, experience.EXPLORER)
    else:
        experience.gain(umpire, {experience.EXPLORER: 1}, "recovered")


def sicken_explorer(umpire: Umpire, how: str = "falls sick") -> None:
    umpire.player.sick = True
    umpire.march.stricken += ("explorer",)
    umpire.tell(f"{umpire.player.explorer.name} {how}.", "bad")


def wound_explorer(umpire: Umpire) -> None:
    umpire.player.update_career(hurt=True)
    sicken_explorer(umpire, "is wounded")


def take(have: Mapping[str, int], count: int, order: tuple[str, ...]) -> dict[str, int]:
    taken: dict[str, int] = {}
    for item in order:
        taken[item] = min(have.get(item, 0), count - sum(taken.values()))
    return {item: count for item, count in taken.items() if count}


def at_random(umpire: Umpire, count: int, items: tuple[str, ...]) -> dict[str, int]:
    pool, taken = [item for item in items for _ in range(umpire.player.count(item))], Counter[str]()
    for _ in range(min(count, len(pool))):
        taken[pool.pop(umpire.state.dice.choice(range(len(pool))))] += 1
    return dict(taken)


def saved_by_leader(umpire: Umpire, kind: str, count: int) -> int:
    """[V] How many the chief or sergeant saves, rolling for each. None if he is among the victims."""
    leader = LEADER_OF[kind]
    if not umpire.player.count(leader) or count > umpire.player.count(kind):
        return 0
    return sum(leader_rolls(umpire, leader, f"to save {one(kind)}") for _ in range(count))


def leader_rolls(umpire: Umpire, leader: str, purpose: str) -> bool:
    most = umpire.tables.dangers.leader_saves_on
    what = f"The {name_of(leader, 1)}, {purpose}, needing {most} or less"
    return umpire.roll_low(what, most, "he does.", "he fails.")


def with_leaders_at_risk(umpire: Umpire, killed: Mapping[str, int]) -> dict[str, int]:
    """[V] The dead by kind, after rolling for whether a bearer was the chief, or an askari the sergeant."""
    dead, fatal = Counter(killed), umpire.tables.dangers.leader_dies_on

    def read(faces: Faces) -> Reading[bool]:
        return Reading(True, "it is he.", True) if sum(faces) >= fatal else Reading(False, "it is not.")

    for kind, leader in LEADER_OF.items():
        him = leader if umpire.player.count(leader) else sick(leader)
        if heads(umpire.player.have, leader) and not dead[him]:
            for _ in range(dead[kind]):
                if umpire.roll(f"Whether the dead man is the {name_of(leader, 1)}", 2, read):
                    dead.update({kind: -1, him: 1})
                    break
    return dict(+dead)


def go_thirsty(umpire: Umpire, count: int) -> None:
    """The fit fall sick, and the sick die. The explorer is the last to go without."""
    player = umpire.player
    dry = take(player.have, count, (*LEAST_MISSED, *SICK[::-1]))
    lose(umpire, {item: n for item, n in dry.items() if item in SICK}, "Dead of thirst", "dead")
    sicken(umpire, {item: n for item, n in dry.items() if item in ROLES})
    if count > sum(dry.values()):
        needs = umpire.tables.water.explorer_dies_on + 1
        if not player.sick:
            sicken_explorer(umpire, "is sick with thirst")
        elif not umpire.check("Thirst", needs, "the explorer holds on.", "the explorer dies.", serious=True):
            die("dies of thirst", "other")


def die(how: str, cause: Cause) -> NoReturn:
    raise CutShort(Death(how, cause))
