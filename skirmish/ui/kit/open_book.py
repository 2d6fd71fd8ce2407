"""The open journal that the menus are written in."""

from collections.abc import Callable
from concurrent.futures import Future

import pygame
from pygame import Rect

from skirmish.draw.colours import INK
from skirmish.draw.paper import wood
from skirmish.draw.terrain.table_art import TableArt
from skirmish.files.errors import BadInput
from skirmish.table.layout import Layout
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Ui


def open_book(ui: Ui, left_share: float) -> tuple[Box, Box]:
    """Draws two pages, and gives the room on each."""
    window = fitted_window(ui)
    ui.surface.blit(wood(window.size))
    left, right = window.sized(1220, 690).columns(left_share, 1 - left_share, gap=-1)
    ui.sheet(right)
    ui.sheet(left)
    return left.inset(22, 18), right.inset(24, 18)


def side_page(ui: Ui) -> tuple[Box, Box]:
    """Draws a page down the right of the window. Gives the room beside it, and on it."""
    window = fitted_window(ui)
    page = window.take_right(340)
    ui.sheet(page, floats=False)
    return window, page.inset(16, 12)


def fitted_window(ui: Ui) -> Box:
    ui.scale = min(ui.scale, ui.rect.width / 1280, ui.rect.height / 720)  # shrink the page to fit
    return Box(ui)


class TablePicture:
    """A picture of a table, painted in the background."""

    def __init__(self, width: float, depth: float, layout: Callable[[], Layout]) -> None:
        self._size, self._layout = (width, depth), layout
        self._painted: Future[pygame.Surface] | None = None
        self._fitted = pygame.Surface((0, 0))

    def draw(self, ui: Ui, room: Rect) -> bool:
        """Returns whether the picture is still being painted."""
        frame = Rect(0, 0, round(self._size[0] * 100), round(self._size[1] * 100)).fit(room)
        if self._painted is None:
            scale = frame.width / self._size[0]
            self._painted = in_background(lambda: TableArt(self._layout()).picture(scale))
        done = self._painted.done()
        # A faulty scenario reports its error when it is opened, so ignore it here.
        if done and not isinstance(self._painted.exception(), BadInput):
            if self._fitted.size != frame.size:
                self._fitted = pygame.transform.smoothscale(self._painted.result(), frame.size)
            ui.surface.blit(self._fitted, frame)
        pygame.draw.rect(ui.surface, INK, frame, ui.px(1.5))
        return not done
