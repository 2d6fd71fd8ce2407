"""Followers fall sick, die or desert, and what their chief or sergeant can do about it."""

from collections import Counter
from collections.abc import Mapping
from typing import NoReturn

from skirmish.expedition.goods import LEADER_OF, ROLES, SICK, heads, listed, name_of, one, sick
from skirmish.expedition.state import Step
from skirmish.expedition.turn import CutShort, Reading, Turn

LEAST_MISSED = ("bearer", "guide", "arab", "askari", "mercenary", "boer", "chief", "sergeant")


def lose(turn: Turn, counts: Mapping[str, int], how: str) -> None:
    if any(counts.values()):
        turn.tell(f"{how}: {listed(counts)}.", "bad", {item: -count for item, count in counts.items()})


def sicken(turn: Turn, counts: Mapping[str, int], how: str = "Fallen sick") -> None:
    if any(counts.values()):
        moved = {role: -count for role, count in counts.items()} | {sick(r): n for r, n in counts.items()}
        turn.tell(f"{how}: {listed(counts)}.", "bad", moved)
        turn.march.stricken += tuple(Counter(counts).elements())


def sicken_explorer(turn: Turn, how: str = "falls sick") -> None:
    turn.player.sick = True
    turn.march.stricken += ("explorer",)
    turn.tell(f"{turn.player.explorer.name} {how}.", "bad")


def take(have: Mapping[str, int], count: int, order: tuple[str, ...]) -> dict[str, int]:
    taken: dict[str, int] = {}
    for item in order:
        taken[item] = min(have.get(item, 0), count - sum(taken.values()))
    return {item: count for item, count in taken.items() if count}


def at_random(turn: Turn, count: int, items: tuple[str, ...]) -> dict[str, int]:
    pool, taken = [item for item in items for _ in range(turn.player.count(item))], Counter[str]()
    for _ in range(min(count, len(pool))):
        taken[pool.pop(turn.state.dice.choice(range(len(pool))))] += 1
    return dict(taken)


def saved_by_leader(turn: Turn, kind: str, count: int) -> int:
    """[V] A roll for each, unless there are so few that the chief or sergeant is one of them himself."""
    leader = LEADER_OF[kind]
    if not turn.player.count(leader) or count > turn.player.count(kind):
        return 0
    return sum(leader_rolls(turn, leader, f"to save {one(kind)}") for _ in range(count))


def leader_rolls(turn: Turn, leader: str, purpose: str) -> bool:
    most = turn.tables.dangers.leader_saves_on
    return turn.roll(
        f"The {name_of(leader, 1)}, {purpose}, needing {most} or less",
        1,
        lambda faces: Reading(faces[0] <= most, "he does." if faces[0] <= most else "he fails."),
    )


def with_leaders_at_risk(turn: Turn, killed: Mapping[str, int]) -> dict[str, int]:
    """[V] Any bearer who is killed may prove to be the chief, and any askari the sergeant."""
    dead, fatal = Counter(killed), turn.tables.dangers.leader_dies_on

    def read(faces: tuple[int, ...]) -> Reading[bool]:
        return Reading(True, "it is he.", True) if sum(faces) >= fatal else Reading(False, "it is not.")

    for kind, leader in LEADER_OF.items():
        him = leader if turn.player.count(leader) else sick(leader)
        if heads(turn.player.have, leader) and not dead[him]:
            for _ in range(dead[kind]):
                if turn.roll(f"Whether the dead man is the {name_of(leader, 1)}", 2, read):
                    dead.update({kind: -1, him: 1})
                    break
    return dict(+dead)


def go_thirsty(turn: Turn, count: int) -> None:
    """The fit fall sick, and the sick die. The explorer is the last to go without."""
    player = turn.player
    dry = take(player.have, count, (*LEAST_MISSED, *SICK[::-1]))
    lose(turn, {item: n for item, n in dry.items() if item in SICK}, "Dead of thirst")
    sicken(turn, {item: n for item, n in dry.items() if item in ROLES})
    if count > sum(dry.values()):
        needs = turn.tables.water.explorer_dies_on + 1
        if not player.sick:
            sicken_explorer(turn, "is sick with thirst")
        elif not turn.check("Thirst", needs, "the explorer holds on.", "the explorer dies.", grave=True):
            die("dies of thirst")


def die(how: str) -> NoReturn:
    raise CutShort(Step("death", {"how": how}))
