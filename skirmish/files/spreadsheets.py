"""CSV, TSV and xlsx: read as people keep them, and written so that no text becomes a formula."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path
from typing import Any

from skirmish.files.errors import BadInput, within
from skirmish.files.reading import read_bytes, read_text

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
_OTHER_PROGRAMS = (".xls", ".ods", ".numbers", ".xlsb")
MOST_ROWS, MOST_COLUMNS = 5000, 200
_LARGEST_UNPACKED = 50_000_000
_SEPARATORS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
UNCALCULATED = "\0"  # stands for a formula whose value was not saved
Value = str | float | None


@dataclass(frozen=True)
class Grid:
    tab: str  # its name, if the file has several
    rows: list[list[str]]

    def cell(self, row: int, column: int) -> str:
        """Its name, as a spreadsheet shows it. Both count from 0."""
        letters, number = "", column + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"cell {letters}{row + 1}" + (f' of "{self.tab}"' if self.tab else "")


@dataclass(frozen=True)
class Book:
    grids: list[Grid]
    separator: str = ""  # none for xlsx
    packed: bytes = b""  # the xlsx as it was read


def is_spreadsheet(path: Path) -> bool:
    if path.suffix.lower() == ".txt":  # Excel's "Unicode text", unless Notepad has renamed TOML or JSON
        return not re.search(r"^\s*(\{|\[.*\]\s*$|(?!sep=)[\w-]+ *=)", read_text(path), re.MULTILINE)
    return path.suffix.lower() in (*SUFFIXES, *_OTHER_PROGRAMS)


def read_book(path: Path, is_header: Callable[[list[str]], bool]) -> Book:
    """The separator of a text file is the one under which some row `is_header`."""
    raw = read_bytes(path)
    if path.suffix.lower() in _OTHER_PROGRAMS or raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path}: we read CSV, TSV and xlsx with no password. Save a copy as one of those.")
    if raw.startswith(b"PK\3\4"):
        with within(path):
            return Book(_unpack(raw), packed=raw)
    text = read_text(path)
    with within(path):
        if text.count("\n") > 20 * MOST_ROWS:
            raise _too_large()
        if stated := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel hides this line
            text = text[stated.end() :]
        tried = {mark: _split(text, mark) for mark in (stated[1] if stated else _SEPARATORS)}
        best = max(tried, key=lambda mark: (any(map(is_header, tried[mark][:MOST_ROWS])), text.count(mark)))
        return Book([Grid("", _within_limits(tried[best]))], best)


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"cannot be read as a table: {error}. Is a quotation mark missing?") from None
    return [[_unescaped(cell.strip()) for cell in row] for row in rows]


def _unescaped(text: str) -> str:
    if quoted := re.fullmatch(r'="(.*)"', text):
        return quoted[1]
    return (
        text[1:] if text.startswith("'") and text[1:].startswith((*_FORMULA_STARTS, *"0123456789")) else text
    )


def _within_limits(rows: list[list[str]]) -> list[list[str]]:
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    if len(rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows):
        raise _too_large()
    return rows


def _too_large() -> BadInput:
    return BadInput(f"a sheet has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns.")


def _workbook(raw: bytes, **options: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that mean nothing to us
        return openpyxl.load_workbook(io.BytesIO(raw), **options)


def _unpack(raw: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                raise BadInput(f"the workbook unpacks to more than {_LARGEST_UNPACKED // 1_000_000} MB.")
        values, formulas = (_workbook(raw, read_only=True, data_only=only) for only in (True, False))
        shown = [tab.title for tab in values.worksheets if tab.sheet_state == "visible"]
        return [Grid(name * (len(shown) > 1), _rows(values[name], formulas[name])) for name in shown]
    except BadInput:
        raise
    except Exception:  # a damaged archive fails in too many ways to list
        raise BadInput("this is not an xlsx workbook that we can read. Save it again, or as CSV.") from None


def _rows(values: Any, formulas: Any) -> list[list[str]]:
    rows: list[list[str]] = []
    for tab in (values, formulas):
        tab.reset_dimensions()  # some programs state them wrongly
    for saved, typed in zip(values.iter_rows(), formulas.iter_rows(), strict=False):
        row = [_text(cell, formula) for cell, formula in zip(saved, typed, strict=False)]
        if len(rows) < MOST_ROWS:
            rows.append(row)
        elif any(row):
            raise _too_large()
    return _within_limits(rows)


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, date | time):
        return f"the date {value.isoformat()[:10]}"
    # Three decimals could be taken for thousands.
    return f"{value:.4f}" if isinstance(value, float) and not value.is_integer() else str(value).strip()


def with_cells(book: Book, cells: Mapping[tuple[int, int, int], Value]) -> bytes:
    """The file again, with some cells set: by grid, row and column. Formulas become their values."""
    if book.packed:
        return _packed_with(book, cells)
    rows: list[list[Value]] = [list(row) for row in book.grids[0].rows]
    for (_, row, column), value in cells.items():
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = value
    return as_csv(rows, book.separator)


def as_csv(rows: list[list[Value]], separator: str = ",") -> bytes:
    def written(value: Value) -> str:
        if isinstance(value, str):
            harmless = re.fullmatch(r"[-+]?[\d.,]*", value) or not value.startswith(_FORMULA_STARTS)
            return value if harmless else f"'{value}"
        return "" if value is None else f"{value:g}".replace(".", "," if separator == ";" else ".")

    text, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([*map(written, row), *[""] * (width - len(row))] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is not in the local code page


def as_xlsx(tabs: Mapping[str, list[list[Value]]]) -> bytes:
    """Each tab's first row is its header."""
    import openpyxl
    from openpyxl.styles import Font

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    for name, rows in tabs.items():
        tab = workbook.create_sheet(name)
        for row in rows:
            tab.append(row)
        for heading, *cells in tab.iter_cols():
            heading.font = Font(bold=True)
            widest = max(len(str(cell.value or "")) for cell in (heading, *cells))
            tab.column_dimensions[heading.column_letter].width = min(60, widest + 3)
    return _saved(workbook)


def _packed_with(book: Book, cells: Mapping[tuple[int, int, int], Value]) -> bytes:
    workbook = _workbook(book.packed, data_only=True)
    tabs = [tab for tab in workbook.worksheets if tab.sheet_state == "visible"]
    for (grid, row, column), value in cells.items():
        for merged in list(tabs[grid].merged_cells.ranges):
            if (row + 1, column + 1) in merged.cells:
                tabs[grid].unmerge_cells(merged.coord)
        tabs[grid].cell(row + 1, column + 1).value = value
    return _saved(workbook)


def _saved(workbook: Any) -> bytes:
    for tab in workbook.worksheets:
        for cell in tab._cells.values():  # iter_rows would fill every gap of a sparse sheet
            if cell.data_type == "f":
                cell.data_type = "s"
    workbook.save(file := io.BytesIO())
    return file.getvalue()
