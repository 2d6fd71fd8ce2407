"""What a party weighs, and what it can carry on foot, mounted or by canoe."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from skirmish.expedition.goods import ANIMALS, ROLES, SICK, SOLDIERS, STORES, amount_of, mouths, total
from skirmish.expedition.state import MEANS, Means
from skirmish.expedition.world import World

Have = Mapping[str, int]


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


def best_load(world: World, have: Have | None = None) -> tuple[Means, Load]:
    """The means of travel that leaves most room."""
    loads = [(means, load_of(world, means, have)) for means in MEANS]
    return min(loads, key=lambda pair: (1,) if pair[1].fault else (0, pair[1].weight - pair[1].capacity))


def to_drop(world: World, means: Means) -> dict[str, int] | None:
    """What to leave behind so that the party can move, the least useful first. None if it never can."""
    have = dict(world.player.have)
    if means != "canoe":
        while have.get("canoe") and load_of(world, means, have).refusal:
            have["canoe"] -= 1
    for animal in ANIMALS:
        while means != "mounted" and have.get(animal) and load_of(world, means, have).fault:
            have[animal] -= 1
    if load_of(world, means, have).fault:
        return None
    stores = [("gifts", 10), ("rations", mouths(have)), ("gifts", 0)]
    for item, least in (*stores, *((item, 0) for item in SICK[::-1]), ("rations", 0)):
        while have.get(item, 0) > least and (over := _over(world, means, have)):
            have[item] = max(least, have[item] - (over if item in STORES else 1))
    dropped = {item: count - have[item] for item, count in world.player.have.items() if count > have[item]}
    return None if load_of(world, means, have).refusal else dropped


def _over(world: World, means: Means, have: Have) -> int:
    """The excess weight. An explorer with askaris carries no load, since they might desert."""
    load = load_of(world, means, have)
    return max(0, load.weight - load.capacity) if have.get("askari") and load.capacity else load.excess
