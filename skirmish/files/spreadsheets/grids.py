"""A spreadsheet's cells, whatever kind of file held them."""

from dataclasses import dataclass, field

from skirmish.files.errors import BadInput

MOST_ROWS, MOST_COLUMNS = 5000, 200
UNCALCULATED = "\0"  # stands for a formula whose value was not saved
Value = str | float | None


@dataclass(frozen=True)
class Grid:
    """One tab's cells. Rows and columns count from 0."""

    tab: str  # its name, if the file has several
    rows: list[list[str]]
    merged: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)  # to its top-left cell
    unread: dict[int, str] = field(default_factory=dict)  # a complaint for each row whose cells are in doubt
    hidden_rows: frozenset[int] = frozenset()  # by hand, by a filter or in a folded group
    hidden_columns: frozenset[int] = frozenset()
    struck: dict[tuple[int, int], bool] = field(default_factory=dict)  # True if all its text is, not part

    def typed(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def shown(self, row: int, column: int) -> str:
        """The cell's text, repeating that of a merged cell down its first column."""
        top, left = self.merged.get((row, column), (row, column))
        return self.typed(top, column) if left == column else ""

    def cell(self, row: int, column: int) -> str:
        """The cell's name for a message, such as "cell B3"."""
        return f"cell {letters(column)}{row + 1}" + (f' of "{self.tab}"' if self.tab else "")


@dataclass(frozen=True)
class Book:
    grids: list[Grid]
    separator: str = ""  # none for xlsx
    packed: bytes = b""  # the xlsx itself
    hidden_tabs: tuple[str, ...] = ()


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def within_limits(rows: list[list[str]]) -> list[list[str]]:
    while rows and not any(rows[-1]):
        rows.pop()
    if len(rows) > MOST_ROWS or any(any(row[MOST_COLUMNS:]) for row in rows):
        raise too_large()
    return [row[:MOST_COLUMNS] for row in rows]


def too_large() -> BadInput:
    return BadInput(f"a sheet has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
