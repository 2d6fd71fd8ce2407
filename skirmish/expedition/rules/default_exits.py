"""[V] The default exit of a river that can go on only out of a lake or swamp."""

from collections.abc import Iterator

from skirmish.expedition.hexes import around, bearing
from skirmish.expedition.rules.rivers import inflows, shortfall, upstream_of
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Faces, Reading, Umpire
from skirmish.expedition.world import World

_SIDES_OF_A_DIE = 6


def _waters_that_need_one(world: World) -> Iterator[list[int]]:
    flows, hexes = world.chart.flows, world.chart.hexes
    wet = {hex for hex in {*flows, *flows.values()} if hex in hexes and hexes[hex].is_wet}
    for river in world.geography.rivers:  # to fulfil its basin
        course = upstream_of(flows, river.mouth)
        if not any(map(world.is_blank, course)) and shortfall(flows, river) > 0:
            yield [hex for hex in course if hex in wet]
    for hex in sorted(wet - flows.keys()):  # to meet a mouth
        waters = [hex]
        for lower in waters:
            waters += [upper for upper in inflows(flows, lower) if upper in wet]
        if any(map(world.has_river, waters)):
            yield waters


def ways_out(world: World, waters: list[int]) -> dict[int, int]:
    flows = world.chart.flows
    blank = {near: hex for hex in waters for near in around(hex) if world.is_blank(near)}
    return {near: hex for near, hex in blank.items() if near not in flows and not inflows(flows, near)}


class ReviewExits(CampaignStep, tag="review_exits"):
    mapped: int | None = None

    def run(self, umpire: Umpire) -> None:
        """Erases default exits that are no longer valid, and rolls for any that is now needed."""
        exits: dict[int, int] = {}
        for waters in _waters_that_need_one(umpire):
            ways = {near: hex for near, hex in ways_out(umpire, waters).items() if near not in exits}
            old = {near: hex for near, hex in umpire.chart.exits.items() if near in ways and hex in waters}
            if old and self.mapped not in waters:
                exits |= old
            elif 0 < len(ways) <= _SIDES_OF_A_DIE:
                near = _roll_for(umpire, ways)
                exits[near] = ways[near]
                lake = "lake" if umpire.chart.hexes[ways[near]].terrain == "lake" else "swamp"
                side = f"the {bearing(ways[near], near)} side of the {lake}"
                text = f"The main stream must go on from {side}. It is dotted on the chart."
                umpire.tell(text, "detail" if self.mapped is None else "plain")
        umpire.chart.exits = exits


def _roll_for(umpire: Umpire, ways: dict[int, int]) -> int:
    def read(faces: Faces) -> Reading[int | None]:
        if faces[0] > len(ways):
            return Reading(None, "too high, and rolled again.")
        near = list(ways)[faces[0] - 1]
        return Reading(near, f"to the {bearing(ways[near], near)}.")

    near = next(iter(ways)) if len(ways) == 1 else None
    while near is None:
        near = umpire.roll(f"The river's way on, one of {len(ways)}", 1, read)
    return near
