"""The journal page beside the table: the unit's card, its actions, the log and the roster."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

import pygame

from skirmish.army.points import refit_notice
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.deploy import Ready
from skirmish.battle.actions.set_fire import BeatOut
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import chance
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.draw.colours import BLOOD, FADED, GOLD, SIDE_COLOURS
from skirmish.play import intents
from skirmish.play.commands import Command
from skirmish.play.intents import Intent
from skirmish.play.standing_orders import STANDING, orders_for, why_barred
from skirmish.play.toll_words import percent
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels import prompts, unit_card
from skirmish.ui.battle.panels.log_page import LogPage
from skirmish.ui.battle.panels.march_card import MarchCard
from skirmish.ui.battle.panels.odds_card import Explain, format_ap_left, write_odds
from skirmish.ui.battle.panels.offer_card import draw_offer
from skirmish.ui.battle.panels.roster import Roster
from skirmish.ui.battle.panels.story import Passage
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import LEADING, Callback, Hotspot
from skirmish.wording import counted

WIDTH = 324
_ABOVE_ROSTER = 436  # for the card, the usual buttons and a few lines of the log
_LEAST_LOG = 40  # two lines


class Panel:
    def __init__(
        self, rules: Rules, explain: Explain, end_round: Callback, roster: Roster, brief: Callback
    ) -> None:
        self._price_notice = refit_notice(rules) if rules.points.pay == "fitted" else ""
        self._explain, self._end_round, self._roster, self._brief = explain, end_round, roster, brief
        self._log, self._march = LogPage(), MarchCard()
        self._everything = False  # the barred actions are shown too

    def draw(
        self,
        page: Box,
        position: Position,
        shown: Unit | None,
        orders: OrderInput,
        log: Sequence[Passage],
        aimed: Intent | None,
        active: str,
    ) -> None:
        """`aimed` is the attack that is pointed at, and `active` the unit that is chosen or acts."""
        page.ui.sheet(page, floats=False)
        room, live = page.inset(12, 9), orders.live
        self._roster.hide()
        if live and (prompt := prompts.open_prompt(orders)):
            prompts.draw_prompt(room, prompt, orders)
            if room.height >= page.ui.px(_LEAST_LOG):
                self._log.draw(room, log)
            return
        if live and orders.marching:
            self._march.draw(room, orders)
            return
        if live and orders.offer:
            draw_offer(room, orders, self._explain)
            if room.height >= page.ui.px(_LEAST_LOG):
                room.rule(3)
                self._log.draw(room, log)
            return
        most = (
            room.height / page.ui.scale - _ABOVE_ROSTER - unit_card.NOTICE_HEIGHT * bool(self._price_notice)
        )
        self._roster.draw(room, min(most, 250) - 84 * self._everything, position, orders, active)
        card = room.take_top(unit_card.HEIGHT + unit_card.NOTICE_HEIGHT * bool(self._price_notice))
        if shown:
            unit_card.draw_card(card, position, shown, orders, self._price_notice)
        else:
            side = position.terms.sides[orders.side]
            card.text(side.name, 21, SIDE_COLOURS[orders.side], "bold", gap=2)
            words = side.briefing or position.terms.about or "Point at any unit to read its card."
            _opening_of(card, words, self._brief)
        room.rule(0)
        if live and orders.asked in ("act", "activate"):
            self._orders(room, orders)
        elif live and orders.asked == "deploy":
            room.skip(6)
            _deploying(room.row(), orders)
            room.rule(0)
        room.skip(3)
        if aimed and orders.acting:  # laid over the buttons, so that their keys still work
            odds = partial(write_odds, orders.acting, aimed)
            sheet = _odds_sheet(page.inset(1), card.bottom, room.top, odds)
            odds(sheet.on_paper(11, solid=False))
            room = room.clip(room.move_to(top=sheet.bottom + page.ui.px(6)))
        if room.height >= page.ui.px(_LEAST_LOG):
            self._log.draw(room, log)

    def _orders(self, room: Box, orders: OrderInput) -> None:
        """The most used buttons keep a fixed place, above those that come and go."""
        view = orders.acting
        room.skip(6)
        if view:
            _action_points(room.row(22, gap=4), view.acting, view.turn.ap)
        elif orders.unit:
            _rally_odds(room, orders, orders.unit)
        unit, whole = room.row().columns(5, 4)
        tip = "The units that have yet to act follow their standing orders, or stand fast. Key: End"
        whole.buttons(Button("End my round", self._end_round, tip=tip), size=15)
        room.ui.keys["end"] = room.ui.spots[-1]
        if view:
            unit.buttons(_finish(view, orders), size=15)
            _standing_orders(room.row(24), view, orders)
            self._commands(room, view, orders)
        elif orders.unit:
            rally = partial(orders.give, Activate(orders.unit.id))
            unit.buttons(Button("Try to rally", rally, "r", chosen=True))
        if orders.asked == "activate" and orders.draft is None:
            # Enter must not end the next unit's turn when the last one's has just ended by itself.
            words = "This unit has not begun to act. Press W if it is to stand fast."
            room.ui.key("return", partial(orders.refuse, words))
        room.rule(0)

    def _commands(self, room: Box, view: View, orders: OrderInput) -> None:
        alone = "" if len(view.acting.places) > 1 else "That is for groups."
        tip, arranging = "Plan the move figure by figure, then make it.", orders.draft is not None
        buttons = [_command_button(command, orders) for command in orders.commands]
        buttons += [Button("Arrange figures", orders.arrange, "a", barred=alone, tip=tip, chosen=arranging)]
        for button in buttons:  # a hidden button's key still says why it is barred
            room.ui.keys[button.key] = Hotspot(
                pygame.Rect(), button.label, button.click, barred=button.barred
            )
        urgent = {each.name for each in orders.commands if isinstance(each.action, BeatOut)}
        shown = [b for b in buttons if self._everything or not b.barred or b.label in urgent]
        more = Button(
            "Fewer" if self._everything else "More…",
            partial(setattr, self, "_everything", not self._everything),
            tip="The actions that are barred just now, each of which says why.",
        )
        for button, cell in zip([*shown, more], room.grid(2, 24, gap=4), strict=False):
            cell.buttons(button, size=15)
        room.skip(2)
        if orders.command and not orders.command.aimed:  # it waits to be confirmed
            room.paragraph(orders.command.tip, 15, BLOOD, "bold", gap=6)


def _opening_of(card: Box, briefing: str, show_all: Callback) -> None:
    """As many whole sentences as fit, and a button for the rest."""

    def fits(words: str) -> bool:
        return len(card.ui.lines(words, card.width, 15, "italic")) * card.ui.px(15 * LEADING) <= card.height

    if not fits(briefing):
        card.take_bottom(28, gap=2).sized(height=24, at="topleft").buttons(
            Button("The whole briefing", show_all), size=15
        )
        openings = (briefing[: end.end()] for end in re.finditer(r"[.!?](?=\s)", briefing))
        briefing = max(takewhile(fits, openings), key=len, default="")
    card.paragraph(briefing, 15, style="italic")


def _odds_sheet(page: Box, top: int, log_top: int, odds: Callable[[Box], None]) -> Box:
    """Where the odds lie: under the target's card and over the buttons, and as far down as they need."""
    height = max(page.fitted(WIDTH, odds, "topleft", margin=11).height, log_top - top)
    return page.move_to(top=top, height=height).clamp(page)


def _command_button(each: Command, orders: OrderInput) -> Button:
    choose, chosen = partial(orders.choose, each), each == orders.command
    return Button(each.name, choose, each.key, note=each.ap, barred=each.barred, tip=each.tip, chosen=chosen)


def _standing_orders(row: Box, view: View, orders: OrderInput) -> None:
    given = orders.auto.standing.get(view.acting.roster.id)
    rest = "It acts after your others, and you are asked if it would miss an attack. Press again to cancel."
    buttons = []
    for order in orders_for(view):
        toggle, barred = partial(orders.toggle_standing, order), why_barred(view, order)
        tip = f"{STANDING[order]} {rest}"
        buttons.append(Button(order.title(), toggle, barred=barred, tip=tip, chosen=order == given))
    row.labelled("Every round", 84, size=15).buttons(*buttons, gap=3, size=15)


def _action_points(row: Box, unit: Unit, ap: float) -> None:
    row.take_left(128, gap=6).label(unit.name, 16, SIDE_COLOURS[unit.side], "bold")
    row.take_right(62).label(f"{format_ap_left(ap)} AP", 18, style="bold", align="right")
    full = math.ceil(max(unit.profile.ap, unit.full_ap, ap))  # orders and auras may have added some
    count = min(30, full)
    filled = math.floor((ap + SLACK) * count / full)  # a pip that is nearly full would pass for a full one
    for number, cell in enumerate(row.sized(height=12).columns(count, gap=2)):
        if number < filled:
            pygame.draw.rect(row.ui.surface, GOLD, cell)
        pygame.draw.rect(row.ui.surface, FADED, cell, 1)


def _finish(view: View, orders: OrderInput) -> Button:
    if orders.draft is not None:
        move = intents.figure_by_figure(view, orders.draft)
        make = partial(orders.follow, move)
        return Button("Make this move", make, "return", barred=move.barred, chosen=True)
    end, tip = orders.finish, "The unit is done for this round. Unspent AP are lost."
    if orders.asked != "act":
        return Button("Stand fast", end, "w", tip=tip)
    spent = all(command.barred for command in orders.commands) or view.turn.attacked
    return Button("End activation", end, "return", chosen=spent, tip=tip)


def _rally_odds(box: Box, orders: OrderInput, unit: Unit) -> None:
    test = courage_test(orders.view, unit)
    words = (
        f"This unit is broken. It needs {counted(test.needs, 'goal')} on "
        f"{counted(test.pool.dice, 'die', 'dice')} ({test.pool}) to rally: "
        f"{percent(chance(orders.view, test))}. If it fails, it runs for the edge of the table."
    )
    nerve = nerve_of(orders.view.supposing(unit.but(routed=True)), unit.side)
    if nerve and nerve.is_gone:
        words += " Your side will then have lost enough to give way."
    box.paragraph(words, gap=8)


def _deploying(row: Box, orders: OrderInput) -> None:
    row.buttons(
        Button("Automatic", orders.deploy_automatically, tip="Let the computer set your units down afresh."),
        Button("Ready", partial(orders.give, Ready()), "return", chosen=True, tip="Finish deploying."),
    )
