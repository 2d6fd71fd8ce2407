"""Putting the program right: dragging any figure, and changing any unit's losses or state."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from skirmish.battle.actions.corrections import (
    Condition,
    CorrectLosses,
    CorrectState,
    Nudge,
    can_be_put_right,
    is_in,
)
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.draw.colours import FADED, GOLD, SIDE_COLOURS
from skirmish.play.real_table.leeway import nudged
from skirmish.play.real_table.move_words import called
from skirmish.table.landmarks import place_words
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.input.pointing import PointerInput
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller

_CONDITIONS: dict[Condition, str] = {
    "prone": "Prone",
    "broken": "Broken",
    "hidden": "Hidden",
    "holding": "Holding",
    "done": "Has acted",
    "down": "Down",
    "fled": "Fled",
    "captured": "Captured",
}
_DRAGS = {True: "The whole unit", False: "One figure"}
_SLOP = 0.15  # inches that a click may wander


@dataclass
class _Grip:
    figure: int
    start: Point


class Corrector:
    def __init__(self, pointing: PointerInput, give: Callable[[Action], None]) -> None:
        self._pointing, self._give, self._list = pointing, give, Scroller()
        self._chosen, self._whole = "", True
        self._grip: _Grip | None = None

    def handle(self, event: pygame.Event, position: Position) -> bool:
        """Returns whether the event was used."""
        pointing, is_left = self._pointing, getattr(event, "button", 0) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and is_left and not pointing.measuring:
            if under := pointing.figure_under(position.units):
                self._chosen, self._grip = under[0], _Grip(under[1], pointing.place)
        elif event.type == pygame.MOUSEBUTTONUP and is_left and self._grip:
            places, self._grip = self._dragged_to(position), None
            if places:
                self._give(Nudge(self._chosen, places))
            return True
        return self._grip is not None

    def _dragged_to(self, position: Position) -> tuple[Point, ...]:
        grip, (x, y), unit = self._grip, self._pointing.place, position.units.get(self._chosen)
        if not (grip and unit and unit.on_table) or math.dist(grip.start, (x, y)) < _SLOP:
            return ()
        return nudged(
            position, unit, None if self._whole else grip.figure, (x - grip.start[0], y - grip.start[1])
        )

    def draw_marks(self, pen: TablePen, position: Position) -> None:
        if (unit := position.units.get(self._chosen)) and unit.on_table:
            for place in self._dragged_to(position) or unit.places:
                pen.ring(GOLD, place, unit.radius, 3)

    def draw(self, room: Box, position: Position) -> None:
        room.text("Put it right", 30, style="bold")
        room.paragraph("Drag figures to where they really stand, or choose a unit to change it.", 17, gap=6)
        room.ui.choice(
            room.row().labelled("A drag moves", 116), _DRAGS, self._whole, partial(setattr, self, "_whole")
        )
        details = room.take_bottom(172, gap=4)
        known = sorted(filter(can_be_put_right, position.units.values()), key=lambda u: (u.side, called(u)))
        pairs = [known[k : k + 2] for k in range(0, len(known), 2)]
        for row, pair in self._list.shown(room, pairs, 26, gap=3):
            for cell, unit in zip(row.columns(2), pair, strict=False):
                choose, note = (
                    partial(setattr, self, "_chosen", unit.id),
                    "" if unit.fighting else unit.status,
                )
                cell.buttons(Button(called(unit), choose, chosen=unit.id == self._chosen, note=note), size=15)
        if chosen := position.units.get(self._chosen):
            self._draw_unit(details, position, chosen)

    def _draw_unit(self, room: Box, position: Position, unit: Unit) -> None:
        room.rule(2)
        room.text(called(unit), 21, SIDE_COLOURS[unit.side], "bold")
        if unit.on_table:
            at = middle(self._dragged_to(position) or unit.places)
            room.text(place_words(position.terms.layout, at), 17, FADED, gap=4)
        if unit.blind:
            room.paragraph("A blind can only be moved.", 17)
            return
        what, left = ("Vit", unit.vit) if unit.is_character else ("Figures", unit.size)
        fewer, more = (partial(self._give, CorrectLosses(unit.id, left + by)) for by in (-1, 1))
        room.row().labelled(f"{what}: {left}", 116).buttons(
            Button("One fewer", fewer), Button("One more", more)
        )
        for (condition, label), cell in zip(_CONDITIONS.items(), room.grid(4, 30, gap=4), strict=False):
            holds = is_in(unit, condition)
            flip = partial(self._give, CorrectState(unit.id, condition, not holds))
            cell.buttons(Button(label, flip, chosen=holds), size=15)
