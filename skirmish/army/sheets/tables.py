"""Finds the tables in a spreadsheet: their headings, over one row or several, and the rows below."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skirmish.army.sheets.headings import Block, block_headed_by, key_of
from skirmish.files.spreadsheets.grids import UNCALCULATED, Book, Grid

_LEAST_NUMBERS = 5  # in a row that may be a profile, under headings that we do not know
_MOST_ROWS = 3  # of headings above the one that names the attributes
_UNIT = re.compile(r"[(\[].*|d6?|dice|mm|cm|in|inches|each|per .*", re.IGNORECASE)


@dataclass(frozen=True)
class SheetTable:
    block: Block
    grid: Grid
    grid_number: int
    header: range
    main: int  # the row of the header that says what kind of table it is
    body: range
    above: range  # the rows before the header that no earlier table fills, where its titles are

    @property
    def width(self) -> int:
        rows = (self.grid.rows[row] for row in (*self.header, *self.body))
        return max(column + 1 for cells in rows for column, cell in enumerate(cells) if cell)

    @property
    def has_distances(self) -> bool:
        """Whether any heading suggests a range, as Short and Long do."""
        headings = (self.heading(column) for column in range(self.width))
        return any(re.search(r"(?i)range|\b(short|long|effective|max|inches)\b", text) for text in headings)

    def heading(self, column: int) -> str:
        """The rows of a header are read together where that makes sense, as in Action over Points."""
        grid, own = self.grid, self.grid.shown(self.main, column)
        parts = list(dict.fromkeys(filter(None, (grid.shown(row, column) for row in self.header))))
        whole = " ".join(parts)
        if not parts:  # the heading before may be merged over this column too
            return grid.typed(*grid.merged.get((self.header[-1], column), (self.main, column)))
        spanned = f"{self._spanning(column)} {whole}".strip()
        others = [] if own and not _UNIT.fullmatch(own) else parts
        readings = (spanned, whole, " ".join(parts[-2:]), own, *others)
        return next((text for text in readings if key_of(self.block, text)), whole)

    def _spanning(self, column: int) -> str:
        """The heading of a group of columns, which is typed over the first of them only."""
        top = self.header[0]
        if len(self.header) == 1 or self.grid.typed(top, column):
            return ""
        return next(filter(None, (self.grid.typed(top, left) for left in reversed(range(column)))), "")


def tables_in(book: Book) -> list[SheetTable]:
    for headers_in in (_known_headers, _likely_header):
        if found := [
            each for n, grid in enumerate(book.grids) for each in _tables(grid, n, headers_in(grid))
        ]:
            break
    return found


def _known_headers(grid: Grid) -> dict[int, Block]:
    headers = dict[int, Block]()
    for row, cells in enumerate(grid.rows):
        block = block_headed_by(cells)
        is_free_above = row > 0 and row - 1 not in headers
        if not block and is_free_above and _only_words(cells) and _only_words(grid.rows[row - 1]):
            width = max(len(cells), len(grid.rows[row - 1]))
            block = block_headed_by([grid.typed(row, k) or grid.typed(row - 1, k) for k in range(width)])
        if block and headers.get(row - 1) != block:
            headers[row] = block
    return headers


def _likely_header(grid: Grid) -> dict[int, Block]:
    """Guesses that a row of words above a row of numbers is a header, so that the user can be asked."""
    for row, (cells, below) in enumerate(zip(grid.rows, grid.rows[1:], strict=False)):
        if _only_words(cells) and sum(map(bool, cells)) > _LEAST_NUMBERS <= sum(map(str.isdigit, below)):
            return {row: "profiles"}
    return {}


def _tables(grid: Grid, number: int, headers: dict[int, Block]) -> Iterator[SheetTable]:
    bands: list[range] = []
    for main, block in headers.items():
        free = bands[-1].stop if bands else 0
        above = itertools.takewhile(
            partial(_may_be_headings, grid), range(main - 1, max(free, main - _MOST_ROWS) - 1, -1)
        )
        top = min((row for row in above if _adds_headings(grid, block, row, main)), default=main)
        below = main + 1 not in headers and _adds_headings(grid, block, main + 1, main)
        bands.append(range(top, main + 2 if below else main + 1))
    ends = [*(band.start for band in bands[1:]), len(grid.rows)]
    top = 0
    for (main, block), band, end in zip(headers.items(), bands, ends, strict=False):
        body = range(band.stop, end)
        yield SheetTable(block, grid, number, band, main, body, range(top, band.start))
        most = 2 if block == "profiles" else 1  # cells in a title's row
        top = max((row + 1 for row in body if sum(map(bool, grid.rows[row])) > most), default=band.stop)


def _may_be_headings(grid: Grid, row: int) -> bool:
    return not any(grid.rows[row]) or _only_words(grid.rows[row])


def _adds_headings(grid: Grid, block: Block, row: int, main: int) -> bool:
    """Whether the row is part of the header, and not a title, a section name or a profile."""
    if row >= len(grid.rows) or not _only_words(grid.rows[row]):
        return False
    filled = {column: cell for column, cell in enumerate(grid.rows[row]) if cell}
    first = next(column for column, cell in enumerate(grid.rows[main]) if cell)
    if list(filled) == [first]:
        return False
    return any(
        key_of(block, cell) or _UNIT.fullmatch(cell) or key_of(block, " ".join(pair))
        for column, cell in filled.items()
        for pair in [(cell, grid.typed(main, column)) if row < main else (grid.typed(main, column), cell)]
        if all(pair) or key_of(block, cell)
    )


def _only_words(cells: list[str]) -> bool:
    return any(cells) and not any(re.match(rf"[-+]?\d|{UNCALCULATED}", cell) for cell in cells)
