"""Opens a list of profiles, audits it with progress and Stop, and shows the verdicts."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from skirmish.army.points import refit_notice
from skirmish.army.sheets import Questions
from skirmish.army.sheets.columns import Answers
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import Listing, read_listing, shipped_lists
from skirmish.lab.inputs.template import write_template
from skirmish.lab.results import finished_list, report, worths
from skirmish.lab.results.formatting import Found
from skirmish.lab.running.battle_runner import Settings
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.builder import Builder
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker, open_with_system, show_file
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.lab.background_run import BackgroundRun
from skirmish.ui.lab.document_view import DocumentView
from skirmish.ui.lab.formula_screen import FormulaScreen
from skirmish.ui.lab.sheet_review import LIST_SUFFIXES, SheetReview, for_the_window
from skirmish.ui.lab.tables import draw_profiles, draw_verdicts

_LENGTHS = {5.0: "5 min", 15.0: "15 min", 60.0: "1 hour"}
_FITTING_LENGTHS = {30.0: "30 minutes", 5.0: "5 minutes"}
_ABOUT_THE_FORMULA = (
    "A profile with no price of its own pays one that is worked out by a formula. Ours was fitted to battles "
    "under the standard rules. If you have changed the rules, the lab can fit one to yours.\n"
    "For how long? Five minutes is rough."
)
_NOT_FINAL = "These will change as more battles are fought."
_CHANGED = "The file has changed since it was read. The next run reads it again."
_TRYING = "Changes to the cheap and dear profiles are being tried. They will be under Why."
_ABOUT_THE_FILES = "The report, your sheet with new prices beside the old, and the new list as a game file."
_ABOUT_BUILDING = "Opens the force builder, with these profiles at their new prices."
_ABOUT_CHANGES = (
    "For each profile that is cheap or dear, looks for a small change that would let it keep its price, "
    "and tries it in battle. It takes up to a minute for each."
)
_WELCOME = (
    "The lab finds what your profiles are worth by having the computer fight thousands of real "
    "battles with them.",
    "Open a spreadsheet with a row for each profile and these headings, in any order: Name, AP, "
    "S, Ag, M and Rs. "
    "Add Kind, Vit, Weapons and Traits if you have them, and Points for the prices that you want to test.",
    "If you have no sheet yet, start from the template, or try one of the game's own lists.",
)


class LabScreen(Screen):
    def __init__(self, app: App, rules: Rules, leave: Callback, adopt: Callable[[Rules], object]) -> None:
        """After prices are refitted, `adopt` is called to put the rules with those prices in force."""
        self._app, self._rules, self._leave, self._adopt = app, rules, leave, adopt
        self.path: Path | None = None
        self.job: jobs.Job | None = None
        self.finished: jobs.Finished | None = None
        self._run: BackgroundRun | None = None
        self._list, self._minutes = Scroller(), 5.0
        self._tab, self._notes = "Verdicts", Scroller()
        self._listing: Listing | None = None
        self._read_as_of = 0.0
        self._why, self._new_list = DocumentView(self._watch), DocumentView()
        self._then = "New list"  # the tab to show when the run ends
        self._answers: dict[Path, Answers] = {}

    def open(self, path: Path) -> bool:
        """Returns whether the file was read without questions. Earlier answers for it are reused."""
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
        self._listing, self._read_as_of = listing, _saved_at(listing.path)

    def _review(self, path: Path) -> None:
        def use(listing: Listing, answers: Answers) -> None:
            dialogs.attempt(self._app, "That list cannot be tested", partial(self._use, listing, answers))

        self._app.open(SheetReview(self._app, path, self._rules, self._answers.get(path, {}), use))

    def dropped(self, path: Path) -> None:
        if not self._run:
            self._app.open(None)
            self._try(path)

    def close(self) -> None:
        if self._run:
            self._run.close()

    def update(self, seconds: float) -> None:
        if (run := self._run) and run.future.done():
            self._run, self._tab, self._why = None, self._then, DocumentView(self._watch)
            try:
                self.finished = run.future.result()
                if notes := self.finished.found.get("file_notes"):
                    dialogs.tell(self._app, "About the files", "\n".join(notes))
            except BadInput as error:
                dialogs.tell(self._app, "The lab has had to stop", str(error))
        self.busy = self._run is not None
        if self.busy:
            pygame.time.wait(80)  # leave the CPU to the battles

    def _try(self, path: Path) -> bool:
        try:
            return self.open(path)
        except BadInput as error:
            dialogs.tell(self._app, "That list cannot be read", str(error).replace(str(path), path.name))
            return False

    def _pick(self) -> None:
        own = self.path.parent if self.path and self.path not in shipped_lists().values() else None
        self._app.open(Picker(self._app, "Open a list of profiles", LIST_SUFFIXES, self.open, own))

    def _from_template(self) -> None:
        names = (f"My profiles {k}.xlsx" if k > 1 else "My profiles.xlsx" for k in itertools.count(1))
        path = user_folder() / next(name for name in names if not (user_folder() / name).exists())
        try:
            make_folder(path.parent)
            write_template(path)
        except BadInput as error:
            dialogs.tell(self._app, "The template cannot be written", str(error))
            return
        self._try(path)
        where = "Open it in a spreadsheet program."
        if open_with_system(path):
            where = "It should now open in your spreadsheet program."
        text = f"{path}\n{where} Put in your own profiles and save it. Run reads it afresh each time."
        dialogs.tell(self._app, "Your sheet is here", text)

    def _offer_shipped(self) -> None:
        lists = {path: name.replace("-", " ").capitalize() for name, path in shipped_lists().items()}
        dialogs.pick_one(self._app, "The game's lists", lists, self._try)

    def _offer_a_formula(self) -> None:
        def fit(minutes: float) -> None:
            back = self._app.step_aside()
            self._app.show(FormulaScreen(self._app, self._rules, minutes, self._adopt, back))

        answers = ((label, partial(fit, minutes)) for minutes, label in _FITTING_LENGTHS.items())
        dialogs.tell(self._app, "Fit a price formula", _ABOUT_THE_FORMULA, *answers, ("Cancel", None))

    def _start(self) -> None:
        if self.path and self._try(self.path) and (job := self.job):
            self._tab, self._then = "Verdicts", "New list"
            self._run = BackgroundRun(lambda: job, Settings(self._rules, minutes=self._minutes))

    def _try_changes(self, listing: Listing) -> None:
        self._tab, self._then, self.finished = "Verdicts", "Why", None
        job = partial(jobs.audit_job, listing, self._rules, changes=True, as_it_stands=True)
        self._run = BackgroundRun(job, Settings(self._rules))

    def _build(self, prices: Path) -> None:
        builder = Builder(self._app, self._rules, self._app.step_aside())
        self._app.show(builder)
        dialogs.attempt(self._app, "The new list cannot be read", partial(builder.start_from, prices))

    def _watch(self, replay: Path) -> None:
        from skirmish.ui.matches.launching import watch

        watch(self._app, replay, self._app.step_aside())

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._controls(left)
        if self.job:
            self._page(right, self.job)
            return
        right.text("What is a profile really worth?", 32, style="bold", gap=10)
        column = right.take_left(640)
        for words in _WELCOME:
            column.paragraph(words, 19, gap=14)

    def _controls(self, page: Box) -> None:
        ui, busy = page.ui, "Stop the run first." if self._run else ""
        page.heading("Points Lab", 42, align="center", gap=18)
        ui.button(page.row(34, gap=7), "Open a sheet…", self._pick, barred=busy, chosen=not self.job, size=17)
        ui.button(page.row(34, gap=7), "Start from the template", self._from_template, barred=busy)
        ui.button(page.row(34, gap=21), "One of the game's lists", self._offer_shipped, barred=busy)
        page.text("Run for at most", 17, FADED, "italic", gap=4)
        cells = page.row(34, gap=11).columns(3, gap=4)
        for cell, (minutes, label) in zip(cells, _LENGTHS.items(), strict=True):
            pick, chosen = partial(setattr, self, "_minutes", minutes), minutes == self._minutes and not busy
            ui.button(cell, label, pick, chosen=chosen, barred=busy, size=15)
        go = page.row(42, gap=18)
        if self._run:
            ui.button(go, "Stop", self._run.stop, chosen=True, size=20)
            self._run.draw_progress(page)
            advice = "Stopping loses nothing: the next run carries on from these battles."
            page.paragraph(advice, 15, FADED, "italic", gap=6)
        else:
            label, barred = "Run on" if self.finished else "Run", "" if self.job else "Open a sheet first."
            ui.button(go, label, self._start, "return", barred=barred, chosen=True, size=20)
        if self.finished and "report" in self.finished.found["files"]:
            report, show = Path(self.finished.found["files"]["report"]), partial(show_file, self._app)
            tip = "With plots, in your browser."
            ui.button(page.row(34, gap=7), "Open the report", partial(show, report), tip=tip)
            ui.button(page.row(34), "Show the files", partial(show, report.parent), tip=_ABOUT_THE_FILES)
        if self.finished and (prices := self.finished.found["files"].get("prices")):
            page.row(0, gap=7)
            ui.button(page.row(34), "Build a force", partial(self._build, Path(prices)), tip=_ABOUT_BUILDING)
        if self.finished and self._listing and _has_untried_changes(self.finished.found):
            change = partial(self._try_changes, self._listing)
            page.row(0, gap=7)
            ui.button(page.row(34), "Try changing profiles", change, tip=_ABOUT_CHANGES)
        ui.button(page.take_bottom(34, gap=7), "Main menu", self._leave, "escape", barred=busy)
        ui.button(page.take_bottom(34), "Fit a price formula…", self._offer_a_formula, barred=busy)

    def _page(self, page: Box, job: jobs.Job) -> None:
        found = self.finished.found if self.finished else self._run.progress.so_far if self._run else None
        head = page.row(37, gap=4)
        corner = head.take_right(420, gap=20).sized(height=30)
        head.label(job.subject, 30, style="bold")
        if found:
            tabs = {
                tab: tab
                for tab in ("Profiles", "Verdicts", "New list", "Why")
                if self.finished or tab != "New list"
            }
            page.ui.choice(corner, tabs, self._tab, partial(setattr, self, "_tab"))
        elif self.path and self._listing and self._listing.sheet and not self._run:
            tip = "See how each column was read, and say if it means something else."
            page.ui.button(corner.take_right(130), "Columns…", partial(self._review, self.path), tip=tip)
        if self.path and not self._run and _saved_at(self.path) > self._read_as_of:
            page.paragraph(_CHANGED, 14, BLOOD, gap=4)
        if found and self._tab != "Profiles" and (notice := refit_notice(self._rules)):
            page.paragraph(notice, 14, BLOOD, gap=4)
        if found and self._tab == "Why":
            self._why.draw(page, worths.explanations(found))
            return
        if self.finished and self._tab == "New list":
            self._new_list.draw(page, finished_list.parts(self.finished.found))
            return
        foot = page.take_bottom(125)
        foot.rule()
        if found and self._tab == "Verdicts":
            draw_verdicts(page, self._list, found["profiles"])
            ending = self.finished.document.footnote if self.finished else _NOT_FINAL
            ending = _TRYING if self._run and self._then == "Why" else ending
            foot.paragraph(f"{worths.VERDICTS} {worths.SCALES[found['scale']]} {ending}", 15, FADED)
            return
        draw_profiles(page, self._list, job.understood)
        advice = "Check that each row is as you meant it, and then press Run."
        foot.paragraph(f"{advice} {report.understood(job.understood).note}", 15, FADED, "italic")
        for row, line in self._notes.wrapped(foot, map(for_the_window, job.notes), 15, 19):
            row.label(line, 15, BLOOD)


def _saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # as while a spreadsheet program is saving it
        return 0.0


def _has_untried_changes(found: Found) -> bool:
    stated = {row["name"] for row in found["understood"] if row["stated"]}
    wrong = (row for row in found["profiles"] if row["advice"] and row["name"] in stated)
    return any(row["advice"]["tried"] is None for row in wrong)
