"""The page on which a column is put in order and its scouts are chosen, beside the table that shows it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame

from skirmish.battle.actions.deploy import Ready
from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.engine.judge import refusal
from skirmish.battle.engine.terms import Readiness
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.records.narration import READINESS
from skirmish.battle.rules import column, surprise, warning
from skirmish.draw.colours import BLOOD, FADED, INK, MOSS, Colour, lit
from skirmish.play.toll_words import percent
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Hotspot
from skirmish.wording import counted

_ROW, _GAP = 25, 3
_COLOURS: dict[Readiness, Colour] = {
    "caught": BLOOD,
    "startled": (176, 104, 24),
    "ready": (104, 112, 60),
    "forewarned": MOSS,
}


class MarchCard:
    def __init__(self) -> None:
        self._scroller = Scroller()
        self._followed: tuple[str, int] | None = None  # the selected unit, and the row that it was last in

    def draw(self, room: Box, orders: OrderInput) -> None:
        view = orders.view
        units = column.in_order(view)
        scouts, rest = ([unit for unit in units if unit.ahead == k] for k in (True, False))
        room.heading("Order of march", 21, gap=4)
        room.paragraph(_advice(view, orders), 15, FADED, "italic", gap=4)
        ready = Button("Ready", partial(orders.give, Ready()), "return", chosen=True, tip="March on.")
        room.take_bottom(32, gap=8).buttons(ready)
        _chances(room.take_bottom(104, gap=6), view)
        ends = room.take_bottom(_ROW, gap=6)
        ends.buttons(_to_the_end(orders, "front"), _to_the_end(orders, "rear"), size=15)

        _label(room, "Scouts", f"{len(scouts)} of {view.rules.march.scouts}")
        for unit in scouts:
            _row(room.row(_ROW, _GAP), orders, unit, scouts)
        for _ in range(min(2, view.rules.march.scouts) - len(scouts)):  # pad so the rows below stay put
            room.row(_ROW, _GAP).label("Room for a scout", 15, lit(FADED, 0.25), "italic", align="center")
        _label(room, "The column", "front to rear")
        self._follow(orders.selected, rest, room.rows_that_fit(_ROW, _GAP))
        for row, unit in self._scroller.shown(room, rest, _ROW, _GAP):
            _row(row, orders, unit, rest)

    def _follow(self, selected: str | None, units: Sequence[Unit], fit: int) -> None:
        """Scrolls to the selected unit only when it is chosen or moved, so as not to fight the wheel."""
        now = next(((unit.id, row) for row, unit in enumerate(units) if unit.id == selected), None)
        if now and now != self._followed:
            self._scroller.first = max(now[1] - fit + 1, min(self._scroller.first, now[1]))
        self._followed = now


def _advice(view: View, orders: OrderInput) -> str:
    rules = view.rules.march
    walkers = " Drag those on foot within the lit area." if orders.may_place else ""
    return (
        f'Scouts go {rules.ahead:g}" ahead, far from help. They give warning, '
        f'and search the bush within {rules.search_within:g}".{walkers}'
    )


def _label(room: Box, title: str, note: str) -> None:
    line = room.row(20, gap=2)
    line.label(title, 16, style="bold")
    line.label(note, 14, FADED, "italic", align="right")


def _row(row: Box, orders: OrderInput, unit: Unit, file: Sequence[Unit]) -> None:
    """`file` is the unit's part of the column, scouts or main body, within which it can move."""
    ui, now, place = row.ui, OrderOfMarch.as_it_stands(orders.view), file.index(unit)
    toggled, dice = now.with_scout(unit.id, not unit.ahead), orders.view.rules.march
    bonus = f"+{dice.scout_dice} dice against surprise, and +{dice.guide_dice} more for a guide"
    tip = "Call it back to the column." if unit.ahead else f"{bonus}. It searches with Mind {unit.profile.m}."
    scout, barred = partial(_give, orders, unit, toggled), refusal(orders.view, toggled)
    cell = row.take_right(90, gap=_GAP)
    ui.button(cell, "Scout ahead", scout, barred=barred, tip=tip, chosen=unit.ahead, size=14)
    for step, way in ((1, "back"), (-1, "forward")):
        cell = row.take_right(24, gap=_GAP)
        other = file[place + step] if 0 <= place + step < len(file) else None
        swap = partial(_give, orders, unit, now.with_swapped(unit.id, (other or unit).id))
        ui.button(cell, "", swap, barred="" if other else f"It can go no further {way}.")
        ui.spots[-1] = Hotspot(cell, f"{unit.name} {way}", swap, f"One place {way}.", ui.spots[-1].barred)
        (x, y), half = cell.center, ui.px(5)
        corners = [(x - half, y - step * half * 0.6), (x + half, y - step * half * 0.6), (x, y + step * half)]
        pygame.draw.polygon(ui.surface, INK if other else lit(FADED, 0.5), corners)
    arms = ", ".join(weapon.title for weapon in unit.profile.weapons) or "Unarmed"
    note, tip = " " if unit.is_character else f"×{unit.size}", f"{unit.name}: {arms}. Mind {unit.profile.m}."
    select, chosen = partial(orders.select, unit.id), unit.id == orders.selected
    ui.button(row, unit.name, select, note=note, tip=tip, chosen=chosen, size=15)


def _give(orders: OrderInput, unit: Unit, change: OrderOfMarch) -> None:
    orders.select(unit.id)
    orders.give(change)


def _to_the_end(orders: OrderInput, end: str) -> Button:
    unit, now = orders.unit, OrderOfMarch.as_it_stands(orders.view)
    if not (unit and unit.in_column):
        return Button(f"To the {end}", lambda: None, barred="First click a unit of the column.")
    others = tuple(name for name in now.units if name != unit.id)
    moved = replace(now, units=(unit.id, *others) if end == "front" else (*others, unit.id))
    move = partial(orders.give, moved.with_scout(unit.id, False))
    return Button(f"To the {end}", move, tip=f"Put {unit.name} at the {end} of the column.")


def _chances(box: Box, view: View) -> None:
    opening = view.terms.surprise
    if opening is None:
        return
    box.rule(2)
    if opening.known:
        _label(box, "Surprise", "already rolled")
        box.paragraph(f"The column is {_meaning(view, opening.known)}.", 15, _COLOURS[opening.known])
        return
    pool, stealth = surprise.lookout(view)[1], opening.stealth.ready(view.rules.dice)
    box.sized(height=20, at="topleft").tip(f"{pool}, against {stealth}.")
    _label(box, "Surprise", f"{counted(pool.dice, 'die', 'dice')} against {stealth.dice}")
    chances, bar = surprise.chances(view), box.row(12, gap=5)
    for part, result in zip(bar.columns(*chances.values(), gap=0), chances, strict=True):
        pygame.draw.rect(box.ui.surface, _COLOURS[result], part)
    pygame.draw.rect(box.ui.surface, INK, bar, box.ui.px(1))
    for cell, result in zip(box.row(41, gap=1).columns(4, gap=0), chances, strict=True):
        cell.tip(f"The column is {_meaning(view, result)}.")
        cell.text(percent(chances[result]), 19, _COLOURS[result], "bold", align="center")
        cell.text(result.title(), 14, align="center")
    if again := [*opening.second_chances, *(["Luck"] if view.luck_left(view.side) else [])]:
        box.text(f"May roll again: {', '.join(again)}.", 14, FADED, "italic", align="center")


def _meaning(view: View, result: Readiness) -> str:
    held = ". All who may Hold start with a shot held" if warning.stands_to(view.rules, result) else ""
    return READINESS[result] + held
