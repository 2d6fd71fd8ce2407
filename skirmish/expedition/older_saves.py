"""Fills in what older saved expeditions lack. A missing field takes its default, and needs nothing here."""

from dataclasses import replace
from typing import Any

from skirmish.expedition import company
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import ROLES, sick
from skirmish.expedition.rules import neighbours
from skirmish.expedition.tables import standard_tables


def give_names(game: Campaign) -> None:
    """Versions 1 and 2 kept head counts alone, and knew a people only by its name and strength."""
    state = game.state
    for player in (*state.players, *([state.pause.before] if state.pause else [])):
        for role in ROLES:
            company.recruit(game, player, role, "fit", player.count(role))
            company.recruit(game, player, role, "sick", player.count(sick(role)))
        own = (entry for entry in state.journal if state.players[entry.player].careers == player.careers)
        player.sailed = max((entry.month for entry in own if entry.text.startswith("Landed at")), default=0)
    for hex, land in state.chart.hexes.items():
        if land.people and not (state.pause and game.player.trail[-1:] == [hex]):  # odds already shown
            neighbours.pick_character(game, land.people, hex)


def with_their_own_rules(tables: dict[str, Any]) -> dict[str, Any]:
    """Before version 4 a wound healed as a sickness does, all ransoms were alike, and no card was `damp`."""
    recovery = tables.get("recovery", {}) | {"wounded": 0}
    captivity = tables.get("captivity", {}) | {"for_a_soldier": 0, "for_a_character": 0}
    damp = {card.text for card in standard_tables().decks.disasters if card.damp}
    cards = [card | {"damp": card["text"] in damp} for card in tables["decks"]["disasters"]]
    decks = tables["decks"] | {"disasters": cards}
    return tables | {"recovery": recovery, "captivity": captivity, "decks": decks}


def before_companions(game: Campaign) -> None:
    """Version 3 did not say where people were paid off, and asked another question about a load."""
    state = game.state
    for player in (*state.players, *([state.pause.before] if state.pause else [])):
        ends = (way[k] for way in reversed([*player.journeys, player.trail]) if way for k in (-1, 0))
        port = next((hex for hex in ends if hex in game.geography.ports), 0)
        player.people = {id: replace(person, port=port) for id, person in player.people.items()}
    tags = [step.tag for step in state.agenda]
    if "aftermath" in tags and "prisoners" in tags:  # the first now leads to the second by itself
        del state.agenda[tags.index("prisoners")]
    if state.pause and state.pause.question.kind == "load":  # the party waits, as if that had been chosen
        state.pause, state.agenda = None, []
