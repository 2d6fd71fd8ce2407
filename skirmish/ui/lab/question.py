"""A screen that puts one question to the lab, with its progress, Stop, and then the answer."""

from functools import partial
from pathlib import Path

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Settings
from skirmish.ui.app import App, Screen
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.lab.background_run import BackgroundRun
from skirmish.ui.lab.document_view import DocumentView


class QuestionScreen(Screen):
    def __init__(
        self, app: App, job: jobs.Job, settings: Settings, title: str, method: str, back: Button
    ) -> None:
        self._app, self._title, self._method, self._back = app, title, method, back
        self.finished: jobs.Finished | None = None
        self._run, self._view = BackgroundRun(lambda: job, settings), DocumentView()
        self._trouble, self.busy = "", True

    def beside(self, page: Box) -> None:
        """Fills the left-hand page, above its buttons."""
        raise NotImplementedError

    def answer(self, page: Box, finished: jobs.Finished) -> None:
        page.take_bottom(24).label(finished.document.footnote, 14, FADED)
        self._view.draw(page, finished.document.parts)

    def close(self) -> None:
        self._run.close()

    def update(self, seconds: float) -> None:
        if self.busy and not self._run.future.done():
            pygame.time.wait(80)  # leave the CPU to the battles
        elif self.busy:
            self.busy = False
            try:
                self.finished = self._run.future.result()
            except BadInput as error:
                self._trouble = str(error)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        left.take_bottom(32, gap=6).buttons(self._back)
        if self.finished and (report := self.finished.found["files"].get("report")):
            show = partial(show_file, self._app, Path(report))
            left.take_bottom(32, gap=6).buttons(Button("Open the report", show))
        elif self.busy:
            left.take_bottom(32, gap=6).buttons(Button("Stop", self._run.stop, chosen=True))
        self.beside(left)
        right.heading(self._title, 30)
        if self.finished:
            self.answer(right, self.finished)
        elif self._trouble:
            right.paragraph(self._trouble, 19, BLOOD)
        else:
            right.paragraph(self._method, 19, gap=16)
            self._run.draw_progress(right.take_left(420))
