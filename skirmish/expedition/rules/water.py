"""Water in the desert, in exact fractions. [V] The effects of thirst are our own rule."""

import math
from fractions import Fraction

from skirmish.expedition.goods import ANIMALS, mouths, total
from skirmish.expedition.rules import harm
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import Means
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World


def rate(world: World, points: int) -> Fraction:
    """The water one person needs to cross a desert hex, given the month's movement `points`."""
    table = world.tables.water.per_hex
    return Fraction(table[min(points, len(table)) - 1])


def per_head(world: World, points: int, start: int, to: int, desert: bool, exploring: bool) -> Fraction:
    """The water one person needs for a move. `desert` is whether `to` is, or proves to be, desert."""
    if world.river_between(start, to):
        return Fraction(0)
    halves = (world.chart.hexes[start].terrain == "desert") + desert
    return rate(world, points) * halves / 2 * (2 if exploring else 1) if halves else Fraction(0)


def drinkers(world: World) -> int:
    return mouths(world.player.have) + world.tables.water.animals * total(world.player.have, *ANIMALS)


def carried(world: World, means: Means) -> Fraction:
    """The water carried. Wherever there is water, the party fills all its spare capacity."""
    load = load_of(world, means)
    room = max(0, load.capacity - load.weight + (0 if world.player.count("askari") else load.explorer))
    return Fraction(room) if world.has_water(world.player.at) else min(world.player.water, Fraction(room))


def amount(water: Fraction) -> str:
    whole, part = divmod(water, 1)
    return f"{whole} {part}" if whole and part else str(water)


def drink(umpire: Umpire, each: Fraction) -> None:
    """Shares out the water, at `each` a person: people first, then horses, and camels last of all."""
    if not each:
        return
    player, march, beast = umpire.player, umpire.march, each * umpire.tables.water.animals
    needed = amount(each * drinkers(umpire))
    umpire.tell(f"Water: {needed} needed, and {amount(player.water)} carried.", "detail")
    dry = _serve(umpire, mouths(player.have), each)
    _water_animals(umpire, "horse", beast)
    if march.camels_may_wait:
        march.camel_thirst += beast * player.count("camel")
    else:
        _water_animals(umpire, "camel", beast)
    if dry:
        umpire.tell("The water gives out.", "bad")
        harm.go_thirsty(umpire, dry)


def _serve(umpire: Umpire, heads: int, each: Fraction) -> int:
    """Hands out water, and returns how many go without."""
    served = min(heads, math.floor(umpire.player.water / each))
    umpire.player.water -= served * each
    return heads - served


def _water_animals(umpire: Umpire, animal: str, each: Fraction) -> None:
    harm.lose(umpire, {animal: _serve(umpire, umpire.player.count(animal), each)}, "Dead of thirst")


def water_the_camels(umpire: Umpire) -> None:
    """Camels drink their fill, or in a dry hex what is left. Any shortfall is owed next month."""
    player, march = umpire.player, umpire.march
    if umpire.has_water(player.at):
        player.camels_owed = march.camel_thirst = Fraction(0)
        return
    drunk = min(player.water, march.camel_thirst)
    player.water -= drunk
    if short := march.camel_thirst - drunk:
        player.camels_owed += short
        umpire.tell(f"The camels go short by {amount(short)}, which they must have next month.")
    march.camel_thirst = Fraction(0)


def repay_camels_water(umpire: Umpire) -> None:
    """Gives camels the water owed from last month, before any movement. Those that get none die."""
    player = umpire.player
    owed, player.camels_owed, camels = player.camels_owed, Fraction(0), player.count("camel")
    umpire.march.camels_may_wait = not owed
    if owed and camels and not umpire.has_water(player.at):
        _water_animals(umpire, "camel", owed / camels)


class WaitInTheDesert(CampaignStep, tag="wait_in_the_desert"):
    def run(self, umpire: Umpire) -> None:
        """Spends water for the unused movement points, as if they were spent in the party's hex."""
        if not umpire.has_water(umpire.player.at):
            drink(umpire, rate(umpire, umpire.march.points) * umpire.march.left)
        water_the_camels(umpire)
