"""The Charge and Ambush table: a whole fight in one roll. Its results are fitted to automatic battles."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from skirmish.arithmetic import power
from skirmish.expedition.goods import ANIMALS, RANK_AND_FILE, ROLES, SICK, SOLDIERS, STORES, heads, listed
from skirmish.expedition.rules import harm
from skirmish.expedition.schema.quick import Quick, QuickResult
from skirmish.expedition.umpire import Faces, Reading, Umpire
from skirmish.expedition.world import World

OUT_OF_ACTION = ("dead", "wounded", "captured")
EXPLORER_FATES = ("dead", "captured", "wounded")
WORDS = {"expedition": "the party wins", "opposition": "the party is beaten", "draw": "neither side wins"}


class QuickOutcome(NamedTuple):
    winner: str
    explorer: str
    followers: Mapping[str, Mapping[str, int]]  # by fate, and then by role
    goods: Mapping[str, int]
    foes: int


def strength(table: Quick, encounter: Mapping[str, Any]) -> float:
    """The party's strength, measured in askaris."""
    fit = (follower for follower in encounter["followers"] if follower.get("condition", "fit") == "fit")
    explorer = encounter["explorer"]
    own: float = table.leadership[explorer["leadership"] - 2]
    own /= 2 if explorer.get("condition") == "wounded" else 1
    own *= not explorer.get("held")

    def seasoned(person: Mapping[str, Any]) -> float:
        return power(1 + table.for_a_die, int(sum(person.get("attributes", {}).values()))) * (
            table.character if person.get("character") else 1
        )

    return own * seasoned(explorer) + math.fsum(
        table.strength.get(each["role"], 0) * int(each.get("count", 1)) * seasoned(each)
        for each in fit
        if not each.get("held")
    )


def menace(table: Quick, country: str, way: str) -> float:
    """What one warrior counts for. `way` is "" if it is not known."""
    return table.country[country] * table.ways.get(way, 1)


def _wins(results: list[QuickResult]) -> int:
    return sum(result.winner == "expedition" for result in results)


def even_odds(table: Quick) -> float:
    """The middle of the first column in which a charge is won no more often than not."""
    edges = [0, *table.odds, max(table.odds, default=2)]
    wins = [_wins(each) for each in table.results["charge"]]
    number = next((n for n, won in enumerate(wins) if won <= 3), len(wins) - 1)
    return (edges[number] + edges[number + 1]) / 2


def place(table: Quick, encounter: Mapping[str, Any]) -> tuple[str, int]:
    """The section and column of the quick table for this encounter."""
    foes, ours = encounter["opposition"], strength(table, encounter)
    if encounter["kind"] == "animal":
        return foes["animal"], bisect(table.parties, ours)
    odds = foes["warriors"] * menace(table, encounter["terrain"], foes.get("way", "")) / ours
    ground = encounter.get("ground", {})
    odds *= table.ground["high"] if ground.get("high_ground") == "expedition" else 1
    odds *= table.ground["unfenced"] if ground.get("fence") is False else 1
    if encounter["kind"] == "rescue":
        return "charge", bisect(table.odds, odds * table.rescue)
    return encounter["kind"], bisect(table.odds, odds)


def column(table: Quick, encounter: Mapping[str, Any]) -> list[QuickResult]:
    part, number = place(table, encounter)
    return table.results[part][number]


def verdict(encounter: Mapping[str, Any], winner: str) -> str:
    if animal := encounter["opposition"].get("animal"):
        does = "is beaten off" if winner == "expedition" else "has its way, and goes"
        return f"the {animal} {does}"
    return WORDS[winner]


def outlook(world: World, encounter: Mapping[str, Any]) -> str:
    """The odds in words, or "" if the quick table does not apply. Real battles are too slow for a step."""
    if not world.has_quick_table:
        return ""
    wins = _wins(column(world.tables.quick, encounter))
    if not wins:
        animal = encounter["opposition"].get("animal")
        return f"No roll on the quick table {f'stops the {animal}' if animal else 'wins it'}."
    chance = "whatever the roll" if wins == 6 else f"{wins} time{'s' * (wins > 1)} in 6"
    return f"On the quick table {verdict(encounter, 'expedition')} {chance}."


def in_reach(table: Quick, encounter: Mapping[str, Any], armed: bool, count: int) -> int:
    """How many soldiers (if `armed`) or others a result's percentages apply to."""
    most = table.soldiers_in_reach if armed else table.others_in_reach
    return min(count, most) if encounter["kind"] == "animal" else count


def roll(umpire: Umpire, encounter: Mapping[str, Any]) -> QuickOutcome:
    player, results = umpire.player, column(umpire.tables.quick, encounter)
    rescue = encounter["kind"] == "rescue"  # the bearers and the baggage stay behind
    present = [role for role in (SOLDIERS if rescue else ROLES) for _ in range(player.count(role))]
    pools = {armed: [role for role in present if (role in SOLDIERS) == armed] for armed in (True, False)}
    reached = {armed: in_reach(umpire.tables.quick, encounter, armed, len(pools[armed])) for armed in pools}

    def read(faces: Faces) -> Reading[QuickResult]:
        result = results[faces[0] - 1]
        soldiers = round(reached[True] * min(100, sum(result.soldiers)) / 100)
        others = round(reached[False] * min(100, sum(result.others)) / 100)
        down = {"soldier": soldiers, "other": others}
        toll = f"about {listed(down)}" if soldiers + others else "few or none"
        words = f"{verdict(encounter, result.winner)}, with {toll} down or gone."
        return Reading(result, words, faces[0] <= 2 or (faces[0] <= 4 and result.winner == "opposition"))

    # [V] Each allows one more roll, and the last stands.
    free = ["the Soldier talent"] if player.explorer.talents.get("soldier") else []
    if heads(player.have, "mercenary"):
        free.append("a mercenary")
    result = umpire.roll("The Charge and Ambush table", 1, read, free)
    fate = _explorers_fate(umpire, result)
    if encounter["explorer"].get("held") and fate != "dead":
        fate = "captured" if result.winner != "expedition" else "fit" if fate == "captured" else fate
    dead, wounded, gone = Counter[str](), Counter[str](), Counter[str]()
    for armed, shares in ((True, result.soldiers), (False, result.others)):
        pool, count = pools[armed], reached[armed]
        taken, so_far, nudge = 0, 0, umpire.state.dice.uniform()
        for counts, share in zip((dead, wounded, gone), shares, strict=True):
            so_far = min(100, so_far + share)
            while taken < math.floor(count * so_far / 100 + nudge):
                counts[pool.pop(umpire.state.dice.choice(range(len(pool))))] += 1
                taken += 1
    # The chief and sergeant die only by their own roll.
    rank_and_file = {role: count for role, count in dead.items() if role in RANK_AND_FILE}
    dead = Counter(harm.with_leaders_at_risk(umpire, rank_and_file))
    wounded -= Counter({leader: dead[leader] for leader in ("chief", "sergeant")})
    baggage = () if rescue else (*STORES, *ANIMALS, "canoe")
    goods = {item: round(player.count(item) * result.stores / 100) for item in baggage}
    abandoned = SICK if fate == "captured" and not rescue else ()
    captured = {item: player.count(item) - dead[item] for item in abandoned}
    followers = {"dead": dead, "wounded": wounded, "captured": captured, "fled": gone}
    foes = round(encounter["opposition"].get("warriors", 1) * result.foes / 100)
    return QuickOutcome(result.winner, fate, followers, goods, foes)


def _explorers_fate(umpire: Umpire, result: QuickResult) -> str:
    """Rolls the explorer's fate on two dice, read as tens and units for 36 equal chances."""

    def read(faces: Faces) -> Reading[str]:
        chance = (faces[0] * 6 + faces[1] - 6.5) / 36 * 100
        fate = next((f for k, f in enumerate(EXPLORER_FATES, 1) if chance < sum(result.explorer[:k])), "fit")
        return Reading(fate, f"{'unhurt' if fate == 'fit' else fate}.", fate in ("dead", "captured"))

    return umpire.roll("The explorer's fate", 2, read) if any(result.explorer) else "fit"
