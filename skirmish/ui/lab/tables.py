"""The right-hand page of the lab: the profiles as understood, and then their verdicts."""

from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, Colour
from skirmish.lab.results.formatting import number, span
from skirmish.lab.results.report import understood
from skirmish.lab.results.worths import TONES, verdict_word
from skirmish.lab.statistics.verdicts import FAIR_WITHIN
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller
from skirmish.wording import counted

_ROW = 27
_SCROLL_BAR = 16
_WIDEST = 2.5  # the ratio of worth to price at the end of a bar


def _write(
    cells: list[Box], texts: Sequence[str], centred: range, style: str = "regular", size: int = 16
) -> None:
    for column, (cell, text) in enumerate(zip(cells, texts, strict=False)):
        colour = BLOOD if text == "UNARMED" else INK
        cell.label(text, size, colour, style, align="center" if column in centred else "left")


def _take_head(room: Box, count: int) -> Box:
    """The row for the headings, as wide as the `count` rows under it will be."""
    head = room.take_top(_ROW)
    room.rule(1)
    if count > room.rows_that_fit(_ROW, gap=0):
        head.take_right(_SCROLL_BAR)
    return head


def draw_profiles(room: Box, scroller: Scroller, profiles: list[dict[str, Any]]) -> None:
    table, shares, centred = understood(profiles), (16, 20, *[3.4] * 6, 4.5, 16, 15, 8), range(2, 9)
    _write(_take_head(room, len(table.rows)).columns(*shares), table.headings, centred, "bold", 15)
    for row, texts in scroller.shown(room, table.rows, _ROW, gap=0):
        _write(row.columns(*shares), texts, centred)
        row.tip("; ".join(filter(None, (texts[0], texts[1], texts[9], texts[10]))))


def draw_verdicts(room: Box, scroller: Scroller, profiles: list[dict[str, Any]]) -> None:
    shares, centred = (22, 7, 10, 13, 10, 14, 24), range(1, 6)
    *heads, scale = _take_head(room, len(profiles)).columns(*shares)
    _write(
        heads, ("Profile", "Price", "Fair price", "Interval", "Verdict", "Other company"), centred, "bold", 15
    )
    for words, ratio in (("its price", 1), ("double", 2)):
        room.ui.text(words, (_along(scale, ratio), scale.centery), 15, FADED, "italic", "center")
    for row, found in scroller.shown(room, profiles, _ROW, gap=0):
        *cells, verdict, wider, bar = row.columns(*shares)
        worth = ("–", "–") if found["fair"] is None else (number(found["fair"]), span(found["interval"]))
        _write(cells, (found["name"], number(found["price"]), *worth), centred)
        red, green, blue, _ = pygame.Color(TONES[found["verdict"]])
        verdict.label(verdict_word(found), 17, (red, green, blue), "bold", align="center")
        elsewhere = found["interval_elsewhere"]
        wider.label(span(elsewhere) if elsewhere else "–", 16, FADED, align="center")
        said = (found["why"], found["warning"])
        fought = f"{found['name']} fought in {counted(found['games'], 'battle')}."
        row.tip(f"{fought} {' '.join(filter(None, said))}")
        _draw_interval(bar, found, (red, green, blue))


def _draw_interval(bar: Box, found: dict[str, Any], colour: Colour) -> None:
    ui = bar.ui
    fair_from, fair_to = (_along(bar, 1 + way * FAIR_WITHIN) for way in (-1, 1))
    ui.surface.fill((208, 206, 160), (fair_from, bar.top, fair_to - fair_from, bar.height))
    pygame.draw.line(ui.surface, FADED, (_along(bar, 1), bar.top), (_along(bar, 1), bar.bottom))
    if found["fair"] is not None:
        low, high, fair = (_along(bar, v / found["price"]) for v in (*found["interval"], found["fair"]))
        pygame.draw.line(ui.surface, colour, (low, bar.centery), (high, bar.centery), ui.px(2.5))
        pygame.draw.aacircle(ui.surface, colour, (fair, bar.centery), ui.px(4))


def _along(bar: Rect, ratio: float) -> int:
    return bar.left + round((bar.width - 8) * min(1.0, ratio / _WIDEST)) + 4
