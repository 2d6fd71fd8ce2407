"""A sensible outfit for the money in hand, and how long its food will last."""

import math
from collections.abc import Mapping

from skirmish.expedition.goods import ANIMALS, LEADER_OF, ROLES, heads, mouths, name_of
from skirmish.expedition.rules import trade
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import MEANS, Means
from skirmish.expedition.world import World
from skirmish.files.errors import BadInput

_LARGEST = 24
_FULL_CREW = 8  # with fewer, a canoe is slow
_MOST_CREW = 11  # with more, it has no room for food
_WATER_ROOM = 0.08  # the share of carrying capacity on foot left for water


def months_of_food(have: Mapping[str, int]) -> float:
    """How long the rations last without hunting."""
    return have.get("rations", 0) / mouths(have)


def means_for(world: World, have: Mapping[str, int]) -> Means:
    """The means of travel that a party with these holdings would use."""
    return next((means for means in MEANS[::-1] if not load_of(world, means, have).fault), "foot")


def lacking(world: World, means: Means) -> str:
    needs = {"canoe": ("canoe",), "mounted": ANIMALS}.get(means, ("bearer",))
    on_sale = any(item in trade.prices(world) for item in needs)
    return "" if on_sale else f"There are no {' or '.join(map(name_of, needs))} to be had here."


def suggested(world: World, means: Means = "foot", guard: float = 1.0, gifts: float = 1.0) -> dict[str, int]:
    """The purchases to make in port for the largest well-balanced party that the money allows.

    `guard` and `gifts` scale the usual numbers of askaris and of gifts.
    """
    player, mount = world.player, next((animal for animal in ANIMALS if animal in trade.prices(world)), "")
    if reason := lacking(world, means):
        raise BadInput(reason)
    kept = {item: count - player.bought.get(item, 0) for item, count in player.have.items()}
    for size in range(_LARGEST, -1, -1):
        wanted = _outfit(world, kept, size, round(size * guard), gifts, means, mount)
        changes = {item: wanted[item] - player.count(item) for item in wanted if item != "money"}
        try:
            trade.judge(world, changes)
        except BadInput:
            continue
        return {item: by for item, by in changes.items() if by}
    return {}


def _outfit(
    world: World, kept: dict[str, int], size: int, soldiers: int, gifts: float, means: Means, mount: str
) -> dict[str, int]:
    have = dict(kept)

    def at_least(item: str, count: int) -> None:
        have[item] = max(have.get(item, 0), count)

    bearers = {"foot": round(size * 1.7) + 1, "canoe": size // 2 + 1, "mounted": 0}[means]
    for kind, count in (("askari", soldiers), ("bearer", bearers)):
        leader = LEADER_OF[kind]
        if count >= world.tables.dangers.leader_needs and not heads(have, leader):
            have[leader] = 1
        at_least(kind, count - heads(have, leader))
    at_least("guide", int(size > 2))
    at_least("gifts", round(gifts * size * (2.5 if means == "foot" else 2)) + 2)
    if means == "canoe":
        crew = sum(have.get(role, 0) for role in ROLES)
        at_least("canoe", math.ceil(crew / _MOST_CREW))
        if have["canoe"] > 1:
            have["bearer"] += max(0, have["canoe"] * _FULL_CREW - crew)
    if means == "mounted":
        at_least(mount, math.ceil(mouths(have) * 1.3))
    load = load_of(world, means, have)
    room = math.floor(load.capacity * (1 - _WATER_ROOM)) - load.weight
    have["rations"] = max(0, min(have.get("rations", 0) + room, 12 * mouths(have)))
    return have
