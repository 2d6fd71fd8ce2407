"""The journal page beside the table: the unit's card, its actions and the log."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.deploy import Ready
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.forecast import chance
from skirmish.battle.judge import refusal
from skirmish.battle.narration import Line
from skirmish.battle.position import Position
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.units import Unit
from skirmish.draw.colours import FADED, GOLD, SIDE_COLOURS
from skirmish.ui.battle import intents, unit_card
from skirmish.ui.battle.log_page import LogPage
from skirmish.ui.battle.odds_card import percent
from skirmish.ui.battle.orders import Orders
from skirmish.ui.kit.widgets import Ui, columns
from skirmish.wording import format_number

WIDTH = 344
_ROW = 28
_ORDERS = 26 + 7 * _ROW + 38


class Panel:
    def __init__(self) -> None:
        self._log = LogPage()

    def draw(
        self,
        ui: Ui,
        page: Rect,
        position: Position,
        shown: Unit | None,
        orders: Orders,
        live: bool,
        log: Sequence[Line],
    ) -> None:
        """`live` is whether the player may give orders just now."""
        ui.sheet(page, floats=False)
        room = page.inflate(-ui.px(24), -ui.px(18))
        card = Rect(room.topleft, (room.width, ui.px(unit_card.HEIGHT)))
        if shown:
            unit_card.draw_card(ui, card, position, shown, orders)
        else:
            side = position.terms.sides[orders.side]
            y = ui.text(
                side.name, card.topleft, 21, SIDE_COLOURS[orders.side], "bold", width=card.width
            ).bottom
            words = side.briefing or position.terms.about or "Point at any unit to read its card."
            ui.paragraph(
                words,
                Rect(card.left, y + ui.px(2), card.width, card.bottom - y - ui.px(4)),
                16,
                style="italic",
            )
        ui.rule(room.left, room.right, card.bottom)
        box = Rect(room.left, card.bottom + ui.px(7), room.width, ui.px(_ORDERS))
        if live and orders.acting:
            _commands(ui, box, orders)
        elif live and orders.asked == "activate" and orders.unit:
            _rally(ui, box, orders, orders.unit)
        else:
            _roll_call(ui, box, position, orders, live)
        ui.rule(room.left, room.right, box.bottom)
        self._log.draw(
            ui, Rect(room.left, box.bottom + ui.px(5), room.width, room.bottom - box.bottom - ui.px(3)), log
        )


def _commands(ui: Ui, box: Rect, orders: Orders) -> None:
    view = orders.acting
    assert view is not None
    unit, ap = view.acting, view.turn.ap
    ui.text(unit.name, (box.left, box.top + ui.px(1)), 16, SIDE_COLOURS[unit.side], "bold", width=ui.px(128))
    ui.text(f"{format_number(round(ap, 1))} AP", box.topright, 18, style="bold", anchor="topright")
    gauge = Rect(box.left + ui.px(134), box.top + ui.px(5), box.width - ui.px(196), ui.px(12))
    for number, cell in enumerate(columns(gauge, min(30, unit.profile.ap), ui.px(2))):
        share = min(1.0, max(0.0, ap * min(30, unit.profile.ap) / unit.profile.ap - number))
        pygame.draw.rect(ui.surface, GOLD, (cell.topleft, (round(cell.width * share), cell.height)))
        pygame.draw.rect(ui.surface, FADED, cell, 1)
    deep = max(7, len(orders.commands) // 2 + 1)  # attacks on the left, and the rest on the right
    step = 7 * _ROW / deep
    rows = [Rect(box.left, box.top + ui.px(26 + k * step), box.width, ui.px(step - 4)) for k in range(deep)]
    *cells, last = (columns(row, 2, ui.px(5))[side] for side in (0, 1) for row in rows)
    for cell, command in zip(cells, orders.commands, strict=False):
        click, chosen = partial(orders.choose, command), command == orders.command
        ui.button(
            cell,
            command.name,
            click,
            command.key,
            note=command.ap,
            barred=command.barred,
            tip=command.tip,
            chosen=chosen,
            size=15,
        )
    alone = "" if len(unit.places) > 1 else "That is for groups."
    tip = "Plan the move figure by figure, then make it."
    ui.button(
        last,
        "Arrange figures",
        orders.arrange,
        "a",
        barred=alone,
        tip=tip,
        chosen=orders.draft is not None,
        size=15,
    )
    foot = Rect(box.left, box.bottom - ui.px(37), box.width, ui.px(30))
    if orders.draft is not None:
        move = intents.figure_by_figure(view, orders.draft)
        ui.button(
            foot, "Make this move", partial(orders.follow, move), "return", barred=move.barred, chosen=True
        )
    else:
        spent = all(command.barred for command in orders.commands) or view.turn.attacked
        label_text = "End activation" if orders.asked == "act" else "Stand fast"
        ui.button(
            foot,
            label_text,
            partial(orders.give, EndActivation()),
            "return",
            chosen=spent and orders.asked == "act",
            tip="The unit is done for this round. Unspent AP are lost.",
        )


def _rally(ui: Ui, box: Rect, orders: Orders, unit: Unit) -> None:
    test = courage_test(orders.view, unit)
    words = (
        f"This unit is broken. It needs {test.needs} goals on {test.pool.dice} dice ({test.pool}) to rally: "
        f"{percent(chance(orders.view, test))}. If it fails, it runs for the edge of the table."
    )
    y = ui.paragraph(words, Rect(box.topleft, (box.width, 0)), 16) + ui.px(12)
    ui.button(
        Rect(box.left, y, box.width, ui.px(32)),
        "Try to rally",
        partial(orders.give, Activate(unit.id)),
        "return",
        chosen=True,
    )


def _roll_call(ui: Ui, box: Rect, position: Position, orders: Orders, live: bool) -> None:
    """The side's units, as buttons while one is to be chosen."""
    units = [
        u for u in position.units.values() if u.side == orders.side and (u.on_table or u.status == "waiting")
    ]
    choices = orders.choices if live else ()
    if len(units) > 14:
        units.sort(key=lambda unit: unit.id not in choices)
    ui.text(
        "Your units" if len(units) <= 14 else f"14 of your {len(units)} units",
        box.topleft,
        16,
        FADED,
        "italic",
    )
    across = 1 if len(units) <= 7 else 2
    rows = (Rect(box.left, box.top + ui.px(26 + k * _ROW), box.width, ui.px(_ROW - 4)) for k in range(7))
    for cell, unit in zip(
        (cell for row in rows for cell in columns(row, across, ui.px(5))), units, strict=False
    ):
        count = "" if unit.roster.decoy else f"Vit {unit.vit}" if unit.is_character else f"×{unit.size}"
        state = (
            "not placed"
            if unit.status == "waiting"
            else "broken"
            if unit.broken
            else "done"
            if unit.done
            else ""
        )
        note = (" · ".join(filter(None, (state, count))) if across == 1 else state or count) or " "
        barred = "" if unit.id in choices else refusal(orders.view, Activate(unit.id)) or "Wait a moment."
        ui.button(
            cell,
            unit.name,
            partial(orders.select, unit.id),
            note=note,
            barred=barred,
            chosen=unit.id == orders.selected,
            size=15,
        )
    if live and orders.asked == "deploy":
        again, foot = columns(Rect(box.left, box.bottom - ui.px(37), box.width, ui.px(30)), 2, ui.px(5))
        ui.button(
            again,
            "Automatic",
            orders.deploy_automatically,
            tip="Let the computer set your units down afresh.",
        )
        ui.button(
            foot, "Ready", partial(orders.give, Ready()), "return", chosen=True, tip="Finish deploying."
        )
