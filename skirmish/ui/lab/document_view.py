"""The words and tables of a report, in a page that scrolls. Plots are left to the browser."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from skirmish.draw.colours import FADED, INK, Colour
from skirmish.reports.document import Example, Part, Plot, TextTable
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui

_LINE, _GAP, _SCROLL_BAR = 23, 18, 18


class _Cell(NamedTuple):
    text: str
    size: int = 16
    style: str = "regular"
    colour: Colour = INK
    left: int = 0
    width: int = 0  # in pixels, for a right-aligned cell
    replay: str = ""  # makes it a button that shows this battle


class DocumentView:
    def __init__(self, watch: Callable[[Path], object] = lambda replay: None) -> None:
        self._watch = watch
        self._scroller, self._laid = Scroller(), (object(), list[list[_Cell]]())

    def draw(self, room: Box, parts: Sequence[Part]) -> None:
        ui = room.ui
        if self._laid[0] != (key := (parts, room.width, ui.scale)):
            width = room.width - ui.px(_SCROLL_BAR)
            self._laid = key, [line for part in parts for line in _lines(ui, part, width)][:-1]
        for row, cells in self._scroller.shown(room, self._laid[1], _LINE, gap=0):
            for text, size, style, colour, left, width, replay in cells:
                box = row.move_to(left=row.left + left, width=width or row.width - left)
                if replay:
                    ui.button(box, text, partial(self._watch, Path(replay)), size=size)
                else:
                    box.label(text, size, colour, style, align="right" if width else "left")


def _lines(ui: Ui, part: Part, width: int) -> Iterator[list[_Cell]]:
    if isinstance(part, str):
        yield from ([_Cell(line, 18)] for line in ui.lines(part, width, 18))
    elif isinstance(part, Example):
        yield from ([_Cell(line)] for line in ui.lines(part.words, width, 16))
        yield [_Cell("Watch a typical battle", 14, width=ui.px(190), replay=part.replay)]
    elif isinstance(part, TextTable):
        yield from [[_Cell(part.title, 20, "bold")]] * bool(part.title)
        yield from _grid(ui, part, width)
        yield from ([_Cell(line, 15, "italic", FADED)] for line in ui.lines(part.note, width, 15, "italic"))
    yield from [[]] * (not isinstance(part, Plot))


def _grid(ui: Ui, table: TextTable, room: int) -> Iterator[list[_Cell]]:
    """Lays out a table. If it is too wide, the widest text columns shrink and wrap."""
    rows, gap = [table.headings, *table.rows], ui.px(_GAP)
    widths = [
        max(rendered(text, ui.px(16), INK, "bold").get_width() for text in column) + 2
        for column in zip(*rows, strict=True)
    ]
    wordy = [k for k in range(len(widths)) if k not in table.figures]
    room -= gap * (len(widths) - 1)
    while sum(widths) > room and max((widths[k] for k in wordy), default=0) > 4 * gap:
        widths[max(wordy, key=widths.__getitem__)] -= gap
    for number, row in enumerate(rows):
        cells: list[list[_Cell]] = []
        for k, text in enumerate(row):
            style = "bold" if not number or text in table.tones else "regular"
            red, green, blue, _ = pygame.Color(table.tones.get(text, INK))
            place = sum(widths[:k]) + k * gap, widths[k] * (k in table.figures)
            lines = ui.lines(text, widths[k], 16, style)
            cells.append([_Cell(line, 16, style, (red, green, blue), *place) for line in lines])
        for line in range(max(map(len, cells))):
            yield [cell[line] for cell in cells if line < len(cell)]
