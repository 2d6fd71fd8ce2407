"""Invariants that must hold at every decision, recomputed from the journal and the chart."""

from collections import Counter
from collections.abc import Iterator

from skirmish.expedition.goods import HOLDINGS, ROLES, SICK, heads
from skirmish.expedition.hexes import around
from skirmish.expedition.world import World


def faults(world: World) -> list[str]:
    return [*_in_the_books(world), *_in_the_company(world), *_in_the_rivers(world)]


def _in_the_books(world: World) -> Iterator[str]:
    books = [Counter[str]() for _ in world.state.players]
    for entry in world.state.journal:
        if entry.changes:
            books[entry.player].update(entry.changes)
    for player, book in zip(world.state.players, books, strict=True):
        name = player.explorer.name
        for item in {*HOLDINGS, *book, *player.have}:
            if item not in HOLDINGS or player.count(item) != book[item] or book[item] < 0:
                yield f"{name} has {player.count(item)} of {item}, and the journal gives {book[item]}."
        leaders = max(heads(player.have, "chief"), heads(player.have, "sergeant"))
        if player.water < 0 or min(player.luck, player.know) < 0 or leaders > 1:
            yield f"{name} has spent what was not there, or has two chiefs or sergeants."


def _in_the_company(world: World) -> Iterator[str]:
    for player in world.state.players:
        named = Counter(person.item for person in player.people.values())
        for item in (*ROLES, *SICK):
            if named[item] != player.count(item):
                yield f"{player.explorer.name} has {player.count(item)} of {item}, and {named[item]} named."


def _in_the_rivers(world: World) -> Iterator[str]:
    chart = world.chart
    flows = chart.flows | {upper: lower for room in chart.rooms.values() for upper, lower in room.items()}
    if len(flows) != len(chart.flows) + sum(map(len, chart.rooms.values())):
        yield "Two rivers lay claim to one hex."
    for room in chart.rooms.values():
        for upper, lower in room.items():
            if not world.is_blank(upper) or not (world.is_blank(lower) or chart.hexes[lower].is_wet):
                yield f"A river is cut off at {upper}."
    drained = Counter[int]()
    for start in flows:
        passed = [start]
        while passed[-1] in flows and len(passed) <= len(flows):
            passed.append(flows[passed[-1]])
        if passed[-1] in flows or passed[1] not in around(start):
            yield f"The river at {start} loops or leaps."
        drained.update(passed)
    for river in world.geography.rivers:
        if drained[river.mouth] < river.hexes:
            yield f"The {river.name} falls short of its basin."
