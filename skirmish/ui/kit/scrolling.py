"""A list that is longer than its room."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from skirmish.draw.colours import FADED, lit
from skirmish.ui.kit.widgets import Spot, Ui

T = TypeVar("T")


class Scroller:
    """The wheel moves it, and so does a click on its bar."""

    def __init__(self) -> None:
        self.first = 0

    def rows(self, ui: Ui, room: Rect, step: int, items: Sequence[T]) -> Iterator[tuple[Rect, T]]:
        fit = max(1, room.height // step)
        most, bar = max(0, len(items) - fit), Rect(room.right - ui.px(10), room.top, ui.px(10), fit * step)
        self.first = min(self.first, most)
        ui.spots.append(Spot(room, scroll=lambda notches: self._go_to(self.first - 2 * notches, most)))
        if most:
            thumb = Rect(bar.left, 0, bar.width, max(ui.px(20), bar.height * fit // len(items)))
            thumb.top = bar.top + (bar.height - thumb.height) * self.first // most
            pygame.draw.rect(ui.surface, (214, 198, 164), bar, border_radius=ui.px(5))
            pygame.draw.rect(ui.surface, lit(FADED, 0.1), thumb, border_radius=ui.px(5))
            there = round((ui.pointer[1] - bar.top) / bar.height * len(items) - fit / 2)
            ui.spots.append(Spot(bar.inflate(ui.px(6), 0), "Scroll", partial(self._go_to, there, most)))
        width = room.width - ui.px(16) * bool(most)
        for number, item in enumerate(items[self.first : self.first + fit]):
            yield Rect(room.left, room.top + number * step, width, step), item

    def _go_to(self, first: int, most: int) -> None:
        self.first = max(0, min(most, first))
