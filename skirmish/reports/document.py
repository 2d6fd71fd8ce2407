"""A report as plain parts, which a terminal and a web page each show in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class TextTable:
    title: str
    headings: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    note: str = ""
    figures: tuple[int, ...] = ()  # indexes of the right-aligned columns
    tones: dict[str, str] = field(default_factory=dict)  # a colour for a cell, by its text


@dataclass(frozen=True)
class Mark:
    label: str
    value: float
    low: float
    high: float
    colour: str = "#2b2118"


@dataclass(frozen=True)
class Plot:
    """A dot and a bar for each estimate."""

    title: str
    axis: str
    marks: list[Mark]
    even: float | None = None  # the value at which a reference line is drawn
    band: tuple[float, float] | None = None
    as_percent: bool = False


@dataclass(frozen=True)
class Example:
    """Words about some battles, with one of them to watch."""

    words: str
    replay: str  # the path of its file
    page: str  # the address of its account, from the report


Part = str | TextTable | Plot | Example


@dataclass(frozen=True)
class Document:
    title: str
    parts: list[Part]
    footnote: str = ""
