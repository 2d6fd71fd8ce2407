"""Where rivers run. They join and never loop, and a named river always covers its basin.

Each hex flows into at most one other. A named river that is still short of its basin reserves a "room": a
course through blank hexes that would complete it. A card's result stands if new rooms can be found
afterwards. Otherwise the river takes the course that it reserved.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from skirmish.expedition.geography import KnownRiver
from skirmish.expedition.hexes import around, side, sides_apart
from skirmish.expedition.schema.decks import TerrainCard
from skirmish.expedition.world import World
from skirmish.files.errors import BadInput

Flows = dict[int, int]
Rooms = dict[str, Flows]


class Course(NamedTuple):
    flows: Flows
    rooms: Rooms


def last_hex(flows: Flows, hex: int) -> int:
    while hex in flows:
        hex = flows[hex]
    return hex


def inflows(flows: Flows, hex: int) -> list[int]:
    return [near for near in around(hex) if flows.get(near) == hex]


def upstream_of(flows: Flows, hex: int) -> list[int]:
    """The hex itself and every hex upstream of it, nearest first."""
    found = [hex]
    for lower in found:
        found += inflows(flows, lower)
    return found


def shortfall(flows: Flows, river: KnownRiver) -> int:
    return river.hexes - len(upstream_of(flows, river.mouth))


def river_at(world: World, hex: int) -> KnownRiver | None:
    flows = world.chart.flows
    while hex in flows and flows[hex] in flows:
        hex = flows[hex]
    return next((river for river in world.geography.rivers if river.mouth == hex), None)


def first_rooms(world: World) -> Rooms:
    rooms: Rooms = {}
    draft = _RiverPlanner(world, -1, False)
    for river in world.geography.rivers:
        room = draft.room(world.chart.flows, river, rooms)
        if room is None:
            raise BadInput(f"map, rivers ({river.name}): there are too few blank hexes for its basin.")
        rooms[river.name] = room
    return rooms


def course_through(world: World, hex: int, terrain: str, card: TerrainCard) -> Course:
    """The rivers as they would be once a blank hex is mapped. It changes nothing."""
    draft = _RiverPlanner(world, hex, terrain == "lake" or "swamp" in terrain)
    flows, rooms = world.chart.flows, world.chart.rooms
    while True:
        for tried in draft.courses(flows, card, springs=terrain != "desert"):
            if (kept := draft.rooms_after(flows, tried, rooms)) is not None:
                return Course(tried, kept)
        squeezed = [name for name, room in rooms.items() if hex in room or hex in room.values()]
        assert squeezed, "leaving the rivers as they are can fail only if a river has no room"
        flows = flows | {upper: lower for name in squeezed for upper, lower in rooms[name].items()}
        rooms = rooms | {name: {} for name in squeezed}


def furthest_first(entry: int | None, numbers: list[int]) -> list[int]:
    """[V] Sorts hexsides by distance from the river's entry, furthest first. Ties keep their order."""
    return sorted(numbers, key=lambda number: -sides_apart(entry, number)) if entry else numbers


class _RiverPlanner:
    """The chart, with one more hex mapped."""

    def __init__(self, world: World, hex: int, wet: bool) -> None:
        self._world, self._hex, self._wet = world, hex, wet

    def _is_blank(self, hex: int) -> bool:
        return hex != self._hex and self._world.is_blank(hex)

    def _is_wet(self, hex: int) -> bool:
        known = self._world.chart.hexes.get(hex)
        return self._wet if hex == self._hex else bool(known and known.is_wet)

    def courses(self, flows: Flows, card: TerrainCard, springs: bool) -> Iterator[Flows]:
        """Candidate river layouts, in the order that the rules prefer. One of them is `flows` unchanged."""
        hex = self._hex
        waters = [near for near in around(hex) if self._is_wet(near)]
        if self._wet:
            pooled = flows
            for near in waters:
                pooled = self._drained(pooled, hex, near) or self._drained(pooled, near, hex) or pooled
            yield pooled
        elif hex in flows or inflows(flows, hex):
            yield from self._onward(flows, card)
        elif hex in self._world.chart.exits or (springs and card.river_b == "spring" and waters):
            lake = self._world.chart.exits.get(hex, 0) or waters[0]
            yield from self._onward(self._drained(flows, lake, hex) or flows | {hex: lake}, card)
        elif springs and card.river_b == "spring":
            yield from self._down(flows, None, card)
        yield flows

    def _drained(self, flows: Flows, start: int, into: int) -> Flows | None:
        """Gives an outlet to a lake or swamp that has none."""
        path = [start]
        while path[-1] in flows:
            path.append(flows[path[-1]])
        if not all(map(self._is_wet, path)) or last_hex(flows, into) == path[-1]:
            return None
        return flows | dict(zip(path, [into, *path], strict=False))

    def _onward(self, flows: Flows, card: TerrainCard) -> Iterator[Flows]:
        hex, coming = self._hex, inflows(flows, self._hex)
        if hex not in flows:
            yield from self._down(flows, side(hex, coming[0]), card)
        elif not coming:
            yield from self._up(flows, side(hex, flows[hex]), card)
        yield flows

    def _ways(self, entry: int | None, numbers: list[int], possible: Callable[[int], bool]) -> list[int]:
        neighbours = (around(self._hex)[number - 1] for number in furthest_first(entry, numbers))
        return list(filter(possible, neighbours))

    def _up(self, flows: Flows, entry: int, card: TerrainCard) -> Iterator[Flows]:
        def possible(near: int) -> bool:
            return self._is_blank(near) and near not in flows and last_hex(flows, self._hex) != near

        ways = self._ways(entry, card.river_a, possible)
        if card.fork and ways:
            yield flows | dict.fromkeys(ways, self._hex)
        yield from (flows | {near: self._hex} for near in ways)
        yield flows  # it ends, if its basin allows
        yield from (flows | {near: self._hex} for near in self._ways(entry, [1, 2, 3, 4, 5, 6], possible))

    def _down(self, flows: Flows, entry: int | None, card: TerrainCard) -> Iterator[Flows]:
        def towards(numbers: list[int]) -> Iterator[Flows]:
            for near in self._ways(entry, numbers, lambda near: last_hex(flows, near) != self._hex):
                if self._is_blank(near) or self._is_wet(near) or near in flows or inflows(flows, near):
                    yield flows | {self._hex: near}
                elif sea := [hex for hex in around(near) if hex not in self._world.geography.land]:
                    yield flows | {self._hex: near, near: sea[0]}

        yield from towards(card.river_a)
        yield flows  # it ends, unless that would cut a named river off from its basin
        yield from towards([1, 2, 3, 4, 5, 6])

    def rooms_after(self, before: Flows, flows: Flows, rooms: Rooms) -> Rooms | None:
        used = {self._hex, *(hex for pair in flows.items() - before.items() for hex in pair)}
        kept = dict(rooms)
        for river in self._world.geography.rivers:
            old = rooms[river.name]
            if used & old.keys() or self._hex in old.values():
                if (room := self.room(flows, river, kept)) is None:
                    return None
                kept[river.name] = room
        return kept

    def room(self, flows: Flows, river: KnownRiver, rooms: Rooms) -> Flows | None:
        hexes = upstream_of(flows, river.mouth)
        needed, room = river.hexes - len(hexes), Flows()
        reserved = (hex for name, other in rooms.items() if name != river.name for hex in other)
        taken = {*flows, *flows.values(), *reserved}
        frontier = [hex for hex in hexes if self._is_blank(hex) or self._is_wet(hex)]
        for lower in frontier:
            for near in around(lower):
                if len(room) < needed and self._is_blank(near) and near not in taken and near not in room:
                    room[near] = lower
                    frontier.append(near)
        return room if len(room) >= needed else None
