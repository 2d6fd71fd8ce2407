"""Opens a list of profiles, audits it with progress and Stop, and shows the verdicts."""

import itertools
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect

from skirmish.army.sheets import Questions
from skirmish.army.sheets.columns import Answers
from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, MOSS
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import Listing, read_listing, shipped_lists
from skirmish.lab.inputs.template import write_template
from skirmish.lab.results import report as findings
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker, open_with_system, show_file
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.lab.sheet_review import SheetReview, for_the_window
from skirmish.ui.lab.tables import draw_profiles, draw_verdicts

_LENGTHS = {2.0: "2 min", 10.0: "10 min", 60.0: "1 hour"}
_WELCOME = (
    "The lab finds what your profiles are worth by having the computer fight thousands of real "
    "battles with them.",
    "Open a spreadsheet with a row for each profile and these headings, in any order: Name, AP, "
    "S, Ag, M and Rs. "
    "Add Kind, Vit, Weapons and Traits if you have them, and Points for the prices that you want to test.",
    "If you have no sheet yet, start from the template, or try one of the game's own lists.",
)


class LabScreen(Screen):
    def __init__(self, app: App, rules: Rules, leave: Deed) -> None:
        self._app, self._rules, self._leave = app, rules, leave
        self.path: Path | None = None
        self.job: jobs.Job | None = None
        self.finished: jobs.Finished | None = None
        self._running: Future[jobs.Finished] | None = None
        self._progress, self._list, self._minutes = Progress(), Scroller(), 10.0
        self._verdicts_shown, self._notes = True, Scroller()
        self._answers: dict[Path, Answers] = {}

    def open(self, path: Path) -> bool:
        """Whether it was read with no questions. A sheet keeps the answers that it has been given."""
        answers = self._answers.get(path, {})
        try:
            listing = read_listing(path, self._rules, answers, shared=True)
        except Questions:
            self._review(path)
            return False
        self._use(listing, answers)
        return True

    def _use(self, listing: Listing, answers: Answers) -> None:
        self._answers[listing.path], job = answers, jobs.audit_job(listing, self._rules)
        self.path, self.job, self.finished, self._list.first = listing.path, job, None, 0

    def _review(self, path: Path) -> None:
        def use(listing: Listing, answers: Answers) -> None:
            dialogs.attempt(self._app, "That list cannot be tested", partial(self._use, listing, answers))

        self._app.open(SheetReview(self._app, path, self._rules, self._answers.get(path, {}), use))

    def dropped(self, path: Path) -> None:
        if not self._running:
            self._app.open(None)
            self._try(path)

    def close(self) -> None:
        if self._running:
            self._progress.stop.set()
            self._running.exception()  # so that its workers have gone before the program does

    def update(self, seconds: float) -> None:
        running = self._running
        if running and running.done():
            self._running, self._verdicts_shown = None, True
            try:
                self.finished = running.result()
                if notes := self.finished.found.get("file_notes"):
                    self._app.open(dialogs.message(self._app, "About the files", "\n".join(notes)))
            except BadInput as error:
                self._app.open(dialogs.message(self._app, "The lab has had to stop", str(error)))
        self.busy = self._running is not None
        if self.busy:
            pygame.time.wait(80)  # the cores are for the battles

    def _try(self, path: Path) -> bool:
        try:
            return self.open(path)
        except BadInput as error:
            self._app.open(
                dialogs.message(
                    self._app, "That list cannot be read", str(error).replace(str(path), path.name)
                )
            )
            return False

    def _pick(self) -> None:
        own = self.path.parent if self.path and self.path not in shipped_lists().values() else None
        self._app.open(
            Picker(self._app, "Open a list of profiles", (".xlsx", ".csv", ".tsv", ".toml"), self.open, own)
        )

    def _from_template(self) -> None:
        names = (user_folder() / f"My profiles{f' {k}' * (k > 1)}.xlsx" for k in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            make_folder(path.parent)
            write_template(path)
        except BadInput as error:
            self._app.open(dialogs.message(self._app, "The template cannot be written", str(error)))
            return
        self._try(path)
        where = (
            "It should now open in your spreadsheet program."
            if open_with_system(path)
            else "Open it in a spreadsheet program."
        )
        text = f"{path}\n{where} Put in your own profiles and save it. Run reads it afresh each time."
        self._app.open(dialogs.message(self._app, "Your sheet is here", text))

    def _shipped(self, ui: Ui) -> None:
        lists, step = shipped_lists(), ui.px(40)
        room = dialogs.open_sheet(ui, "The game's lists", 420, step * len(lists) + ui.px(48))
        for number, (name, path) in enumerate(lists.items()):
            cell = Rect(room.left, room.top + number * step, room.width, ui.px(34))
            ui.button(cell, name.replace("-", " ").capitalize(), partial(self.dropped, path))
        dialogs.answer_row(self._app, ui, room, [("Cancel", None)])

    def _run(self) -> None:
        if self.path and self._try(self.path) and self.job:
            self._progress, settings = Progress(), Settings(self._rules, minutes=self._minutes)
            self._running, self.busy = (
                in_background(partial(jobs.run, self.job, settings, self._progress)),
                True,
            )

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._controls(ui, left)
        if self.job is None:
            y = ui.text("What is a profile really worth?", right.topleft, 32, style="bold").bottom + ui.px(10)
            for words in _WELCOME:
                y = ui.paragraph(words, Rect(right.left, y, ui.px(640), 0), 19) + ui.px(14)
        else:
            self._page(ui, right, self.job)

    def _controls(self, ui: Ui, room: Rect) -> None:
        app, row, step = self._app, Rect(room.left, 0, room.width, ui.px(34)), ui.px(41)
        y = ui.text("Points Lab", room.midtop, 42, style="bold", anchor="midtop").bottom
        ui.rule(room.left, room.right, y := y + ui.px(6))
        y += ui.px(14)
        busy = "Stop the run first." * bool(self._running)
        ui.button(row.move(0, y), "Open a sheet…", self._pick, barred=busy, chosen=not self.job, size=17)
        ui.button(row.move(0, y + step), "Start from the template", self._from_template, barred=busy)
        ui.button(
            row.move(0, y + 2 * step), "One of the game's lists", lambda: app.open(self._shipped), barred=busy
        )
        y = ui.text(
            "Run for at most", (room.left, y + 3 * step + ui.px(14)), 17, FADED, "italic"
        ).bottom + ui.px(4)
        for cell, (minutes, label) in zip(
            columns(row.move(0, y), len(_LENGTHS), ui.px(4)), _LENGTHS.items(), strict=True
        ):
            ui.button(
                cell,
                label,
                partial(setattr, self, "_minutes", minutes),
                chosen=minutes == self._minutes and not busy,
                barred=busy,
                size=15,
            )
        go = Rect(room.left, y + step + ui.px(4), room.width, ui.px(42))
        if self._running:
            ui.button(go, "Stop", self._progress.stop.set, chosen=True, size=20)
            self._draw_progress(ui, Rect(room.left, go.bottom + ui.px(14), room.width, ui.px(14)))
        else:
            ui.button(
                go,
                "Run on" if self.finished else "Run",
                self._run,
                "return",
                barred="" if self.job else "Open a sheet first.",
                chosen=True,
                size=20,
            )
        if self.finished and "report" in self.finished.found["files"]:
            files = {name: Path(path) for name, path in self.finished.found["files"].items()}
            y = go.bottom + ui.px(22)
            ui.button(
                row.move(0, y),
                "Open the report",
                partial(show_file, app, files["report"]),
                tip="With plots, in your browser.",
            )
            tip = (
                "The report, your sheet with the verdicts added, "
                "and the proposed prices as a list that the game accepts."
            )
            ui.button(
                row.move(0, y + step),
                "Show the files",
                partial(show_file, app, files["report"].parent),
                tip=tip,
            )
        ui.button(row.move(0, room.bottom - row.height), "Main menu", self._leave, "escape", barred=busy)

    def _draw_progress(self, ui: Ui, bar: Rect) -> None:
        progress = self._progress
        ui.surface.fill(IVORY, bar)
        ui.surface.fill(MOSS, Rect(bar.topleft, (bar.width * progress.share_done, bar.height)))
        pygame.draw.rect(ui.surface, INK, bar, ui.px(1))
        words = "Writing up…" if progress.stop.is_set() else progress.words
        y = ui.text(words, (bar.centerx, bar.bottom + ui.px(6)), 16, INK, "bold", "midtop", bar.width).bottom
        advice = "Stopping loses nothing: the next run carries on from these battles."
        ui.paragraph(advice, Rect(bar.left, y + ui.px(6), bar.width, 0), 15, FADED, "italic")

    def _page(self, ui: Ui, room: Rect, job: jobs.Job) -> None:
        found: dict[str, Any] | None = (
            self.finished.found if self.finished else self._progress.so_far if self._running else None
        )
        y = ui.text(
            job.subject, room.topleft, 30, style="bold", width=room.width - ui.px(280)
        ).bottom + ui.px(4)
        if found:
            tabs = Rect(room.right - ui.px(260), room.top + ui.px(4), ui.px(260), ui.px(30))
            ui.choice(
                tabs,
                {False: "Profiles", True: "Verdicts"},
                self._verdicts_shown,
                partial(setattr, self, "_verdicts_shown"),
            )
        elif job.listing and job.listing.sheet and not self._running:
            button = Rect(room.right - ui.px(130), room.top + ui.px(4), ui.px(130), ui.px(30))
            tip = "See how each column was read, and say if it means something else."
            ui.button(button, "Columns…", partial(self._review, job.listing.path), tip=tip)
        foot = Rect(room.left, room.bottom - ui.px(96), room.width, ui.px(96))
        table = Rect(room.left, y, room.width, foot.top - y - ui.px(8))
        ui.rule(room.left, room.right, foot.top - ui.px(5))
        if found and self._verdicts_shown:
            draw_verdicts(ui, table, self._list, found["profiles"])
            ending = (
                self.finished.document.footnote
                if self.finished
                else "These will change as more battles are fought."
            )
            ui.paragraph(f"{findings.VERDICTS} {findings.SCALES[found['scale']]} {ending}", foot, 15, FADED)
            return
        draw_profiles(ui, table, self._list, job.understood)
        advice = (
            "Check that each row is as you meant it, and then press Run. "
            + findings.understood(job.understood).note
        )
        foot.top = ui.paragraph(advice, Rect(foot.topleft, (foot.width, 0)), 15, FADED, "italic")
        lines = [
            line for note in job.notes for line in ui.lines(for_the_window(note), foot.width - ui.px(20), 15)
        ]
        for row, line in self._notes.rows(
            ui, Rect(foot.topleft, (foot.width, room.bottom - foot.top)), ui.px(19), lines
        ):
            ui.text(line, row.topleft, 15, BLOOD)
