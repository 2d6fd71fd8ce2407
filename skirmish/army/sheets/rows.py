"""The rows of a table that hold something, and their cells by meaning. Every doubt names its cell."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from skirmish.army.sheets.columns import Column
from skirmish.army.sheets.headings import ATTRIBUTES, IGNORE, PRICES, SHARED, TITLES, under_heading
from skirmish.army.sheets.remarks import Doubt, Remarks
from skirmish.army.sheets.tables import Table
from skirmish.army.sheets.values import BLANKS, DITTOS, kind_in, number_in
from skirmish.files.errors import BadInput, fold, shorten
from skirmish.files.spreadsheets.grids import UNCALCULATED

_SUMS = re.compile(r"((sub|grand)-?)?totals?|sum|average")


@dataclass(frozen=True)
class Row:
    table: Table
    columns: list[Column]
    number: int
    section: str = ""  # the last title above it, such as BRITISH
    section_kind: str | None = None  # from the last title that is a kind, such as Irregulars
    continued: list["Row"] = field(default_factory=list)  # rows below with only more weapons or traits

    def column(self, key: str) -> Column | None:
        return next((column for column in self.columns if column.meaning == key), None)

    def place(self, key: str, column: Column | None = None) -> str:
        """Such as cell E2 (Levy)."""
        column = column or self.column(key) or self.column("name") or self.columns[0]
        name = self.typed(self.column("name")).replace(UNCALCULATED, "")
        return self.table.grid.cell(self.number, column.number) + (f" ({shorten(name)})" if name else "")

    def doubt(self, key: str, cause: str) -> Doubt:
        return Doubt(self.place(key), cause)

    def typed(self, column: Column | None) -> str:
        """Nothing, for a dash or the like."""
        if column is None:
            return ""
        grid, upward = self.table.grid, range(self.number - 1, self.table.body.start - 1, -1)
        rows = itertools.chain([self.number], (row for row in upward if sum(map(bool, grid.rows[row])) > 1))
        cells = (grid.shown(row, column.number) for row in rows)
        text = next((cell for cell in cells if cell.casefold() not in DITTOS), "ditto")
        text = re.sub("[\u200b\ufeff]", "", text).strip()
        return "" if text.casefold() in BLANKS and column.meaning != "name" else text

    def text(self, key: str, column: Column | None = None) -> str:
        if (text := self.typed(column or self.column(key))) == UNCALCULATED:
            cause = "holds a formula with no saved value. Open the sheet and save it again."
            raise Doubt(self.place(key, column), cause)
        return text

    def texts(self, key: str) -> list[tuple[str, str]]:
        """The place and text of each cell, where there may be several."""
        cells = [
            (row, column)
            for row in (self, *self.continued)
            for column in self.columns
            if column.meaning == key
        ]
        said = ((row.place(key, c), under_heading(c.heading, row.text(key, c))) for row, c in cells)
        return [(place, text) for place, text in said if text]

    def number_in(self, key: str, part: str | None = None) -> float | None:
        """In its cell, or in a part of that."""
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
            raise self.doubt(key, f"{error}{advice}") from None

    def whole(self, key: str) -> int | None:
        number = self.number_in(key)
        if number is not None and not number.is_integer():
            raise self.doubt(key, f"must be a whole number, not {number:g}.")
        return None if number is None else int(number)


def rows_of(table: Table, columns: list[Column], delimited: bool, remarks: Remarks) -> Iterator[Row]:
    grid, last = table.grid, None
    section, kind = _title_above(table), kind_in(_title_above(table)) or kind_in(grid.tab)
    for number in table.body:
        filled = [column for column, cell in enumerate(grid.rows[number]) if cell]
        row = Row(table, columns, number, "" if kind_in(section) else section, kind)
        if not filled:
            last = None
            continue
        first, place = grid.typed(number, filled[0]), grid.cell(number, filled[0])
        meanings = {columns[column].meaning for column in filled}
        if last and table.block == "profiles" and meanings & {"weapons", "traits"} and meanings <= {*SHARED}:
            last.continued.append(row)
        elif _holds_numbers(row) and not first.startswith("# ") and not _is_sum(row):
            if not delimited or _fits_header(row, remarks):
                yield (last := row)
        elif len(filled) == 1 and kind_in(first):
            last, kind = None, kind_in(first)
        else:
            remarks.note(place, f'"{shorten(first)}" is not a {table.block[:-1]}, so its row is passed over.')
            last = None
            if len(filled) == 1 and not first.startswith("#"):
                section, kind = first, kind_in(grid.tab)


def _title_above(table: Table) -> str:
    above = [cell for cell in table.grid.rows[table.header.start - 1] if cell] if table.header.start else []
    return above[0] if len(above) == 1 else ""


def _is_sum(row: Row) -> bool:
    return bool(_SUMS.fullmatch(fold(row.typed(row.column("name"))).strip(":")))


def _holds_numbers(row: Row) -> bool:
    block = row.table.block
    keys = (
        ATTRIBUTES.keys()
        if block == "profiles"
        else TITLES[block].keys() - {"name", "about", "look", *PRICES[:2]}
    )
    filled = sum(bool(row.table.grid.shown(row.number, column.number)) for column in row.columns)
    return filled > 1 and any(row.typed(row.column(key)) for key in keys)


def _fits_header(row: Row, remarks: Remarks) -> bool:
    """In a text file, a cell too many has usually been split at a comma, and has moved the rest along."""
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
