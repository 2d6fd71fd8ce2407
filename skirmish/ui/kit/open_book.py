"""The open journal that the menus are written in."""

from collections.abc import Callable
from concurrent.futures import Future

import pygame
from pygame import Rect

from skirmish.draw.colours import INK
from skirmish.draw.paper import wood
from skirmish.draw.table_art import TableArt
from skirmish.files.errors import BadInput
from skirmish.table.layout import Layout
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Spot, Ui


def open_book(ui: Ui, left_share: float) -> tuple[Rect, Rect]:
    """Draws two pages, and gives the room on each."""
    ui.scale = min(ui.scale, ui.rect.width / 1280, ui.rect.height / 720)  # a page cannot spill over
    ui.surface.blit(wood(ui.rect.size))
    book = Rect(
        0, 0, min(ui.px(1220), ui.rect.width - ui.px(20)), min(ui.px(690), ui.rect.height - ui.px(16))
    )
    book.center = ui.rect.center
    left = Rect(book.topleft, (book.width * left_share, book.height))
    right = Rect(left.right - 1, book.top, book.width - left.width, book.height)
    ui.sheet(right)
    ui.sheet(left)
    return left.inflate(-ui.px(44), -ui.px(36)), right.inflate(-ui.px(48), -ui.px(36))


def side_page(ui: Ui) -> tuple[Rect, Rect]:
    """Draws a page down the right of the window. Gives the room beside it, and on it."""
    ui.scale = min(ui.scale, ui.rect.width / 1280, ui.rect.height / 720)
    page = Rect(ui.rect.width - ui.px(340), 0, ui.px(340), ui.rect.height)
    ui.sheet(page, floats=False)
    return Rect(0, 0, page.left, page.height), page.inflate(-ui.px(32), -ui.px(24))


def labelled(ui: Ui, row: Rect, label: str, wide: int = 88, *, tip: str = "") -> Rect:
    """Writes a label at the left of a row, and gives the rest of the row."""
    box = ui.text(label, row.midleft, 17, anchor="midleft", width=ui.px(wide - 4))
    if tip:
        ui.spots.append(Spot(box, tip=tip))
    return Rect(row.left + ui.px(wide), row.top, row.width - ui.px(wide), row.height)


class Plate:
    """A picture of a table, painted in the background."""

    def __init__(self, width: float, depth: float, layout: Callable[[], Layout]) -> None:
        self._size, self._layout = (width, depth), layout
        self._painted: Future[pygame.Surface] | None = None
        self._fitted = pygame.Surface((0, 0))

    def draw(self, ui: Ui, room: Rect) -> bool:
        """Says whether it is still to come."""
        frame = Rect(0, 0, round(self._size[0] * 100), round(self._size[1] * 100)).fit(room)
        if self._painted is None:
            self._painted = in_background(
                lambda: TableArt(self._layout()).picture(frame.width / self._size[0])
            )
        done = self._painted.done()
        # A faulty scenario says why when it is opened.
        if done and not isinstance(self._painted.exception(), BadInput):
            if self._fitted.size != frame.size:
                self._fitted = pygame.transform.smoothscale(self._painted.result(), frame.size)
            ui.surface.blit(self._fitted, frame)
        pygame.draw.rect(ui.surface, INK, frame, ui.px(1.5))
        return not done
