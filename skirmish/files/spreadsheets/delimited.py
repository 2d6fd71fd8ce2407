"""CSV and TSV: read as people keep them, and written so that no text becomes a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from skirmish.files.errors import BadInput, printable, shorten
from skirmish.files.spreadsheets.grids import MOST_ROWS, Book, Grid, Value, too_large, within_limits

_SEPARATORS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_END = "\0"  # a sentinel last line, which ends up in a cell only if a quotation mark is left open


def read_delimited(text: str, is_header: Callable[[list[str]], bool]) -> Book:
    """Parses delimited text, choosing the separator under which some row `is_header`."""
    if stated := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel hides this line
        text = text[stated.end() :]
    lines = [f"{line}\n" for line in text.rstrip(f"{_SEPARATORS} \n").split("\n")]
    if len(lines) > 4 * MOST_ROWS:
        raise too_large()
    tried = {mark: _split(lines, mark) for mark in (stated[1] if stated else _SEPARATORS)}
    best = max(tried, key=lambda mark: (any(map(is_header, tried[mark].rows[:MOST_ROWS])), text.count(mark)))
    return Book([Grid("", within_limits(tried[best].rows), unread=tried[best].unread)], best)


def _split(lines: list[str], separator: str) -> Grid:
    grid, lines, start = Grid("", []), [*lines, _END], 0
    while start < len(lines) - 1:
        cells, after = _record(lines, start, separator)
        if lost := _lost_quote("".join(lines[start:after]), separator):
            grid.unread[len(grid.rows)] = f"{grid.cell(len(grid.rows), lost[0])}: {lost[1]}"
            # Split the line roughly, to keep its headings or name, so that other rows raise no errors.
            cells, after = lines[start].replace('"', "").split(separator), start + 1
        grid.rows.append([_unescaped(printable(cell).strip()) for cell in cells])
        start = after
    return grid


def _lost_quote(record: str, separator: str) -> tuple[int, str] | None:
    """The column and message for an unmatched quotation mark, allowing for inches and nicknames."""
    if '"' not in record:
        return None
    mark = re.escape(separator)
    parts = re.findall(rf'(?:^|{mark}) *(?:("(?:[^"]|"")*+)("?))?([^{mark}]*)', record.rstrip("\n"))
    quoted = sum(bool(inside) for inside, _, _ in parts)
    for column, (inside, closing, rest) in enumerate(parts):
        rest = rest.strip()
        if inside and (not closing or (rest and (separator in inside or rest.endswith('"')))):
            words = shorten(re.split(rf"{mark}|\n", inside[1:])[0])
            return column, f'the quotation mark before "{words}" is not closed. Close it, or take it out.'
        is_inches = re.search(r'[\d½¼¾] ?"$', rest) and not quoted == len(parts) - 1 > 1
        if not inside and rest.endswith('"') and rest.count('"') == 1 and not is_inches:
            words = shorten(rest[:-1])
            return column, f'the quotation mark after "{words}" is not opened. Open it, or take it out.'
    return None


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """A row's cells and the next line's index. A cell may span lines, unless one looks like a row."""

    def its_lines() -> Iterator[str]:
        yield lines[start]
        for number in range(start + 1, len(lines)):
            inside, _, after = lines[number].replace('""', "").partition('"')
            opens_a_cell = after.strip(" ")[:1] not in ("", separator, "\n")
            if opens_a_cell or sum(part.strip()[:1].isdigit() for part in inside.split(separator)[1:]) > 2:
                break
            yield lines[number]
        yield _END

    reader = csv.reader(its_lines(), delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:  # a cell past the reader's limit
        raise BadInput(
            f"line {start + 1} has a cell that is far too long. Is a quotation mark missing?"
        ) from None
    return cells, start + (1 if cells and cells[-1].endswith(_END) else reader.line_num)


def _unescaped(text: str) -> str:
    if quoted := re.fullmatch(r'="(.*)"|"([^"]*)"', text):  # some exports quote their text twice
        return (quoted[1] or quoted[2] or "").strip()
    return (
        text[1:] if text.startswith("'") and text[1:].startswith((*_FORMULA_STARTS, *"0123456789")) else text
    )


def as_csv(rows: list[list[Value]], separator: str = ",") -> bytes:
    def written(value: Value) -> str:
        if isinstance(value, str):
            harmless = re.fullmatch(r"[-+]?[\d.,]*", value) or not value.startswith(_FORMULA_STARTS)
            return value if harmless else f"'{value}"
        return "" if value is None else f"{value:g}".replace(".", "," if separator == ";" else ".")

    text, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([*map(written, row), *[""] * (width - len(row))] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the BOM tells Excel that it is UTF-8
