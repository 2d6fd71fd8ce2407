"""Draws the text in a box with its caret and selection, and knows where each letter is."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY
from skirmish.draw.fonts import Font
from skirmish.table.layout import Point
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import broken_into_lines
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.text_editing import TextEdit
from skirmish.ui.kit.widgets import Ui

Shape = Literal["line", "number", "prose"]
_LINE = 19
_SELECTED = (250, 226, 150)


class TextView:
    """Kept between frames, to remember the scroll position."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self._size, self._style = (16, "regular") if shape == "prose" else (17, "bold")
        self._scroller, self._shift = Scroller(), 0
        self._followed: TextEdit | None = None
        self._room, self._pixels, self._step = Rect(), 1, 1  # as last drawn
        self.caret = Rect()
        self._composed = 0  # the length of the input method's pending text, before the caret

    def index_at(self, text: str, pixel: Point) -> int:
        row = self._scroller.first + int(pixel[1] - self._room.top) // self._step
        return self._nearest(text, row, pixel[0] - self._room.left + self._shift)

    def index_below(self, edit: TextEdit, rows: int) -> int:
        """The index `rows` below the caret (above if negative), or the text's start or end beyond that."""
        row, x = self._caret_place(edit)
        if 0 <= row + rows < len(self._lines(edit.text)):
            return self._nearest(edit.text, row + rows, x)
        return 0 if rows < 0 else len(edit.text)

    def line_ends(self, edit: TextEdit) -> tuple[int, int]:
        return self._ends(edit.text, self._caret_place(edit)[0])

    def draw(self, box: Box, edit: TextEdit, typing: bool, composition: str) -> Rect:
        """Gives the part of the box that is not its scroll bar."""
        ui, self.caret, self._composed = box.ui, Rect(box), len(composition)
        if composition:
            edit = edit.inserted(composition, len(edit.text) + len(composition))
        pygame.draw.rect(ui.surface, IVORY, box)
        pygame.draw.rect(ui.surface, BLOOD if typing else FADED, box, ui.px(1.6 if typing else 1))
        self._pixels, self._step = ui.px(self._size), ui.px(_LINE)
        if self.shape == "prose":
            return self._draw_prose(box, edit, typing)
        self._room = box.inset(6, 0).sized(height=_LINE + 2)
        self._scroll_sideways(edit)
        if typing:
            self._draw_line(ui, self._room, edit, 0, typing)
        else:
            anchor = "center" if self.shape == "number" else "midleft"
            at, colour = getattr(self._room, anchor), FADED if edit.text == "0" else INK
            ui.text(edit.text, at, self._size, colour, self._style, anchor, self._room.width)
        return box

    def _scroll_sideways(self, edit: TextEdit) -> None:
        x, spare = self._caret_place(edit)[1], self._room.width - max(self._places(edit.text))
        if spare > 0:
            self._shift = -spare // 2 if self.shape == "number" else 0
        else:
            self._shift = max(0, x - self._room.width, min(self._shift, x, -spare))

    def _draw_prose(self, box: Box, edit: TextEdit, typing: bool) -> Rect:
        page = box.inset(5, 3)
        room, fit = page.copy(), page.rows_that_fit(_LINE, gap=0)
        room.take_right(16)  # for the scroll bar
        self._room = room
        if typing and edit != self._followed:  # only on an edit, so the wheel can scroll away
            row = self._caret_place(edit)[0]
            self._scroller.first = max(row - fit + 1, min(self._scroller.first, row))
        self._followed, rows = edit, range(len(self._lines(edit.text)))
        for line, row in self._scroller.shown(page, rows, _LINE, gap=0):
            self._draw_line(box.ui, line, edit, row, typing)
        return box.move_to(width=self._room.right - box.left) if len(rows) > fit else box

    def _draw_line(self, ui: Ui, line: Rect, edit: TextEdit, row: int, typing: bool) -> None:
        (start, words), left = self._lines(edit.text)[row], line.left - self._shift
        clip = ui.surface.get_clip()
        ui.surface.set_clip(line.inflate(ui.px(4), line.height).clip(clip))

        def stretch(first: int, last: int) -> Rect:
            """The part of this line that those letters take."""
            places = self._places(words)[max(0, first - start) : max(0, last - start) + 1] or [0]
            return line.move_to(left=left + min(places), width=max(places) - min(places))

        if typing and (selected := stretch(*edit.span)):
            ui.surface.fill(_SELECTED, selected)
        ui.text(words, (left, line.centery), self._size, INK, self._style, "midleft")
        if self._composed and (composed := stretch(edit.caret - self._composed, edit.caret)):
            ui.surface.fill(INK, composed.move_to(top=line.bottom - ui.px(1), height=ui.px(1)))
        if typing and (caret := self._caret_place(edit))[0] == row:
            self.caret = line.move_to(left=left + caret[1], width=ui.px(1.4))
            if not edit.selected:
                ui.surface.fill(INK, self.caret)
        ui.surface.set_clip(clip)

    def _lines(self, text: str) -> list[tuple[int, str]]:
        if self.shape == "prose":
            return broken_into_lines(text, self._pixels, self._style, self._room.width)
        return [(0, text)]

    def _places(self, words: str) -> list[int]:
        return _caret_places(words, self._pixels, self._style)

    def _caret_place(self, edit: TextEdit) -> tuple[int, int]:
        """The caret's row, and its x offset in pixels."""
        lines = self._lines(edit.text)
        row = bisect_right(lines, edit.caret, key=lambda line: line[0]) - 1
        return row, self._places(lines[row][1])[edit.caret - lines[row][0]]

    def _ends(self, text: str, row: int) -> tuple[int, int]:
        lines = self._lines(text)
        return lines[row][0], lines[row + 1][0] - 1 if row + 1 < len(lines) else len(text)

    def _nearest(self, text: str, row: int, x: float) -> int:
        row = max(0, min(row, len(self._lines(text)) - 1))
        (start, end), places = self._ends(text, row), self._places(self._lines(text)[row][1])
        return min(range(start, end + 1), key=lambda index: abs(places[index - start] - x))


@lru_cache(maxsize=200)
def _caret_places(words: str, size: int, style: str) -> list[int]:
    return Font(size, style).caret_places(words)
