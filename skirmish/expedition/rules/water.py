"""Water in the desert, in exact fractions. [V] What thirst does is ours."""

import math
from fractions import Fraction

from skirmish.expedition.goods import ANIMALS, mouths, total
from skirmish.expedition.rules import harm
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import Means
from skirmish.expedition.turn import Turn, step
from skirmish.expedition.world import World


def rate(world: World, points: int) -> Fraction:
    """For one person in a whole desert hex, with this many movement points for the month."""
    table = world.tables.water.per_hex
    return Fraction(table[min(points, len(table)) - 1])


def per_head(world: World, points: int, start: int, to: int, desert: bool, exploring: bool) -> Fraction:
    """`desert` is whether `to` is, or proves to be."""
    if world.river_between(start, to):
        return Fraction(0)
    halves = (world.chart.hexes[start].terrain == "desert") + desert
    return rate(world, points) * halves / 2 * (2 if exploring else 1) if halves else Fraction(0)


def drinkers(world: World) -> int:
    return mouths(world.player.have) + world.tables.water.animals * total(world.player.have, *ANIMALS)


def carried(world: World, means: Means) -> Fraction:
    """Wherever there is water, the party fills all the room that it has."""
    load = load_of(world, means)
    room = max(0, load.capacity - load.weight + (0 if world.player.count("askari") else load.explorer))
    return Fraction(room) if world.has_water(world.player.at) else min(world.player.water, Fraction(room))


def amount(water: Fraction) -> str:
    whole, part = divmod(water, 1)
    return f"{whole} {part}" if whole and part else str(water)


def drink(turn: Turn, each: Fraction) -> None:
    """People drink first, then horses, and camels last of all."""
    if not each:
        return
    player, march, beast = turn.player, turn.march, each * turn.tables.water.animals
    turn.tell(f"Water: {amount(each * drinkers(turn))} needed, and {amount(player.water)} carried.", "detail")
    dry = _serve(turn, mouths(player.have), each)
    _perish(turn, "horse", _serve(turn, player.count("horse"), beast))
    if march.camels_may_wait:
        march.camel_thirst += beast * player.count("camel")
    else:
        _perish(turn, "camel", _serve(turn, player.count("camel"), beast))
    if dry:
        turn.tell("The water gives out.", "bad")
        harm.go_thirsty(turn, dry)


def _serve(turn: Turn, heads: int, each: Fraction) -> int:
    """Gives how many go without."""
    served = min(heads, math.floor(turn.player.water / each))
    turn.player.water -= served * each
    return heads - served


def _perish(turn: Turn, animal: str, count: int) -> None:
    if count:
        harm.lose(turn, {animal: count}, "Dead of thirst")


def water_the_camels(turn: Turn) -> None:
    """With what the others have left. Any shortfall is owed next month."""
    player, march = turn.player, turn.march
    drunk = min(player.water, march.camel_thirst)
    player.water -= drunk
    if march.camel_thirst > drunk:
        player.camels_owed += march.camel_thirst - drunk
        turn.tell(
            f"The camels go short by {amount(march.camel_thirst - drunk)}, which they must have next month."
        )
    march.camel_thirst = Fraction(0)


def make_up_the_camels(turn: Turn) -> None:
    """At the start of a month, before any movement."""
    player = turn.player
    owed, player.camels_owed, camels = player.camels_owed, Fraction(0), player.count("camel")
    turn.march.camels_may_wait = not owed
    if owed and camels and not turn.has_water(player.at):
        _perish(turn, "camel", _serve(turn, camels, owed / camels))


@step
def wait_in_the_desert(turn: Turn) -> None:
    """Movement points that were not used are spent where the party is."""
    if not turn.has_water(turn.player.at):
        drink(turn, rate(turn, turn.march.points) * turn.march.left)
    water_the_camels(turn)
