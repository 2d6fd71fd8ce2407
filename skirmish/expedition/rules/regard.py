"""What a people remembers of a player, and what it has heard."""

from skirmish.expedition import companions
from skirmish.expedition.goods import signed
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.neighbours import all_peoples, ties_of
from skirmish.expedition.state import KnownDeed
from skirmish.expedition.world import World


def record_deed(world: World, regard: int, deed: str, hex: int | None = None) -> None:
    """Records a deed, such as "you paid them tribute", that changes a people's opinion by `regard`."""
    player = world.player
    player.words.append(KnownDeed(player.at if hex is None else hex, player.month, regard, deed))


def reasons(world: World) -> list[tuple[str, int]]:
    """What is added to the attitude roll of the people here, and why."""
    player, rules, people = world.player, world.tables.peoples, world.here.people
    assert people is not None
    peoples = all_peoples(world)
    ties = ties_of(peoples, player.at)
    found = [("their temper", people.temper)]
    if talker := companions.helper(world, "talking"):
        found.append((f"{talker.first_name} speaks for you", 1))
    if world.state.turn in people.enemies:
        found.append(("they have fought you", rules.enemy))
    found += {w.deed: w.regard for w in player.words if w.hex == player.at and w.deed}.items()
    for hex, kin in ties.items():
        theirs = sum(word.regard for word in player.words if word.hex == hex)
        regard = _clamped(theirs, rules.kin if kin else rules.feud)
        did, whom = "befriended" if regard > 0 else "wronged", "kin" if kin else "foes"
        found.append((f"you {did} their {whom} at {peoples[hex].name}", regard if kin else -regard))
    heard = (
        word.regard
        for word in player.words
        if word.hex not in (player.at, *ties)
        and player.month - word.month <= rules.word_lasts
        and distance(word.hex, player.at) <= min(rules.word_within, 1 + player.month - word.month)
    )
    name = _clamped(int(sum(heard) / rules.word_to_a_point), rules.word_at_most)
    found.append((f"your {'good' if name > 0 else 'bad'} name", name))
    return [(why, by) for why, by in found if by]


def in_words(found: list[tuple[str, int]]) -> str:
    return ", ".join(f"{why} {signed(by)}" for why, by in found)


def _clamped(number: int, most: int) -> int:
    return max(-most, min(most, number))
