"""Finds the tables in a spreadsheet, and reads their cells. Every complaint names its cell."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from skirmish.army.headings import ATTRIBUTES, RESULTS, Block, block_headed_by, key_for, meant
from skirmish.files.errors import BadInput, fold, shorten
from skirmish.files.spreadsheets import UNCALCULATED, Book, Grid

_BLANKS = ("", "-", "–", "—", "−", "--", "n/a", "na", "none", "nil")
_SUMS = ("total", "totals", "sum", "subtotal", "average", "grand-total")
_UNITS = r'(?:d6?|dice|die|ap|pts?\.?|points?|"|”|″|in|inch|inches)?'


@dataclass(frozen=True)
class Header:
    block: Block
    grid: int
    row: int
    columns: dict[str, int]


@dataclass(frozen=True)
class Row:
    header: Header
    grid: Grid
    number: int

    def place(self, key: str) -> str:
        return self.grid.cell(self.number, self.header.columns.get(key, self.header.columns["name"]))

    def fault(self, key: str, cause: str) -> BadInput:
        name = self._raw("name")
        return BadInput(f"{self.place(key)}{f' ({shorten(name)})' * bool(name)}: {cause}")

    def _raw(self, key: str) -> str:
        cells, column = self.grid.rows[self.number], self.header.columns.get(key, 10**6)
        return cells[column] if column < len(cells) else ""

    def text(self, key: str) -> str:
        """Nothing, for a dash or the like."""
        if self._raw(key) == UNCALCULATED:
            cause = "holds a formula with no saved value. Open the sheet and save it again."
            raise BadInput(f"{self.place(key)}: {cause}")
        text = re.sub("[\u200b\ufeff]", "", self._raw(key)).strip()
        return "" if text.casefold() in _BLANKS and key != "name" else text

    def number_in(self, key: str) -> float | None:
        if not (typed := self.text(key)):
            return None
        text = unicodedata.normalize("NFKC", typed.replace("″", '"')).replace("−", "-").replace("–", "-")
        text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)  # a space between thousands
        if re.fullmatch(r"\d(\.\d{1,17})?e[-+]?0?\d", text, re.IGNORECASE):
            return float(text)
        found = re.fullmatch(
            rf"([-+]?) ?(\d{{1,9}}|(?=[.,]))(?:([.,])(\d{{1,17}}))? ?{_UNITS}", text, re.IGNORECASE
        )
        if found is None:
            raise self.fault(key, f'"{shorten(typed)}" is not a number.')
        sign, whole, mark, part = found.groups("")
        if len(part) == 3 and whole.strip("0") and key == "points":
            either = f"{whole}{part} or {whole}{mark}{part[:2]}"
            raise self.fault(key, f'"{typed}" could be thousands or decimals. Write {either}.')
        return float(f"{sign}{whole or 0}.{part or 0}")

    def whole(self, key: str) -> int | None:
        number = self.number_in(key)
        if number is not None and not number.is_integer():
            raise self.fault(key, f"must be a whole number, not {number:g}.")
        return None if number is None else int(number)


def rows_in(book: Book, notes: list[str]) -> Iterator[Row]:
    """Those under a header. What is passed over, other than empty rows and titles, goes in `notes`."""
    for index, grid in enumerate(book.grids):
        header = None
        for number, cells in enumerate(grid.rows):
            if block := block_headed_by(cells):
                header = Header(block, index, number, _columns(block, grid, number, notes))
            elif header and any(cells):
                row = Row(header, grid, number)
                if _is_data(row):
                    _check_width(row)
                    yield row
                else:
                    first = next(column for column, cell in enumerate(cells) if cell)
                    passed = (
                        f'"{shorten(cells[first])}" has no figures of its own, so its row is passed over.'
                    )
                    notes.append(f"{grid.cell(number, first)}: {passed}")


def _is_data(row: Row) -> bool:
    keys = ATTRIBUTES if row.header.block == "profiles" else row.header.columns.keys() - {"name", "about"}
    cells = [cell for cell in row.grid.rows[row.number] if cell]
    is_remark = len(cells) == 1 or cells[0].startswith("# ")
    return (
        not is_remark
        and any(row.text(key) for key in keys)
        and fold(row.text("name")).strip(":") not in _SUMS
    )


def _check_width(row: Row) -> None:
    cells, width = row.grid.rows[row.number], len(row.grid.rows[row.header.row])
    if len(cells) > width:
        extra = next(column for column in range(width, len(cells)) if cells[column])
        cause = "has no heading above it. If it belongs with the cell before, put both in quotation marks."
        raise BadInput(f'{row.grid.cell(row.number, extra)}: "{shorten(cells[extra])}" {cause}')


def _columns(block: Block, grid: Grid, number: int, notes: list[str]) -> dict[str, int]:
    columns, headings = dict[str, int](), grid.rows[number]
    for column, heading in enumerate(headings):
        key, place = key_for(block, heading), grid.cell(number, column)
        if key in columns and key != "about":
            other = grid.cell(number, columns[key])
            raise BadInput(f'{place}: "{shorten(heading)}" means the same as {other}. Keep one of them.')
        if key:
            columns.setdefault(key, column)
        elif heading and heading not in RESULTS:
            if likely := meant(block, heading):
                raise BadInput(f'{place}: unknown column "{shorten(heading)}". Did you mean "{likely}"?')
            note = f'the column "{shorten(heading)}" is not used.'
            notes += [f"{place}: {note}"] * (not any(other.endswith(note) for other in notes))
    first = min(columns.values())
    if "name" not in columns and first and not headings[first - 1]:
        columns["name"] = first - 1
    for key, title in {"name": "Name", **(ATTRIBUTES if block == "profiles" else {})}.items():
        if key not in columns:
            raise BadInput(f"{grid.cell(number, first)}: this header has no column for {title}.")
    return columns
