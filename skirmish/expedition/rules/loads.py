"""What a party weighs, and what it can carry on foot, mounted or by canoe."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from skirmish.expedition.goods import ANIMALS, ROLES, SICK, SOLDIERS, STORES, amount_of, mouths, total
from skirmish.expedition.state import MEANS, Means
from skirmish.expedition.world import World

Have = Mapping[str, int]
_DROPPED = {  # for each standing order
    "gifts": ("canoe", "gifts", "rations"),
    "food": ("canoe", "rations", "gifts"),
    "stores": ("gifts", "rations", "canoe"),
}


class Load(NamedTuple):
    weight: int
    capacity: int
    explorer: int = 0  # what the explorer can add by doing a bearer's work
    fault: str = ""  # why this means of travel is impossible at any weight

    @property
    def excess(self) -> int:
        return max(0, self.weight - self.capacity - self.explorer)

    @property
    def bearer_work(self) -> bool:
        return self.weight > self.capacity

    @property
    def refusal(self) -> str:
        if self.fault or not self.excess:
            return self.fault
        if self.explorer and not self.capacity:
            return f"The load is {self.weight}, and the explorer alone can carry {self.explorer}."
        more = f", or {self.capacity + self.explorer} with the explorer's help" if self.explorer else ""
        return f"The load is {self.weight}, and the party can carry {self.capacity}{more}."


def load_of(world: World, means: Means, have: Have | None = None) -> Load:
    player, rules = world.player, world.tables.loads
    have = player.have if have is None else have

    def weight(items: tuple[str, ...]) -> int:
        weights = (rules.armed_weighs if role in SOLDIERS else rules.person_weighs for role in ROLES)
        return sum(have.get(item, 0) * each for item, each in zip(items, weights, strict=True))

    cargo, animals, canoes = total(have, *STORES) + weight(SICK), total(have, *ANIMALS), have.get("canoe", 0)
    if means == "foot":
        bearers, leading = total(have, "bearer", "chief"), math.ceil(animals / rules.animals_led)
        own = rules.lady_carries if player.explorer.sex == "lady" else rules.person_carries
        return Load(
            cargo + canoes * rules.canoe_weighs + (rules.armed_weighs if player.sick else 0),
            max(0, bearers - leading) * rules.person_carries + animals * rules.animal_carries,
            0 if player.sick else own,
            f"It takes {amount_of(leading, 'bearer')} to lead the animals." if leading > bearers else "",
        )
    capacity = animals * rules.animal_carries if means == "mounted" else canoes * rules.canoe_carries
    return Load(cargo + weight(ROLES) + rules.armed_weighs, capacity, 0, _fault(world, means, have))


def _fault(world: World, means: Means, have: Have) -> str:
    """Why a party cannot ride, or go by canoe."""
    animals, canoes = total(have, *ANIMALS), have.get("canoe", 0)
    if means == "mounted":
        if animals < mouths(have):
            return f"Everyone needs a mount: that is {mouths(have)}, and there are {animals}."
        return "Riders cannot carry canoes." if canoes else ""
    if not canoes:
        return "The party has no canoe."
    if animals:
        return "Animals do not go by canoe."
    return "Nobody is fit to paddle." if world.player.sick and not total(have, *ROLES) else ""


def canoes_needed(world: World) -> int:
    return math.ceil(load_of(world, "canoe").weight / world.tables.loads.canoe_carries)


def best_load(world: World, have: Have | None = None) -> tuple[Means, Load]:
    """The means of travel that leaves most room."""
    loads = [(means, load_of(world, means, have)) for means in MEANS]
    return min(loads, key=lambda pair: (1,) if pair[1].fault else (0, pair[1].weight - pair[1].capacity))


def to_drop(
    world: World, means: Means, food: int = 0, have: Have | None = None, shouldering: bool = False
) -> dict[str, int] | None:
    """The goods to leave, in the standing order, so as to move with at least `food` rations and everybody.

    None if that cannot be done. An explorer with askaris carries no load unless `shouldering`.
    """
    before = world.player.have if have is None else have
    left = dict(before)
    for animal in ANIMALS:
        while means == "foot" and left.get(animal) and load_of(world, means, left).fault:
            left[animal] -= 1

    def over() -> int:
        load = load_of(world, means, left)
        is_proud = left.get("askari") and load.capacity and not shouldering
        return max(0, load.weight - load.capacity) if is_proud else load.excess

    least = {"canoe": left.get("canoe", 0) * (means == "canoe"), "gifts": 0, "rations": food}
    for item in _DROPPED[world.player.orders.drop]:
        while left.get(item, 0) > least[item] and (excess := over()):
            left[item] = max(least[item], left[item] - (excess if item in STORES else 1))
    if over() or load_of(world, means, left).fault:
        return None
    return {item: count - left[item] for item, count in before.items() if count > left[item]}


def hopeless(world: World, means: Means) -> str:
    """Why the party cannot go by these means, whatever and whomever it leaves behind."""
    load = load_of(world, means)
    if not load.refusal:
        return ""
    well = {item: count for item, count in world.player.have.items() if item not in SICK}
    return load.refusal if to_drop(world, means, 0, well, shouldering=True) is None else ""
