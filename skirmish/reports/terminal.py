"""A report in a terminal. Plots are left to the web page."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from skirmish.files.errors import printable
from skirmish.reports.document import Document, Example, TextTable

_WIDE = 200  # columns for a pipe or a file, so that rows stay on one line


def console(errors: bool = False) -> Console:
    found = Console(stderr=errors, highlight=False, markup=False, emoji=False)
    if not found.is_terminal:
        found.width = _WIDE
    return found


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        console(errors=True).print(_text(f"Warning: {note}"), soft_wrap=True)


def show(document: Document, on: Console) -> None:
    on.print(_text(document.title, "bold"))
    for part in document.parts:
        if isinstance(part, str):
            on.print(_text(part))
        elif isinstance(part, TextTable):
            show_table(part, on)
        elif isinstance(part, Example):
            on.print(_text(part.words))
            on.print(_text(f'  To watch one: skirmish replay "{part.replay}"'), soft_wrap=True)
    if document.footnote:
        on.print(_text(document.footnote))


def show_table(table: TextTable, on: Console) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for column, heading in enumerate(table.headings):
        number = column in table.figures
        grid.add_column(
            _text(heading), justify="right" if number else "left", no_wrap=number, overflow="fold"
        )
    for row in table.rows:
        grid.add_row(*(_text(cell, "bold" if cell in table.tones else "") for cell in row))
    on.print()
    if table.title:
        on.print(_text(table.title, "bold"))
    on.print(grid)
    if table.note:
        on.print(_text(table.note))
    on.print()
