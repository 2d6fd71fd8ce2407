"""What a click on an enemy brings up: each way of attacking it, with its odds and its cost."""

from functools import partial

import pygame

from skirmish.battle.engine.views import View
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, IVORY, SIDE_COLOURS
from skirmish.play import intents
from skirmish.play.attack_options import AttackOption
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels import odds_card
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Hotspot

_COLUMNS = (166, 28, 40, 48, 38)
_ROWS_WITH_ROOM = 8
_HEADS = {
    " \nAP": "What it costs, with all that is done first.",
    "Any\neffect": "The chance of at least one wound, or of passing the roll.",
    "Mean\nwounds": "On average. An irregular always dives, and others are taken not to.",
    "Struck\nback": "The wounds that you would take on average, if all of the enemy lived to strike back.",
}
_AFTERWARDS = {True: "Then end", False: "Then go on"}


def draw_offer(card: Box, orders: OrderInput, explain: odds_card.Explain) -> None:
    """Drawn on the side panel, so that it hides none of the fight."""
    offer, view = orders.offer, orders.acting
    assert offer and view
    enemy = view.units[offer.enemy]
    name, *heads = card.row(30, gap=2).columns(*_COLUMNS, gap=0)
    name.label(enemy.name, 18, SIDE_COLOURS[enemy.side], "bold")
    for cell, (head, tip) in zip(heads, _HEADS.items(), strict=True):
        cell.tip(tip)
        for words, line in zip(head.splitlines(), cell.rows(2, gap=0), strict=True):
            line.label(words, 13, FADED, "italic", align="center")
    for number, way in enumerate(offer.ways):
        tall = len(card.ui.lines(way.title, name.width - card.ui.px(16), 15, "bold")) > 1
        height = 34 if tall else 24 if len(offer.ways) <= _ROWS_WITH_ROOM else 20
        _row(card.row(height, gap=1), view, way, number, orders)
    card.skip(5)
    way = offer.shown
    go = Button("Do it", partial(orders.take, way), "return", chosen=True)
    card.row(28, gap=4).buttons(go, Button("Cancel", orders.cancel))
    if not enemy.hidden:
        row, change = card.row(24, gap=4), partial(orders.habits.change, "end_after_attack")
        row.take_left(110).label(f"Leaves {odds_card.format_ap(way.ap_left)} AP", 15)
        card.ui.choice(row, _AFTERWARDS, orders.habits.end_after_attack, change)
    if way.plan.strike is None:
        card.paragraph(way.action.tip(view), 15, style="italic")
    odds_card.write_odds(view, intents.for_attack(view, way), card, explain)


def _row(row: Box, view: View, way: AttackOption, number: int, orders: OrderInput) -> None:
    ui, offer = row.ui, orders.offer
    assert offer
    if row.collidepoint(ui.pointer):
        offer.shown = way
    chosen = way is offer.shown
    pygame.draw.rect(ui.surface, (92, 52, 30) if chosen else (244, 233, 204), row, border_radius=ui.px(3))
    ui.spots.append(spot := Hotspot(row, way.title, partial(orders.take, way)))
    name, *cells = row.columns(*_COLUMNS, gap=0)
    key, ink = name.take_left(16), IVORY if chosen else INK
    if number < 9:
        ui.keys[str(number + 1)] = spot
        key.label(str(number + 1), 13, GOLD if chosen else BLOOD, "bold", align="center")
    lines = ui.lines(way.title, name.width, 15, "bold")[:2]
    for line, cell in zip(lines, name.rows(len(lines), gap=0), strict=True):
        cell.label(line, 15, ink, "bold")
    outlook, strikes = way.outlook, way.plan.strike is not None
    wounds = outlook.wounds if outlook else None
    odds = 1 - float(wounds[0]) if wounds is not None else outlook.success if outlook else None
    facts = (
        odds_card.format_ap(view.turn.ap - way.ap_left),
        "–" if odds is None else odds_card.percent(odds),
        f"{way.harm:.2f}" if strikes else "–",
        f"{way.reply:.2f}" if way.reply else "–",
    )
    for cell, fact in zip(cells, facts, strict=True):
        cell.label(fact, 15, ink, align="center")
