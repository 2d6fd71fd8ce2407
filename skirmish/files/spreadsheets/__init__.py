"""Reads any supported spreadsheet, and writes it back with some cells changed."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from skirmish.files.errors import BadInput, within
from skirmish.files.reading import read_bytes, read_text
from skirmish.files.spreadsheets.delimited import as_csv, read_delimited
from skirmish.files.spreadsheets.grids import Book, Value
from skirmish.files.spreadsheets.workbooks import read_workbook, workbook_with

_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
_OTHER_PROGRAMS = (".xls", ".ods", ".numbers", ".xlsb")
_LARGEST_WORKBOOK = 50_000_000  # bytes; a million formatted rows exceed the usual limit


def is_spreadsheet(path: Path) -> bool:
    if path.suffix.lower() == ".txt":  # Excel's "Unicode text", unless Notepad has renamed TOML or JSON
        return not re.search(r"^\s*(\{|\[.*\]\s*$|(?!sep=)[\w-]+ *=)", read_text(path), re.MULTILINE)
    return path.suffix.lower() in (*_SUFFIXES, *_OTHER_PROGRAMS)


def read_book(path: Path, is_header: Callable[[list[str]], bool]) -> Book:
    raw = read_bytes(path, _LARGEST_WORKBOOK)
    if path.suffix.lower() in _OTHER_PROGRAMS or raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path}: we read CSV, TSV and xlsx with no password. Save a copy as one of those.")
    text = None if raw.startswith(b"PK\3\4") else read_text(path)
    with within(path):
        return read_workbook(raw) if text is None else read_delimited(text, is_header)


def with_cells(book: Book, cells: Mapping[tuple[int, int, int], Value]) -> bytes:
    """The file's bytes with cells set, keyed by grid, row and column. Formulas become their values."""
    if book.packed:
        return workbook_with(book.packed, cells)
    rows: list[list[Value]] = [list(row) for row in book.grids[0].rows]
    for (_, row, column), value in cells.items():
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = value
    return as_csv(rows, book.separator)
