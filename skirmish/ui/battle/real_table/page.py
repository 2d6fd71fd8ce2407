"""The page beside the map at a real table: whichever card, roll or question is up, and its buttons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.overrule import AsMeasured
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.views import View
from skirmish.draw.colours import SIDE_COLOURS
from skirmish.play.real_table.cards import Card
from skirmish.play.real_table.dice_words import dice_words
from skirmish.play.real_table.guide import Guide
from skirmish.play.real_table.leeway import Queried
from skirmish.ui.battle.panels import prompts
from skirmish.ui.battle.panels.log_page import LogPage
from skirmish.ui.battle.panels.story import Passage
from skirmish.ui.battle.real_table import large_type
from skirmish.ui.battle.real_table.correcting import Corrector
from skirmish.ui.battle.real_table.number_pad import NumberPad
from skirmish.ui.battle.real_table.orders import RealTableOrders
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback

_LEAST_LOG = 60


class Controls(NamedTuple):
    done: Callable[..., object]  # takes any answers to the shot that the card declares
    back: Callback
    put_right: Callback
    overrule: Callback
    enter: Callable[[int | None], None]
    roll_the_rest: Callback
    may_dive: Callable[[Strike], bool]


class Page:
    def __init__(self, guide: Guide, controls: Controls) -> None:
        self._guide, self._controls, self._log = guide, controls, LogPage()
        self._pad = NumberPad(controls.enter)

    def draw(self, page: Box, orders: RealTableOrders, rolling: View | None, log: Sequence[Passage]) -> None:
        """`rolling` is the view of the side whose real dice are wanted."""
        foot = page.take_bottom(42)
        page.ui.sheet(page, floats=False)
        self.draw_tools(foot, orders)
        room = page.inset(14, 9)
        if card := self._guide.card:
            self._draw_card(room, card)
        elif rolling and (call := rolling.asked.call):
            rest = [Button("And all the rest", self._controls.roll_the_rest)]
            self._pad.draw(room, call, rest if call.purpose in ("life", "freedom") else [])
            large_type.draw_dice(room, dice_words(rolling, call), rolling.side)
        elif orders.live and (prompt := prompts.open_prompt(orders)):
            name = orders.view.terms.sides[orders.side].name
            room.row(30, gap=4).label(name, 24, SIDE_COLOURS[orders.side], "bold")
            large_type.draw_prompt(room, prompt, orders.give)
        elif orders.live and orders.query:
            _draw_query(room, orders, orders.query)
        if room.height >= page.ui.px(_LEAST_LOG):
            room.rule(2)
            self._log.draw(room, log)

    def draw_corrector(self, page: Box, corrector: Corrector) -> None:
        page.ui.sheet(page, floats=False)
        room = page.inset(14, 9)
        done = Button("It matches now", self._controls.put_right, "return", chosen=True)
        room.take_bottom(30, gap=8).buttons(done)
        corrector.draw(room, self._guide.seat.view())

    def draw_tools(self, strip: Box, orders: RealTableOrders) -> None:
        ui, guide, controls, view = strip.ui, self._guide, self._controls, self._guide.seat.view()
        ui.sheet(strip, floats=False)
        early = "" if view.round and not view.result else "That is for while the battle is being fought."
        tools = {
            "backspace": Button("Back", controls.back, barred="" if guide.at else "This is the first."),
            "f2": Button(
                "Put right", controls.put_right, barred=early, tip="Move figures, or change losses."
            ),
        }
        if guide.declared or (orders.live and orders.acting):
            tools["f3"] = Button("Overrule", controls.overrule, tip="Say what the real table gives a shot.")
        for cell, (key, tool) in zip(strip.inset(12, 6).columns(3), tools.items(), strict=False):
            cell.buttons(replace(tool, note=key.title()))
            ui.keys[key] = ui.spots[-1]

    def _draw_card(self, room: Box, card: Card) -> None:
        guide, done = self._guide, self._controls.done
        buttons, is_laying = [Button("Done", done, "return", chosen=True)], guide.at < len(guide.checklist)
        if is_laying:
            buttons.append(Button("All is laid out", guide.skip_the_checklist))
        elif guide.declared and self._controls.may_dive(guide.declared):
            stand, dive = (partial(done, AsMeasured(), Dive(yes)) for yes in (False, True))
            buttons = [Button("Stand", stand, "return", chosen=True), Button("Dive!", dive, "y")]
            room.ui.key("n", stand)
        room.take_bottom(46, gap=8).buttons(*buttons, size=22)
        count = f"{guide.at + 1} of {len(guide.checklist)}" if is_laying else ""
        large_type.draw_card(room, card, "done already" if guide.looks_back else count)
        if is_laying:
            large_type.draw_checklist(room, guide.checklist, guide.at)
            room.height = 0


def _draw_query(room: Box, orders: RealTableOrders, query: Queried) -> None:
    allow, stop = partial(orders.follow, query), partial(orders.follow, query.otherwise)
    answers = [
        (Button("It is there on the table", allow, "y", chosen=True), ""),
        (Button("Stop it short", stop, "n"), "Or drag it again."),
    ]
    large_type.draw_question(room, "A little too far?", query.note, answers)
    room.ui.key("return", allow)
