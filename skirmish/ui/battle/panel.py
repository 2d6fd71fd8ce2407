"""The journal page beside the table: the unit's card, its actions and the log."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.deploy import Ready
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.forecast import chance
from skirmish.battle.judge import refusal
from skirmish.battle.narration import Line
from skirmish.battle.position import Position
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.draw.colours import FADED, GOLD, SIDE_COLOURS
from skirmish.ui.battle import intents, unit_card
from skirmish.ui.battle.log_page import LogPage
from skirmish.ui.battle.march_card import MarchCard
from skirmish.ui.battle.odds_card import percent
from skirmish.ui.battle.orders import Orders
from skirmish.ui.kit.layout import Box, Button
from skirmish.wording import counted, format_number

WIDTH = 344
_ROWS = 7  # of buttons


class Panel:
    def __init__(self) -> None:
        self._log, self._march = LogPage(), MarchCard()

    def draw(
        self,
        page: Box,
        position: Position,
        shown: Unit | None,
        orders: Orders,
        live: bool,
        log: Sequence[Line],
    ) -> None:
        """`live` is whether the player may give orders just now."""
        page.ui.sheet(page, floats=False)
        room = page.inset(12, 9)
        if live and orders.marching:
            self._march.draw(room, orders)
            return
        card = room.take_top(unit_card.HEIGHT)
        if shown:
            unit_card.draw_card(card, position, shown, orders)
        else:
            side = position.terms.sides[orders.side]
            card.text(side.name, 21, SIDE_COLOURS[orders.side], "bold", gap=2)
            words = side.briefing or position.terms.about or "Point at any unit to read its card."
            card.paragraph(words, style="italic")
        room.rule(0)
        box = room.take_top(266).inset(0, 6)
        if live and orders.acting:
            _commands(box, orders.acting, orders)
        elif live and orders.asked == "activate" and orders.unit:
            _rally(box, orders, orders.unit)
        else:
            _roll_call(box, position, orders, live)
        room.rule(0)
        room.skip(3)
        self._log.draw(room, log)


def _commands(box: Box, view: View, orders: Orders) -> None:
    _action_points(box.row(22, gap=4), view.acting, view.turn.ap)
    box.take_bottom(30, gap=6).buttons(_finish(view, orders))
    deep = max(_ROWS, len(orders.commands) // 2 + 1)  # attacks on the left, and the rest on the right
    *cells, last = (cell for column in box.columns(2, gap=5) for cell in column.rows(deep, gap=4))
    for cell, each in zip(cells, orders.commands, strict=False):
        click, chosen = partial(orders.choose, each), each == orders.command
        button = Button(
            each.name, click, each.key, note=each.ap, barred=each.barred, tip=each.tip, chosen=chosen
        )
        cell.buttons(button, size=15)
    alone = "" if len(view.acting.places) > 1 else "That is for groups."
    tip, arranging = "Plan the move figure by figure, then make it.", orders.draft is not None
    box.ui.button(
        last, "Arrange figures", orders.arrange, "a", barred=alone, tip=tip, chosen=arranging, size=15
    )


def _action_points(row: Box, unit: Unit, ap: float) -> None:
    row.take_left(128, gap=6).label(unit.name, 16, SIDE_COLOURS[unit.side], "bold")
    row.take_right(62).label(f"{format_number(round(ap, 1))} AP", 18, style="bold", align="right")
    full = max(unit.profile.ap, unit.full_ap, math.ceil(ap))  # orders and auras may have added some
    count = min(30, int(full))
    for number, cell in enumerate(row.sized(height=12).columns(count, gap=2)):
        share = min(1.0, max(0.0, ap * count / full - number))
        pygame.draw.rect(row.ui.surface, GOLD, (cell.topleft, (round(cell.width * share), cell.height)))
        pygame.draw.rect(row.ui.surface, FADED, cell, 1)


def _finish(view: View, orders: Orders) -> Button:
    if orders.draft is not None:
        move = intents.figure_by_figure(view, orders.draft)
        return Button(
            "Make this move", partial(orders.follow, move), "return", barred=move.barred, chosen=True
        )
    end, tip = partial(orders.give, EndActivation()), "The unit is done for this round. Unspent AP are lost."
    if orders.asked != "act":
        return Button("Stand fast", end, "return", tip=tip)
    spent = all(command.barred for command in orders.commands) or view.turn.attacked
    return Button("End activation", end, "return", chosen=spent, tip=tip)


def _rally(box: Box, orders: Orders, unit: Unit) -> None:
    test = courage_test(orders.view, unit)
    words = (
        f"This unit is broken. It needs {counted(test.needs, 'goal')} on "
        f"{counted(test.pool.dice, 'die', 'dice')} ({test.pool}) to rally: "
        f"{percent(chance(orders.view, test))}. If it fails, it runs for the edge of the table."
    )
    nerve = nerve_of(orders.view.supposing(unit.but(routed=True)), unit.side)
    if nerve and nerve.is_gone:
        words += " Your side will then have lost enough to give way."
    box.paragraph(words, gap=12)
    box.row(32).buttons(
        Button("Try to rally", partial(orders.give, Activate(unit.id)), "return", chosen=True)
    )


def _roll_call(box: Box, position: Position, orders: Orders, live: bool) -> None:
    """The side's units, as buttons while one is to be chosen."""
    units = [
        u for u in position.units.values() if u.side == orders.side and (u.on_table or u.status == "waiting")
    ]
    choices = orders.choices if live else ()
    if len(units) > 2 * _ROWS:
        units.sort(key=lambda unit: unit.id not in choices)
    title = "Your units" if len(units) <= 2 * _ROWS else f"{2 * _ROWS} of your {len(units)} units"
    box.row(22, gap=4).label(title, 16, FADED, "italic")
    foot, across = box.take_bottom(30), 1 if len(units) <= _ROWS else 2
    for unit, cell in zip(units[: 2 * _ROWS], box.grid(across, 24, gap=4), strict=False):
        count = "" if unit.roster.decoy else f"Vit {unit.vit}" if unit.is_character else f"×{unit.size}"
        state = _state(unit)
        note = (" · ".join(filter(None, (state, count))) if across == 1 else state or count) or " "
        barred = "" if unit.id in choices else refusal(orders.view, Activate(unit.id)) or "Wait a moment."
        select, chosen = partial(orders.select, unit.id), unit.id == orders.selected
        box.ui.button(cell, unit.name, select, note=note, barred=barred, chosen=chosen, size=15)
    if live and orders.asked == "deploy":
        foot.buttons(
            Button(
                "Automatic", orders.deploy_automatically, tip="Let the computer set your units down afresh."
            ),
            Button("Ready", partial(orders.give, Ready()), "return", chosen=True, tip="Finish deploying."),
        )


def _state(unit: Unit) -> str:
    if unit.status == "waiting":
        return "not placed"
    return "broken" if unit.broken else "done" if unit.done else "ordered" if unit.orders else ""
