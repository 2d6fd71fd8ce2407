"""Fills in what older saved expeditions lack. A missing field takes its default, and needs nothing here."""

from skirmish.expedition import company
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import ROLES, sick
from skirmish.expedition.rules import neighbours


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
