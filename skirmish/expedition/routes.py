"""Ways over the mapped country."""

import heapq
from collections.abc import Callable

from skirmish.expedition.hexes import around, side
from skirmish.expedition.rules import travel
from skirmish.expedition.state import Means
from skirmish.expedition.world import World

_DRY, _STRANGERS = 2.0, 5.0  # the movement points that are worth spending to go round these


def route(
    world: World, means: Means, is_goal: Callable[[int], bool], furthest: float = 400
) -> list[int] | None:
    """The hexes to the nearest goal, without the party's own. Only the last may be unknown."""
    start, hexes = world.player.at, world.chart.hexes
    came: dict[int, int] = {}
    queue = [(0.0, start, start)]
    while queue:
        spent, hex, before = heapq.heappop(queue)
        if hex in came:
            continue
        came[hex] = before
        if is_goal(hex):
            path = [hex]
            while path[-1] != start:
                path.append(came[path[-1]])
            return path[-2::-1]
        if spent > furthest or (hex != start and travel.is_unknown(world, hex)):
            continue
        for near in around(hex):
            if near in came or travel.barrier(world, hex, near, means):
                continue
            cost: float = travel.cost_of(world, near, means)
            if land := hexes.get(near):
                if land.is_half_mapped and means != "canoe" and side(near, hex) in land.shores:
                    continue
                if land.terrain == "desert" and not world.river_between(hex, near):
                    cost += _DRY
                if land.people and land.people.must_be_met_by(world.state.turn):
                    cost += _STRANGERS
            heapq.heappush(queue, (spent + cost, near, hex))
    return None


def way_home(world: World, means: Means) -> list[int] | None:
    return route(world, means, world.geography.ports.__contains__)
