"""Shows how a spreadsheet was read and what is in doubt, and lets the user say what each column is."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.army.sheets import Questions
from skirmish.army.sheets.columns import Answers, Column
from skirmish.army.sheets.headings import IGNORE, TITLES
from skirmish.draw.colours import BLOOD, FADED, INK, MOSS
from skirmish.files.errors import BadInput
from skirmish.lab.inputs.listing import Listing, read_listing
from skirmish.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Spot, Ui, columns

_NOT_USED = "Not used"


def for_the_window(remark: str) -> str:
    """Without the terminal's way of answering."""
    return re.sub(r'with --column ".*?", or under Columns in the window', "under Columns", remark)


class SheetReview:
    """A dialog. `use` takes the listing and the answers that it was read with."""

    def __init__(
        self, app: App, path: Path, rules: Rules, answers: Answers, use: Callable[[Listing, Answers], object]
    ) -> None:
        self._app, self._path, self._rules, self._use = app, path, rules, use
        self._answers, self._column_list, self._remark_list = dict(answers), Scroller(), Scroller()
        self._asked: Column | None = None
        self._columns: list[Column] = []
        self._read()

    def _read(self) -> None:
        self._listing: Listing | None = None
        try:
            self._listing = read_listing(self._path, self._rules, self._answers, shared=True)
            self._remarks, found = (
                self._listing.notes,
                self._listing.sheet.columns if self._listing.sheet else [],
            )
        except Questions as open_questions:
            self._remarks, found = open_questions.questions, open_questions.columns
        except BadInput as error:
            self._remarks, found = [str(error).replace(str(self._path), self._path.name)], []
        self._columns = list(
            {column.name: column for column in found if column.heading or column.cells}.values()
        )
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
        room = dialogs.open_sheet(ui, f"How {self._path.name} is read", 1120, ui.px(540))
        foot = Rect(room.left, room.bottom - ui.px(36), room.width, ui.px(36))
        left, right = columns(Rect(room.topleft, (room.width, room.height - ui.px(48))), 2, ui.px(28))
        self._draw_columns(ui, _titled(ui, left, "Columns"))
        if self._asked:
            title = f'What is "{self._asked.heading or self._asked.address}"?'
            self._draw_meanings(ui, _titled(ui, right, title), self._asked)
        else:
            self._draw_remarks(ui, right)
        use, edit, again, cancel = columns(foot.inflate(-ui.px(160), 0), 4, ui.px(10))
        barred = "" if self._listing else "Answer the questions first, here or in the sheet."
        ui.button(use, "Use the sheet", self._done, "return", barred=barred, chosen=not barred, size=17)
        tip = "Opens it in your spreadsheet program. Save it there, and then read it again."
        ui.button(edit, "Edit the sheet", partial(show_file, self._app, self._path, self), tip=tip, size=17)
        ui.button(again, "Read it again", self._read, size=17)
        ui.button(cancel, "Cancel", partial(self._app.open, None), size=17)

    def _draw_columns(self, ui: Ui, room: Rect) -> None:
        for row, column in self._column_list.rows(ui, room, ui.px(32), self._columns):
            heading, sample, meaning = columns(row.inflate(0, -ui.px(4)), 3, ui.px(8))
            cells = ", ".join(column.cells[:6])
            ui.spots.append(
                Spot(heading.union(sample), tip=f"{column.heading}, in {column.place}: {cells}"[:200])
            )
            if column == self._asked:
                ui.surface.fill((250, 226, 150), row)
            name, used = column.heading or column.address, column.meaning != IGNORE
            ui.text(name, heading.midleft, 17, INK if used else FADED, "bold", "midleft", heading.width)
            ui.text(cells, sample.midleft, 15, FADED, "regular", "midleft", sample.width)
            title = TITLES[column.block].get(column.meaning, _NOT_USED)
            if used and column.block != "profiles" and column.meaning != "name":
                title = f"{TITLES[column.block]['name']}'s {title.lower()}"
            dialogs.drop_button(ui, meaning, title, partial(self._ask, column))

    def _draw_meanings(self, ui: Ui, room: Rect, column: Column) -> None:
        meanings, step = [*TITLES[column.block].items(), (IGNORE, _NOT_USED)], ui.px(40)
        for number, (meaning, title) in enumerate(meanings):
            line = Rect(room.left, room.top + number // 3 * step, room.width, ui.px(34))
            answer = partial(self._answer, column, meaning)
            ui.button(columns(line, 3, ui.px(6))[number % 3], title, answer, chosen=meaning == column.meaning)

    def _draw_remarks(self, ui: Ui, room: Rect) -> None:
        count = len(self._remarks)
        if self._listing:
            profiles = len(self._listing.profiles)
            title = f"{profiles} {'profile is' if profiles == 1 else 'profiles are'} understood"
        else:
            title = "One thing needs an answer" if count == 1 else f"{count} things need an answer"
        room = _titled(ui, room, title, MOSS if self._listing else BLOOD)
        remarks = [for_the_window(remark) for remark in self._remarks] or ["Nothing had to be assumed."]
        width = room.width - ui.px(20)
        lines = [line for text in remarks for line in (*ui.lines(text[0].upper() + text[1:], width, 16), "")]
        for row, line in self._remark_list.rows(ui, room, ui.px(20), lines[:-1]):
            ui.text(line, row.topleft, 16)


def _titled(ui: Ui, room: Rect, title: str, colour: tuple[int, int, int] = INK) -> Rect:
    top = ui.text(title, room.topleft, 20, colour, "bold", width=room.width).bottom + ui.px(8)
    return Rect(room.left, top, room.width, room.bottom - top)
