"""Runs slow work in the background, so that the window stays responsive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

import pygame

from skirmish.draw.colours import GOLD, PAPER
from skirmish.draw.paper import wood
from skirmish.files.errors import BadInput
from skirmish.ui.app import Screen
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Ui

T = TypeVar("T")
_FIRST_TIME = "The first battle on a new computer takes about a minute to prepare. Later ones take seconds."


def in_background(job: Callable[[], T]) -> Future[T]:
    """Runs `job` on a daemon thread, which never keeps the program from closing."""
    future = Future[T]()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


class Waiting(Screen, Generic[T]):
    busy = True

    def __init__(
        self, job: Callable[[], T], then: Callable[[T], object], failed: Callable[[BadInput], object]
    ) -> None:
        self._future, self._then, self._failed, self._seconds = in_background(job), then, failed, 0.0
        self._compiled = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self.busy and self._future.done():
            self.busy = False
            try:
                result = self._future.result()
            except BadInput as error:
                self._failed(error)
            else:
                self._then(result)

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        if not self.busy:
            return
        words = ui.text("Laying the table", ui.rect.center, 30, PAPER, "italic", "center")
        ui.text("." * (int(self._seconds * 3) % 4), words.topright, 30, PAPER, "italic")
        if self._seconds > 3:
            from skirmish.table.kernels import share_compiled  # numba is slow to import

            self._compiled = max(self._compiled, share_compiled())
            bar = Box(ui).shifted(0, 72).sized(320, 10)
            ui.surface.fill(GOLD, bar.move_to(width=bar.width * self._compiled))
            pygame.draw.rect(ui.surface, PAPER, bar, 1)
            Box(ui).shifted(0, 38).label(_FIRST_TIME, 17, PAPER, align="center")
