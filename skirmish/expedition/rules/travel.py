"""Movement points, what bars a move, and what it would cost."""

from fractions import Fraction
from typing import NamedTuple

from skirmish.expedition import companions
from skirmish.expedition.geography import Terrain
from skirmish.expedition.goods import ROLES, total
from skirmish.expedition.hexes import around, side
from skirmish.expedition.rules import water
from skirmish.expedition.rules.loads import canoes_needed, hopeless
from skirmish.expedition.state import Means, MonthInProgress, Pace
from skirmish.expedition.world import World
from skirmish.files.errors import BadInput

HOW = {"foot": "on foot", "mounted": "mounted", "canoe": "by canoe"}


class HexMove(NamedTuple):
    cost: int
    partial: bool  # [V] there are points only to begin it, and it is finished next month
    exploring: bool  # at the full cost of a blank hex
    needs: int  # the d6 roll needed not to get lost; 1 or less cannot fail
    water: tuple[Fraction, Fraction]  # the party's need to get there if the hex is not desert, and if it is

    @property
    def lost_chance(self) -> Fraction:
        return Fraction(min(6, max(0, self.needs - 1)), 6)


def allowance(world: World, pace: Pace, means: Means) -> int:
    """The month's movement points. Never below 1, so that no party is stuck for good."""
    player, rules = world.player, world.tables.movement
    if pace == "rest":
        return 1
    points: int = getattr(rules, means)[pace] - player.starving
    if means == "canoe":
        afloat = max(1, canoes_needed(world))  # the rest are towed
        paddlers = (total(player.have, *ROLES) + (0 if player.sick else 1)) // afloat
        points -= sum(paddlers < full for full in rules.paddlers)
    return max(1, points)


def march_for(world: World, pace: Pace, means: Means) -> MonthInProgress:
    """The month under way, or the one that would begin."""
    points, riding = allowance(world, pace, means), means == "mounted" and pace != "rest"
    return world.player.march or MonthInProgress(pace, means, points, points, world.player.marked, riding)


def animal_barrier(world: World, terrain: Terrain) -> str:
    """Why the party's animals cannot enter this terrain, or "" if they can."""
    player, wet = world.player, "swamp" in terrain or terrain == "lake"
    if player.count("horse") and wet:
        return "Horses enter no swamp or lake."
    if player.count("camel") and (wet or "jungle" in terrain):
        return "Camels enter no jungle, swamp or lake."
    return ""


def barrier(world: World, start: int, to: int, means: Means) -> str:
    """Why the ground itself bars a step."""
    hexes = world.chart.hexes
    here, there = hexes[start], hexes.get(to)
    if to not in world.geography.land:
        return "That is the sea."
    if means == "canoe":
        by_river = world.river_between(start, to) or world.chart.exits.get(to) == start
        into_water = there and (there.terrain == "lake" or (there.is_wet and here.is_wet))
        if by_river or into_water or here.terrain == "lake":
            return ""
        return "Canoes need a river, a lake or a swamp to follow."
    if there is None or (there.is_half_mapped and here.terrain != "lake"):
        return ""
    if there.terrain == "lake":  # a party that has lost its canoes on a lake makes its way along the shore
        stranded = here.terrain == "lake" and not world.player.count("canoe")
        return "" if stranded else "A lake is entered only by canoe."
    return animal_barrier(world, there.terrain)


def is_unknown(world: World, to: int) -> bool:
    return to not in world.chart.hexes or world.chart.hexes[to].is_half_mapped


def is_a_rivals_secret(world: World, to: int) -> bool:
    """Whether only a rival's notes have this hex, so that the player must explore it afresh."""
    land = world.chart.hexes.get(to)
    if len(world.state.players) == 1 or land is None:
        return False
    survey = next((find for find in land.finds if find.kind in ("land", "lake")), None)
    return survey is not None and survey.id not in world.chart.published and survey not in world.player.notes


def cost_of(world: World, to: int, means: Means) -> int:
    rules = world.tables.movement
    if is_unknown(world, to) or is_a_rivals_secret(world, to):
        return rules.unknown
    return 1 + rules.cataract if means == "canoe" and world.chart.hexes[to].has("cataract") else 1


def needed_to_find(world: World, to: int, pace: Pace) -> int:
    player, rules, flows = world.player, world.tables.lost, world.chart.flows
    if flows.get(player.at) == to:
        return 0
    number = rules.upstream if flows.get(to) == player.at else rules.country[world.here.terrain]
    helps = (rules.guide if player.count("guide") else 0) + rules.pace[pace] + rules.again * player.lost
    return number + 1 - helps - bool(companions.helper(world, "way"))


def judge(world: World, to: int, march: MonthInProgress) -> HexMove:
    """Raises `BadInput` with the reason if the move cannot be made."""
    at, there = world.player.at, world.chart.hexes.get(to)
    if to not in around(at):
        raise BadInput("That hex is not next to the party.")
    if reason := barrier(world, at, to, march.means) or hopeless(world, march.means):
        raise BadInput(reason)
    if there and there.is_half_mapped and march.means != "canoe" and side(to, at) in there.shores:
        raise BadInput("This shore is mapped. Map the opposite one, or come by canoe.")
    begun, unknown = to == march.marked, is_unknown(world, to) or is_a_rivals_secret(world, to)
    cost = 1 if begun else cost_of(world, to, march.means)
    partial = unknown and cost > march.left
    exploring = unknown and not begun and not partial
    waiting = water.rate(world, march.points) * march.left * (partial and not world.has_water(at))
    deserts = (there.terrain == "desert",) * 2 if there else (False, True)
    least, most = (
        (waiting + water.per_head(world, march.points, at, to, desert, exploring)) * water.drinkers(world)
        for desert in deserts
    )
    needs = needed_to_find(world, to, march.pace) if exploring or partial else 0
    return HexMove(min(cost, march.left), partial, exploring, needs, (least, most))
