"""Asks the lab what some house rules change, and shows its answer."""

import os
from functools import partial
from pathlib import Path

import pygame

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, MOSS
from skirmish.files.errors import BadInput
from skirmish.house_rules import changes_in
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.reports.document import Table
from skirmish.rules_files import shipped_set
from skirmish.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Deed, Ui

GAMES = 600
_METHOD = "The computer fights the same battles twice: under the rules {}, and under yours."


class ComparisonScreen(Screen):
    def __init__(self, app: App, rules: Rules, rival: str, leave: Deed) -> None:
        """`rival` names the shipped set that they are compared with."""
        self._rival, self._usual = rival, shipped_set(rival)
        self._app, self._rules, self._leave, self._progress = app, rules, leave, Progress()
        self.finished: jobs.Finished | None = None
        self._trouble, self.busy = "", True
        workers = max(1, (os.cpu_count() or 2) - 1)  # one core is the window's
        job, settings = jobs.compare_job(self._usual, rules), Settings(rules, games=GAMES, jobs=workers)
        self._running = in_background(partial(jobs.run, job, settings, self._progress))

    def close(self) -> None:
        self._progress.stop.set()
        self._running.exception()  # so that its workers have gone before the program does

    def update(self, seconds: float) -> None:
        if self.busy and not self._running.done():
            pygame.time.wait(80)  # the cores are for the battles
        elif self.busy:
            self.busy = False
            try:
                self.finished = self._running.result()
            except BadInput as error:
                self._trouble = str(error)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._controls(left)
        right.heading("What does it change?", 30)
        if self.finished:
            self._answer(right, self.finished)
        elif self._trouble:
            right.paragraph(self._trouble, 19, BLOOD)
        else:
            method = _METHOD.format(self._usual.name)
            right.paragraph(f"{method} You can stop it early for a rougher answer.", 19, gap=16)
            bar = right.row(14).sized(420, at="topleft")
            ui.surface.fill(IVORY, bar)
            ui.surface.fill(MOSS, (bar.topleft, (bar.width * self._progress.share_done, bar.height)))
            pygame.draw.rect(ui.surface, INK, bar, ui.px(1))
            right.text(
                "Writing up…" if self._progress.stop.is_set() else self._progress.words, 17, style="bold"
            )

    def _controls(self, page: Box) -> None:
        page.text("Your changes", 30, style="bold", align="center", gap=10)
        page.take_bottom(32, gap=6).buttons(Button("Back to the rules", self._leave, "escape"))
        if self.finished:
            report = partial(show_file, self._app, Path(self.finished.found["files"]["report"]))
            page.take_bottom(32, gap=6).buttons(Button("Open the report", report))
        elif self.busy:
            page.take_bottom(32, gap=6).buttons(Button("Stop", self._progress.stop.set, chosen=True))
        usual = self._usual.model_dump()
        for heading, keys in changes_in(self._rules, self._rival).items():
            for key, value in keys.items():
                if page.rows_that_fit(20, 0) > 1:
                    page.paragraph(
                        f"{heading.capitalize()}, {key}: {value}, not {usual[heading][key]}".replace(
                            "_", " "
                        ),
                        gap=4,
                    )

    def _answer(self, page: Box, finished: jobs.Finished) -> None:
        document = finished.document
        table = next(part for part in document.parts if isinstance(part, Table))
        page.take_bottom(60).paragraph(f"{table.note} {document.footnote}", 15, FADED)
        for number, (title, *values, clear) in enumerate(
            [("", self._usual.name, "Yours", "Change", ""), *table.rows]
        ):
            label, *cells = page.row(27, gap=0).columns(46, 10, 10, 20)
            colour, style = BLOOD if clear else INK, "bold" if clear or not number else "regular"
            label.label(title, 17, colour, style)
            for cell, value in zip(cells, values, strict=True):
                cell.label(value, 17, colour, style, align="right")
        page.rule(8)
        found = any(row[-1] for row in table.rows)
        page.paragraph("The changes in red are clear." if found else "No change stands out from chance.", 19)
