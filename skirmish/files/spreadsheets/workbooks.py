"""xlsx: read with what is merged, hidden or struck through, and written so that no text is a formula."""

import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from datetime import date, time
from typing import IO, Any

from skirmish.files.errors import BadInput, printable
from skirmish.files.spreadsheets.grids import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNCALCULATED,
    Book,
    Grid,
    Value,
    too_large,
)

_MEGABYTE = 1_000_000
_LARGEST_UNPACKED = 1000 * _MEGABYTE
_LARGEST_IN_USE = 50 * _MEGABYTE  # once the empty rows at the foot of each tab are left out
_LONGEST_ROW = 5 * _MEGABYTE  # far more than all 16,384 columns take, when formatted and empty
_CHUNK = 100_000  # bytes, few enough to stay in the processor's cache
_LEAST_HEIGHT, _LEAST_WIDTH = 2, 0.3  # in points, and in characters
_TRUE = ("1", "true")
_CONTENT = (b"v>", b"is>", b"f>")  # how the tags of values, text and formulas end
_ROWS_END = re.compile(rb"</(\w+:)?sheetData>")


def read_workbook(raw: bytes) -> Book:
    try:
        packed = _without_empty_rows(raw)
        workbook = _opened(packed, read_only=True, rich_text=True)
        shown = [tab for tab in workbook.worksheets if tab.sheet_state == "visible"]
        with warnings.catch_warnings(action="ignore"):
            grids = [_grid(printable(tab.title) if shown[1:] else "", tab) for tab in shown]
        hidden = tuple(printable(tab.title) for tab in workbook.worksheets if tab not in shown)
        return Book(grids, packed=packed, hidden_tabs=hidden)
    except BadInput:
        raise
    except Exception:  # a damaged archive fails in too many ways to list
        raise BadInput("this is not an xlsx workbook that we can read. Save it again, or as CSV.") from None


def _without_empty_rows(raw: bytes) -> bytes:
    """Strips empty trailing rows. Formatting can store a million, which costs openpyxl a gigabyte."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise _unpacks_past(_LARGEST_UNPACKED)
        for part in archive.infolist():
            with archive.open(part) as stream:
                is_long_tab = "worksheets/" in part.filename and part.file_size > _MEGABYTE
                copy.writestr(
                    part.filename, _rows_in_use(stream) if is_long_tab else stream.read(_LARGEST_IN_USE)
                )
            if file.tell() >= _LARGEST_IN_USE:
                raise _unpacks_past(_LARGEST_IN_USE)
    return file.getvalue()


def _rows_in_use(tab: IO[bytes]) -> bytes:
    """A tab's XML, less the rows after the last that holds anything."""
    used, seen, before, end = 0, 0, b"", None
    while not end and (chunk := tab.read(_CHUNK)):
        text, seen = before + chunk, seen + len(chunk)  # a tag may lie across two chunks
        # Single letters are looked for first, since they are found many times faster.
        end = _ROWS_END.search(text) if b"h" in text and b"sheetData>" in text else None
        rows, before = text[: end.start()] if end else text, text[-40:]
        if b"v" in rows or b"i" in rows or b"f" in rows:
            last = max(rows.rfind(tag) for tag in _CONTENT)
            used = seen - len(text) + last if last >= 0 else used
        if used > _LARGEST_IN_USE:
            raise too_large()
    foot = text[end.start() :] + tab.read(_LARGEST_IN_USE) if end else b""
    tab.seek(0)
    if not end:
        return tab.read(_LARGEST_IN_USE)
    head = tab.read(used + _LONGEST_ROW)
    return head[: head.index(b"row>", used) + 4 if used else head.index(b"sheetData>") + 10] + foot


def _unpacks_past(limit: int) -> BadInput:
    return BadInput(f"the workbook unpacks to more than {limit // _MEGABYTE} MB.")


def _opened(packed: bytes, **options: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that mean nothing to us
        return openpyxl.load_workbook(io.BytesIO(packed), **options)


def _grid(name: str, tab: Any) -> Grid:
    """Reads a tab with openpyxl's parser, since read-only mode omits what is merged or hidden."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    with tab._get_source() as source:
        xml, book = source.read(), tab.parent
    if xml.count(b"<row ") > 20 * MOST_ROWS:
        raise too_large()
    values, formulas = (
        WorkSheetParser(
            io.BytesIO(xml), tab._shared_strings, only, book.epoch, book._date_formats, rich_text=True
        )
        for only in (True, False)
    )
    rows, struck = list[list[str]](), dict[tuple[int, int], bool]()
    for (_, saved), (_, typed) in zip(values.parse(), formulas.parse(), strict=True):
        for said, formula in zip(saved, typed, strict=True):
            cell = ReadOnlyCell(tab, **said)
            if not (text := _text(cell, formula["data_type"] == "f")):
                continue
            if cell.row > MOST_ROWS or cell.column > MOST_COLUMNS:
                raise too_large()
            rows += [[] for _ in range(len(rows), cell.row)]
            rows[cell.row - 1] += [""] * (cell.column - len(rows[cell.row - 1]))
            rows[cell.row - 1][cell.column - 1] = text
            if any(runs := _struck_runs(cell)):
                struck[cell.row - 1, cell.column - 1] = all(runs)
    hidden_rows = (int(row) - 1 for row, said in values.row_dimensions.items() if _is_hidden(said))
    spans = (said for said in values.column_dimensions.values() if _is_hidden(said))
    hidden_columns = (
        k for said in spans for k in range(int(said["min"]) - 1, min(int(said["max"]), MOST_COLUMNS))
    )
    merged = _merged(values.merged_cells.mergeCell if values.merged_cells else (), len(rows))
    unread = _of_no_height(name, rows, values.row_dimensions)
    return Grid(name, rows, merged, unread, frozenset(hidden_rows), frozenset(hidden_columns), struck)


def _of_no_height(tab: str, rows: list[list[str]], sizes: Mapping[str, Mapping[str, str]]) -> dict[int, str]:
    """Errors for rows with a custom height but no value, which may mean 0. Ignored if all rows are so."""
    filled = {row: sizes.get(str(row + 1), {}) for row, cells in enumerate(rows) if any(cells)}
    unsized = [row for row, said in filled.items() if said.get("customHeight") in _TRUE and "ht" not in said]
    where = f' of "{tab}"' if tab else ""
    return {
        row: f"row {row + 1}{where} has no height, so it may be hidden. Hide it, or give it a height."
        for row in unsized
        if len(unsized) < len(filled) and not _is_hidden(filled[row])
    }


def _is_hidden(said: Mapping[str, str]) -> bool:
    """Whether a row or column is hidden, or has been dragged too small to show anything."""
    is_shut = float(said.get("ht", "inf")) < _LEAST_HEIGHT or float(said.get("width", "inf")) < _LEAST_WIDTH
    return is_shut or said.get("hidden") in _TRUE


def _struck_runs(cell: Any) -> list[bool]:
    """Whether each run of the cell's text is struck through. A run with no font uses the cell's."""
    runs = cell.value if isinstance(cell.value, list) else [cell.value]
    return [bool(getattr(run, "font", cell.font).strike) for run in runs if str(run).strip()]


def _merged(spans: Iterable[Any], rows: int) -> dict[tuple[int, int], tuple[int, int]]:
    merged: dict[tuple[int, int], tuple[int, int]] = {}
    for span in spans:
        left, top, right, bottom = span.bounds
        if (top - 1, left - 1) not in merged:
            cells = itertools.product(
                range(top - 1, min(bottom, rows)), range(left - 1, min(right, MOST_COLUMNS))
            )
            merged |= dict.fromkeys(cells, (top - 1, left - 1))
    return merged


def _text(cell: Any, is_formula: bool) -> str:
    value = str(cell.value) if isinstance(cell.value, list) else cell.value
    if value is None:
        return UNCALCULATED if is_formula and cell.data_type == "n" else ""
    if isinstance(value, date | time):
        return f"the date {value.isoformat()[:10]}"
    if isinstance(value, str):  # a control code is stored as _x001B_
        return printable(re.sub(r"_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)).strip()
    # Three decimals could be taken for thousands.
    number = f"{value:.4f}" if isinstance(value, float) and not value.is_integer() else str(value)
    unit = re.search(r'"\s*([cm]m)"|([cm]m)$', cell.number_format.replace("\\", ""))  # shown, but not stored
    return number + (unit[1] or unit[2]) if unit else number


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


def workbook_with(packed: bytes, cells: Mapping[tuple[int, int, int], Value]) -> bytes:
    workbook = _opened(packed, data_only=True)
    tabs = [tab for tab in workbook.worksheets if tab.sheet_state == "visible"]
    for (grid, row, column), value in cells.items():
        for merged in list(tabs[grid].merged_cells.ranges):
            if merged.min_row <= row + 1 <= merged.max_row and merged.min_col <= column + 1 <= merged.max_col:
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
