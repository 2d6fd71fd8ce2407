"""Shows how a spreadsheet was read and what is in doubt, and lets the user say what each column is."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.army.sheets import Questions
from skirmish.army.sheets.columns import Answers, Column
from skirmish.army.sheets.headings import IGNORE, TITLES
from skirmish.draw.colours import BLOOD, FADED, INK, MOSS
from skirmish.files.errors import BadInput
from skirmish.lab.inputs.listing import Listing, read_listing
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui
from skirmish.wording import capitalised

LIST_SUFFIXES = (".xlsx", ".csv", ".tsv", ".toml")
_NOT_USED = "Not used"


def for_the_window(remark: str) -> str:
    """The remark without its advice about the --column option."""
    return re.sub(r'with --column ".*?", or under Columns in the window', "under Columns", remark)


class SheetReview:
    """A dialog. `use` takes the listing and the answers that it was read with."""

    def __init__(
        self, app: App, path: Path, rules: Rules, answers: Answers, use: Callable[[Listing, Answers], object]
    ) -> None:
        self._app, self._path, self._rules, self._use = app, path, rules, use
        self._answers, self._column_list, self._remark_list = dict(answers), Scroller(), Scroller()
        self._asked: Column | None = None
        self._read()

    def _read(self) -> None:
        self._listing: Listing | None = None
        self._left_out: list[str] = []
        try:
            self._listing = read_listing(self._path, self._rules, self._answers, shared=True)
            self._remarks = self._listing.notes
            found = self._listing.sheet.columns if self._listing.sheet else []
        except Questions as open_questions:
            self._remarks, found = open_questions.questions, open_questions.columns
            self._left_out = open_questions.left_out
        except BadInput as error:
            self._remarks, found = [str(error).replace(str(self._path), self._path.name)], []
        named = {column.name: column for column in found if column.heading or column.cells}
        self._columns = list(named.values())
        self._asked, self._remark_list.first = None, 0

    def _ask(self, column: Column) -> None:
        self._asked = None if column == self._asked else column

    def _answer(self, column: Column, meaning: str) -> None:
        self._answers[column.name] = meaning
        self._read()

    def _done(self) -> None:
        if self._listing:
            self._app.open(None)
            self._use(self._listing, self._answers)

    def __call__(self, ui: Ui) -> None:
        dialogs.fitted_sheet(ui, f"How {self._path.name} is read", 1120, self._fill)

    def _fill(self, room: Box) -> None:
        left, right = room.take_top(492, gap=12).columns(2, gap=28)
        self._draw_columns(left)
        if self._asked:
            self._draw_meanings(right, self._asked)
        else:
            self._draw_remarks(right)
        barred = "" if self._listing else "Answer the questions first, here or in the sheet."
        tip = "Opens it in your spreadsheet program. Save it there, and then read it again."
        room.take_top(36).inset(80, 0).buttons(
            Button("Use the sheet", self._done, "return", barred=barred, chosen=not barred),
            Button("Edit the sheet", partial(show_file, self._app, self._path, self), tip=tip),
            Button("Read it again", self._read),
            Button("Cancel", partial(self._app.open, None)),
            gap=10,
            size=17,
        )

    def _draw_columns(self, room: Box) -> None:
        room.text("Columns", 20, style="bold", gap=8)
        for row, column in self._column_list.shown(room, self._columns, 32, gap=0):
            heading, sample, meaning = row.inset(0, 2).columns(3, gap=8)
            cells, used = ", ".join(column.cells[:6]), column.meaning != IGNORE
            heading.union(sample).tip(f"{column.heading}, in {column.place}: {cells}"[:200])
            if column == self._asked:
                room.ui.surface.fill((250, 226, 150), row)
            heading.label(column.heading or column.address, 17, INK if used else FADED, "bold")
            sample.label(cells, 15, FADED)
            title = TITLES[column.block].get(column.meaning, _NOT_USED)
            if used and column.block != "profiles" and column.meaning != "name":
                title = f"{TITLES[column.block]['name']}'s {title.lower()}"
            dialogs.drop_button(meaning, title, partial(self._ask, column))

    def _draw_meanings(self, room: Box, column: Column) -> None:
        room.text(f'What is "{column.heading or column.address}"?', 20, style="bold", gap=8)
        meanings = [*TITLES[column.block].items(), (IGNORE, _NOT_USED)]
        for (meaning, title), cell in zip(meanings, room.grid(3, 34), strict=False):
            answer = partial(self._answer, column, meaning)
            room.ui.button(cell, title, answer, chosen=meaning == column.meaning)

    def _draw_remarks(self, room: Box) -> None:
        count = len(self._remarks)
        if self._listing:
            profiles = len(self._listing.profiles)
            title = f"{profiles} {'profile is' if profiles == 1 else 'profiles are'} understood"
        else:
            title = "One thing needs an answer" if count == 1 else f"{count} things need an answer"
        room.text(title, 20, MOSS if self._listing else BLOOD, "bold", gap=8)
        remarks = [*self._remarks, *self._left_out] or ["Nothing had to be assumed."]
        spaced = [text for remark in remarks for text in (capitalised(for_the_window(remark)), "")]
        for row, line in self._remark_list.wrapped(room, spaced[:-1], 16, 20):
            row.label(line)
