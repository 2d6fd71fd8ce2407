"""What a click on an enemy brings up: each way of attacking it, with its odds and its cost."""

from functools import partial

import pygame

from skirmish.battle.engine.action import Aimed
from skirmish.battle.engine.views import View
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, IVORY, SIDE_COLOURS
from skirmish.play import intents
from skirmish.play.attack_options import AttackOption
from skirmish.play.toll_words import percent
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels import odds_card
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Hotspot

_COLUMNS = (118, 33, 38, 36, 41, 34)  # a title can wrap, but a cost such as 10.5 must fit
_ROWS_WITH_ROOM = 8
_HEADS = {
    " \nAP": "What it costs, with all that is done first.",
    "Mean\nharm": "The wounds dealt, on average. An irregular always dives, and others are taken not to.",
    "They\nbreak": "The chance that they break, flee or fall. Luck and bodyguards are left out.",
    "Struck\nback": "The wounds that you take on average, from those who are left to strike back.",
    "You\nbreak": "The chance that your unit breaks or falls when they strike back.",
}
_SPOTTING_HEADS = dict([next(iter(_HEADS.items())), ("To\nspot", "The chance of spotting it.")])
_AFTERWARDS = {True: "Then end", False: "Then go on"}


def draw_offer(card: Box, orders: OrderInput, explain: odds_card.Explain) -> None:
    """Draws the ways to attack on the side panel, so that they hide none of the fight."""
    offer, view = orders.offer, orders.acting
    assert offer and view
    enemy = view.units[offer.enemy]
    name, *heads = card.row(30, gap=2).columns(*_COLUMNS, gap=0)
    name.label(enemy.name, 18, SIDE_COLOURS[enemy.side], "bold")
    for cell, (head, tip) in zip(heads, (_SPOTTING_HEADS if enemy.hidden else _HEADS).items(), strict=False):
        cell.tip(tip)
        for words, line in zip(head.splitlines(), cell.rows(2, gap=0), strict=True):
            line.label(words, 13, FADED, "italic", align="center")
    for number, way in enumerate(offer.ways):
        lines = len(card.ui.lines(way.title, name.width - card.ui.px(14), 14, "bold"))
        height = 16 * lines if lines > 1 else 24 if len(offer.ways) <= _ROWS_WITH_ROOM else 20
        _row(card.row(height, gap=1), view, way, number, orders)
    card.skip(5)
    way = offer.shown
    go = Button("Do it", partial(orders.take, way), "return", chosen=True)
    if way.loses:
        card.paragraph("A losing trade, so it is not marked.", 15, BLOOD, "bold")
        card.ui.key("return", orders.take_marked)
        go = Button("Do it anyway", go.click)
    card.row(28, gap=4).buttons(go, Button("Cancel", orders.cancel))
    if not enemy.hidden:
        row, change = card.row(24, gap=4), partial(orders.habits.change, "end_after_attack")
        row.take_left(110).label(f"Leaves {odds_card.format_ap_left(way.ap_left)} AP", 15)
        card.ui.choice(row, _AFTERWARDS, orders.habits.end_after_attack, change)
    if way.plan.strike is None:
        card.paragraph(way.action.tip(view), 15, style="italic")
    odds_card.write_odds(view, intents.for_attack(view, way), card, explain)


def _row(row: Box, view: View, way: AttackOption, number: int, orders: OrderInput) -> None:
    ui, offer = row.ui, orders.offer
    assert offer
    if row.collidepoint(ui.pointer):
        offer.shown = way
    chosen = way is offer.shown and not way.loses
    pygame.draw.rect(ui.surface, (92, 52, 30) if chosen else (244, 233, 204), row, border_radius=ui.px(3))
    if way is offer.shown and way.loses:
        pygame.draw.rect(ui.surface, FADED, row, 1, border_radius=ui.px(3))
    ui.spots.append(spot := Hotspot(row, way.title, partial(orders.take, way)))
    name, *cells = row.columns(*_COLUMNS, gap=0)
    key, ink = name.take_left(14), IVORY if chosen else INK
    if number < 9:
        ui.keys[str(number + 1)] = spot
        key.label(str(number + 1), 13, GOLD if chosen else BLOOD, "bold", align="center")
    lines = ui.lines(way.title, name.width, 14, "bold")
    for line, cell in zip(lines, name.rows(len(lines), gap=0), strict=True):
        cell.label(line, 14, ink, "bold")
    facts = [odds_card.format_ap(view.turn.ap - way.ap_left)]
    for toll in way.tolls:
        facts += [
            f"{toll.wounds:.2f}" if toll.wounds else "–",
            percent(toll.breaks) if toll.branches else "–",
        ]
    if way.outlook and not way.tolls and isinstance(way.action, Aimed):
        facts.append(percent(way.outlook.success))
    for cell, fact in zip(cells, facts, strict=False):
        cell.label(fact, 15, BLOOD if way.loses else ink, align="center")
