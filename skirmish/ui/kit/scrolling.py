"""A list that is longer than its room."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from skirmish.draw.colours import FADED, lit
from skirmish.ui.kit.layout import GAP, ROW, Box
from skirmish.ui.kit.widgets import Hotspot

T = TypeVar("T")


class Scroller:
    """A list's scroll position, moved by the wheel or by a click on its bar."""

    def __init__(self) -> None:
        self.first = 0

    def shown(
        self, room: Box, items: Sequence[T], height: float = ROW, gap: float = GAP, at_most: int = 999
    ) -> Iterator[tuple[Box, T]]:
        """The items that are in sight, each with its row. The rows are taken from `room`."""
        ui, fit = room.ui, min(at_most, room.rows_that_fit(height, gap))
        most = max(0, len(items) - fit)
        self.first = min(self.first, most)
        ui.spots.append(Hotspot(room, scroll=lambda notches: self._go_to(self.first - 2 * notches, most)))
        shown = [(room.row(height, gap), item) for item in items[self.first : self.first + fit]]
        if most:
            ends = [row.take_right(10, gap=6) for row, _ in shown]
            self._bar(ends[0].union(ends[-1]), fit, len(items))
        return iter(shown)

    def wrapped(
        self, room: Box, texts: Iterable[str], size: float, height: float, at_most: int = 999
    ) -> Iterator[tuple[Box, str]]:
        """The lines of these paragraphs that are in sight, each with its row."""
        width = room.inset(10, 0).width  # clear of the scroll bar
        lines = [line for text in texts for line in room.ui.lines(text, width, size)]
        return self.shown(room, lines, height, 0, at_most)

    def _bar(self, bar: Box, fit: int, count: int) -> None:
        ui, most = bar.ui, count - fit
        thumb = Rect(bar.left, 0, bar.width, max(2 * bar.width, bar.height * fit // count))
        thumb.top = bar.top + (bar.height - thumb.height) * self.first // most
        pygame.draw.rect(ui.surface, (214, 198, 164), bar, border_radius=bar.width // 2)
        pygame.draw.rect(ui.surface, lit(FADED, 0.1), thumb, border_radius=bar.width // 2)
        there = round((ui.pointer[1] - bar.top) / bar.height * count - fit / 2)
        ui.spots.append(Hotspot(bar.inset(-3, 0), "Scroll", partial(self._go_to, there, most)))

    def _go_to(self, first: int, most: int) -> None:
        self.first = max(0, min(most, first))
