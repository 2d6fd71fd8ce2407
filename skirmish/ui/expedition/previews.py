"""What a hex holds, and what it would take to go there, in words for the card under the pointer."""

import math
from typing import NamedTuple

from skirmish.draw.colours import BLOOD, FADED, INK, Colour
from skirmish.expedition import company, routes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import amount_of, in_a_row, listed, name_of
from skirmish.expedition.hexes import around
from skirmish.expedition.rules import baggage, leaving, neighbours, rivers, travel, water
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.rules.mapping import COUNTRY
from skirmish.expedition.state import Means, Pace
from skirmish.files.errors import BadInput

Line = tuple[str, Colour]
_PLAIN_FINDS = ("land", "river", "shore", "people", "friends", "lake")  # the card says these in other ways
_FURTHEST_GUESS = 24  # movement points


class Preview(NamedTuple):
    title: str
    lines: list[Line]
    path: list[int]  # empty if the party cannot go there
    refusal: str = ""


def preview(game: Campaign, hex: int, pace: Pace, means: Means) -> Preview:
    title, facts = _title(game, hex), _facts(game, hex)
    if game.player.where != "africa" or game.question or hex == game.player.at:
        return Preview(title, facts, [])
    path = [hex] if hex in around(game.player.at) else _way_to(game, hex, means)
    try:
        if not path:
            raise BadInput(f"No way is known that leads there {travel.HOW[means]}.")
        move = game.preview(path[0], pace, means)
    except BadInput as reason:
        return Preview(title, [*facts, (str(reason), BLOOD)], [], str(reason))
    costs = _step(game, move, pace, means) if len(path) == 1 else _journey(game, path, pace, means)
    return Preview(title, facts + costs + _overload(game, pace, means), path)


def _way_to(game: Campaign, hex: int, means: Means) -> list[int] | None:
    """A route over mapped country, unless the hex is blank and crossing blank hexes is much shorter."""
    known = routes.route(game, means, hex.__eq__)
    blind = game.is_blank(hex) and routes.route(game, means, hex.__eq__, _FURTHEST_GUESS, blindly=True)
    return blind if blind and (not known or len(known) > len(blind) + 1) else known


def _title(game: Campaign, hex: int) -> str:
    if hex in game.geography.ports:
        return game.geography.ports[hex].name
    return COUNTRY[game.chart.hexes[hex].terrain].capitalize() if hex in game.chart.hexes else "Unexplored"


def port_note(game: Campaign, hex: int) -> str:
    river, sells = rivers.river_at(game, hex), [name_of(item) for item in game.geography.ports[hex].sells]
    place = f"On the {river.name}" if river else f"In {COUNTRY[game.chart.hexes[hex].terrain]}"
    hands = company.old_hands(game, hex) if game.player.where == "europe" else []
    waiting = f" Old hands: {company.by_name(hands)}." * bool(hands)
    return f"{place}. Has {in_a_row(sells)}.{waiting}" if sells else f"{place}.{waiting}"


def _facts(game: Campaign, hex: int) -> list[Line]:
    chart, words = game.chart, []
    land, river = chart.hexes.get(hex), rivers.river_at(game, hex)
    if hex in game.geography.ports:
        words.append(port_note(game, hex))
    elif any(game.river_between(hex, near) for near in around(hex) if land or near in chart.hexes):
        words.append(f"The {river.name} runs here." if river and land else "A river runs here.")
    if hex in chart.exits:
        words.append("The river should go on here, out of the lake or swamp.")
    if land:
        if land.is_half_mapped:
            words.append("Half mapped: it scores once opposite shores are.")
        notable = (find for find in land.finds if find.kind not in _PLAIN_FINDS or find.id in chart.names)
        words += [f"{game.title_of(find)}." for find in notable]
        if travel.is_a_rivals_secret(game, hex):
            words.append("A rival's, and not yet published: you must explore it for yourself.")
        elif any(find.id not in chart.published for find in land.finds):
            words.append("Not yet published.")
    if left := leaving.waiting_at(game, hex):
        words.append(f"You left {company.by_name(left)} here.")
    return [(text, FADED) for text in (" ".join(words), of_a_people(game, hex)) if text]


def of_a_people(game: Campaign, hex: int) -> str:
    """What the player knows of the people in a hex, or ""."""
    people, me = neighbours.all_peoples(game).get(hex), game.state.turn
    if people is None or not (neighbours.is_known(game, people) or hex not in game.chart.unmet):
        return ""
    standings = {"friends": people.friends, "beaten": people.beaten_by, "hostile": people.enemies}
    standing = next((word for word, players in standings.items() if me in players), "strangers")
    who = f"{people.name}, {people.sort} under {people.ruler}" if people.sort else people.name
    told = f"{who}: {standing}, with {amount_of(people.warriors, 'warrior')}."
    told += f" {neighbours.described(game, hex)}" if neighbours.is_known(game, people) else ""
    held = company.held_at(game.player, hex)
    return f"{told} They hold {company.named(held)}." if held else told


def _step(game: Campaign, move: travel.HexMove, pace: Pace, means: Means) -> list[Line]:
    march, carried = travel.march_for(game, pace, means), water.carried(game, means)
    cost = f"Costs {move.cost} of {amount_of(march.left, 'movement point')}."
    lines = [(f"{cost} You begin now, and get there next month." if move.partial else cost, INK)]
    if move.exploring or move.partial:
        chance = float(move.lost_chance)
        words = f"Chance to be lost: {chance:.0%}." if chance else "You cannot be lost."
        lines.append((words, BLOOD if chance >= 0.5 else INK))
    least, most = move.water
    if most:
        need = water.amount(least) if least else "none"
        if least != most:
            need += f", or {water.amount(most)} if it is desert"
        words = f"Water: {need}. You can take {water.amount(carried)}."
        lines.append((words, BLOOD if least > carried else INK))
    return lines


def _overload(game: Campaign, pace: Pace, means: Means) -> list[Line]:
    ways = baggage.ways_to_lighten(game, travel.march_for(game, pace, means))
    if ways and list(ways) != ["stores"]:
        return [("Too much to carry: you will be asked about the sick.", BLOOD)]
    lines = [(f"Too much to carry: leaves {listed(way.goods)}.", BLOOD) for way in ways.values() if way.goods]
    shouldered = ways["stores"].shouldered if ways else load_of(game, means).bearer_work
    return lines + [("You must carry a load, and the askaris may desert.", BLOOD)] * bool(
        shouldered and game.player.count("askari")
    )


def months_for(game: Campaign, path: list[int], pace: Pace, means: Means) -> int:
    points = sum(travel.cost_of(game, hex, means) for hex in path)
    return math.ceil(points / travel.allowance(game, pace, means))


def _journey(game: Campaign, path: list[int], pace: Pace, means: Means) -> list[Line]:
    dry = sum(hex in game.chart.hexes and not game.has_water(hex) for hex in path)
    months = amount_of(months_for(game, path, pace, means), "month")
    lines = [(f"{len(path)} hexes: about {months}. You stop if anything happens.", INK)]
    peoples = (game.chart.hexes[hex].people for hex in path[:-1] if hex in game.chart.hexes)
    if met := [people.name for people in peoples if people and people.must_be_met_by(game.state.turn)]:
        lines.append((f"The way goes through {in_a_row(met)}, where you have no friends.", BLOOD))
    if dry:
        lines.append((f"{dry} of them {'has' if dry == 1 else 'have'} no water.", BLOOD))
    return lines
