"""A table's non-empty rows, with cells looked up by meaning. Every error names its cell."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from skirmish.army.sheets.columns import Column
from skirmish.army.sheets.headings import ATTRIBUTES, IGNORE, PRICES, SHARED, TITLES, under_heading
from skirmish.army.sheets.remarks import CellError, Remarks
from skirmish.army.sheets.tables import SheetTable
from skirmish.army.sheets.titles import Title, title_in
from skirmish.army.sheets.values import BLANKS, DITTOS, number_in
from skirmish.files.errors import BadInput, fold, shorten
from skirmish.files.spreadsheets.grids import UNCALCULATED

_SUMS = re.compile(r"((sub|grand)-?)?totals?|sum|average")
_COMMENT = re.compile(r"#(?!\d)|//")
_LONGEST_TITLE = 8  # words. More are a remark


class Section(NamedTuple):
    faction: str = ""
    title: Title | None = None  # that gives the faction
    kind: str | None = None
    arm: str = ""
    sort: Title | None = None  # the title that names its sort of unit
    is_past_a_gap: bool = False  # an empty row above may have been meant to end the section


class Cell(NamedTuple):
    place: str
    column: Column


@dataclass(frozen=True)
class Row:
    table: SheetTable
    columns: list[Column]
    number: int
    titles: tuple[Title, ...] = ()  # between it and the row before, such as BRITISH and then Cavalry
    section: Section = field(default_factory=Section)
    continued: list["Row"] = field(default_factory=list)  # rows below with only more weapons or traits

    def column(self, key: str) -> Column | None:
        return next((column for column in self.columns if column.meaning == key), None)

    def place(self, key: str, column: Column | None = None) -> str:
        """The cell's location for a message, such as "cell E2 (Levy)"."""
        column = column or self.column(key) or self.column("name") or self.columns[0]
        name = self.typed(self.column("name")).replace(UNCALCULATED, "")
        return self.table.grid.cell(self.number, column.number) + (f" ({shorten(name)})" if name else "")

    def error_at(self, key: str, cause: str) -> CellError:
        return CellError(self.place(key), cause)

    def typed(self, column: Column | None) -> str:
        """The cell's text, with ditto marks resolved. A dash or the like gives ""."""
        if column is None:
            return ""
        grid, upward = self.table.grid, range(self.number - 1, self.table.body.start - 1, -1)
        rows = itertools.chain([self.number], (row for row in upward if sum(map(bool, grid.rows[row])) > 1))
        cells = (grid.shown(row, column.number) for row in rows)
        text = next((cell for cell in cells if cell.casefold() not in DITTOS), "ditto")
        text = re.sub("[\u200b\ufeff]", "", text).strip()
        return "" if text.casefold() in BLANKS and column.meaning != "name" else text

    def text(self, key: str, column: Column | None = None) -> str:
        column = column or self.column(key)
        if (text := self.typed(column)) == UNCALCULATED:
            cause = "holds a formula with no saved value. Open the sheet and save it again."
            raise CellError(self.place(key, column), cause)
        if column and key != "about" and text and (self.number, column.number) in self.table.grid.struck:
            cause = "has text that is struck through. Delete that, or take the line off it."
            raise CellError(self.place(key, column), cause)
        return text

    @property
    def excluded(self) -> str:
        """Why the row is left out (hidden or struck through), or ""."""
        grid, name = self.table.grid, self.column("name")
        if self.number in grid.hidden_rows:
            return "hidden or filtered out"
        filled = [column for column, cell in enumerate(grid.rows[self.number]) if cell]
        telling = [name.number] if name and name.number in filled else filled
        return "struck through" * all(grid.struck.get((self.number, column)) for column in telling)

    def texts(self, key: str) -> list[tuple[Cell, str]]:
        """Every non-blank cell with this meaning, including those in continuation rows."""
        columns = [column for column in self.columns if column.meaning == key]
        cells = itertools.product((self, *self.continued), columns)
        said = ((Cell(row.place(key, c), c), under_heading(c.heading, row.text(key, c))) for row, c in cells)
        return [(cell, text) for cell, text in said if text]

    def number_in(self, key: str, part: str | None = None) -> float | None:
        """Parses the number in the cell for `key`, or in `part` of that cell's text."""
        if not (column := self.column(key)) or not (typed := part or self.text(key)):
            return None
        try:
            return number_in(typed, key, column.heading)
        except BadInput as error:
            # With no digit in it at all, the column may be about something else.
            is_other = key not in ATTRIBUTES and not any(re.search(r"\d", cell) for cell in column.cells)
            advice = f" To pass over its column, {column.how_to_say(IGNORE)}." if is_other else ""
            if "distance" in str(error):
                advice = f" Give dice here or, if another column does, {column.how_to_say(IGNORE)}."
            raise self.error_at(key, f"{error}{advice}") from None

    def whole(self, key: str) -> int | None:
        number = self.number_in(key)
        if number is not None and not number.is_integer():
            raise self.error_at(key, f"must be a whole number, not {number:g}.")
        return None if number is None else int(number)


def rows_of(table: SheetTable, columns: list[Column], delimited: bool, remarks: Remarks) -> Iterator[Row]:
    """Yields the table's rows, including hidden and struck-out ones, whose section titles still apply."""
    grid, last = table.grid, None
    titles = [
        replace(title, is_over_headings=True) for number in table.above if (title := _title_at(table, number))
    ]
    for number in table.body:
        filled = [column for column, cell in enumerate(grid.rows[number]) if cell and column < len(columns)]
        row = Row(table, columns, number, tuple(titles))
        if not filled:
            last = None
            continue
        first, place = grid.typed(number, filled[0]), grid.cell(number, filled[0])
        meanings = {columns[column].meaning for column in filled if row.typed(columns[column])}
        if last and table.block == "profiles" and meanings & {"weapons", "traits"} and meanings <= {*SHARED}:
            if not row.excluded:
                last.continued.append(row)
            elif not last.excluded:
                remarks.note(place, f"the row is {row.excluded}, so it is left out.")
        elif number in grid.unread or (_holds_entry(row) and not _COMMENT.match(first) and not _is_sum(row)):
            if number in grid.unread or not delimited or _fits_header(row, remarks):
                titles = []
                yield (last := row)
        else:
            last = None
            title = None if _is_sum(row) or "weapons" in meanings else _title_at(table, number)
            titles += [title] if title else []
            if not title or not any(
                sum(map(bool, cells)) > 1 for cells in grid.rows[number + 1 : number + 20]
            ):
                remarks.note(
                    place, f'"{shorten(first)}" is not a {table.block[:-1]}, so its row is passed over.'
                )


def _title_at(table: SheetTable, number: int) -> Title | None:
    """A cell alone in its row, or a sort of unit with only a remark beside it, such as "0-2 units"."""
    filled = [(column, cell) for column, cell in enumerate(table.grid.rows[number]) if cell]
    if not filled or len(filled[0][1].split()) > _LONGEST_TITLE:
        return None
    column, text = filled[0]
    title = title_in(text, table.grid.cell(number, column))
    is_remark = (
        filled[1:] or _COMMENT.match(text) or re.search(r"\w{4}[.!?]$|^(?i:note|nb)\b|^\*\s?\w[^*]*$", text)
    )
    return title if title.is_a_sort or not is_remark else None


def _is_sum(row: Row) -> bool:
    return bool(_SUMS.fullmatch(fold(row.typed(row.column("name"))).strip(":")))


def _holds_entry(row: Row) -> bool:
    block = row.table.block
    keys = ATTRIBUTES.keys() if block == "profiles" else TITLES[block].keys() - {"name", "look", *PRICES[:2]}
    filled = sum(bool(row.table.grid.shown(row.number, column.number)) for column in row.columns)
    return filled > 1 and any(
        row.typed(row.column(key)) for key in keys if key != "about" or block == "traits"
    )


def _fits_header(row: Row, remarks: Remarks) -> bool:
    """Whether a text file's row fits its header. An extra cell usually comes from an unquoted comma."""
    grid = row.table.grid
    cells, width = grid.rows[row.number], max(len(grid.rows[number]) for number in row.table.header)
    for column in row.columns[width:]:
        if column.number < len(cells) and cells[column.number] and not column.answered:
            cause = (
                "has no heading above it. If it belongs with the cell before, put both in quotation marks."
            )
            remarks.ask(grid.cell(row.number, column.number), f'"{shorten(cells[column.number])}" {cause}')
            return False
    return True
