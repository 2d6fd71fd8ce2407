"""Ways over the mapped country."""

import heapq
from collections.abc import Callable

from skirmish.expedition.hexes import around, side
from skirmish.expedition.rules import travel
from skirmish.expedition.rules.rivers import inflows, upstream_of
from skirmish.expedition.state import Means
from skirmish.expedition.world import World

_DRY, _STRANGERS = 2.0, 5.0  # the movement points that are worth spending to go round these


def route(
    world: World, means: Means, is_goal: Callable[[int], bool], furthest: float = 400, blindly: bool = False
) -> list[int] | None:
    """The route to the nearest goal, without the start. Only its last hex may be blank, unless `blindly`."""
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
        may_pass = hex == start or not travel.is_unknown(world, hex) or (blindly and world.is_blank(hex))
        if spent > furthest or not may_pass:
            continue
        for near in around(hex):
            if near in came or _is_barred(world, hex, near, means):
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


def _is_barred(world: World, hex: int, near: int, means: Means) -> bool:
    if world.is_blank(hex):  # a canoe cannot be steered for water that is not known to be there
        return means == "canoe" or not world.is_blank(near)
    return bool(travel.barrier(world, hex, near, means))


def up_the_river(world: World, means: Means) -> int | None:
    """The next hex by which the party's river leads to the blank, if the party may enter it."""
    at, flows = world.player.at, world.chart.flows
    leads = (
        near for near in around(at) if world.river_between(at, near) or world.chart.exits.get(near) == at
    )
    onward = list(filter(world.is_blank, leads))
    above = (near for near in inflows(flows, at) if near not in world.player.trail[-2:])
    onward += [near for near in above if any(map(world.is_blank, upstream_of(flows, near)))]
    return next((near for near in onward if not travel.barrier(world, at, near, means)), None)


def way_home(world: World, means: Means) -> list[int] | None:
    return route(world, means, world.geography.ports.__contains__)
