"""The right-hand page of the lab: the profiles as understood, and then their verdicts."""

from itertools import pairwise
from typing import Any

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.lab.results.report import TONES, number, span, understood
from skirmish.lab.statistics.verdicts import FAIR_WITHIN
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Spot, Ui

_STEP = 27
_WIDEST = 2.5  # times its price, at the end of a bar


def _cells(row: Rect, shares: tuple[float, ...]) -> list[Rect]:
    edges = [row.left + round(row.width * sum(shares[:k]) / sum(shares)) for k in range(len(shares) + 1)]
    return [Rect(left, row.top, right - left, row.height) for left, right in pairwise(edges)]


def _line(
    ui: Ui, cells: list[Rect], texts: tuple[str, ...], centred: range, style: str, size: int = 16
) -> None:
    for column, (cell, text) in enumerate(zip(cells, texts, strict=False)):
        at, anchor = (cell.center, "center") if column in centred else (cell.midleft, "midleft")
        ui.text(text, at, size, BLOOD if text == "UNARMED" else INK, style, anchor, cell.width - ui.px(6))


def _headed(
    ui: Ui, room: Rect, shares: tuple[float, ...], headings: tuple[str, ...], centred: range, count: int
) -> Rect:
    """Gives the room for the rows."""
    step = ui.px(_STEP)
    body = Rect(room.left, room.top + step + ui.px(3), room.width, room.height - step - ui.px(3))
    width = room.width - ui.px(16) * (count > body.height // step)
    _line(ui, _cells(Rect(room.topleft, (width, step)), shares), headings, centred, "bold", 15)
    ui.rule(room.left, room.right, room.top + step)
    return body


def draw_profiles(ui: Ui, room: Rect, scroller: Scroller, profiles: list[dict[str, Any]]) -> None:
    table, shares, centred = understood(profiles), (18, 10, *[4] * 6, 5.5, 19, 19, 8), range(2, 9)
    body = _headed(ui, room, shares, table.headings, centred, len(table.rows))
    for row, texts in scroller.rows(ui, body, ui.px(_STEP), table.rows):
        _line(ui, _cells(row, shares), texts, centred, "regular")
        ui.spots.append(Spot(row, tip="; ".join(filter(None, (texts[0], texts[9], texts[10])))))


def draw_verdicts(ui: Ui, room: Rect, scroller: Scroller, profiles: list[dict[str, Any]]) -> None:
    shares, centred = (22, 8, 10, 15, 10, 35), range(1, 5)
    body = _headed(
        ui,
        room,
        shares,
        ("Profile", "Price", "Fair price", "95% interval", "Verdict"),
        centred,
        len(profiles),
    )
    scale = _cells(Rect(room.topleft, (room.width - ui.px(16), ui.px(_STEP))), shares)[5]
    for words, ratio in (("half", 0.5), ("its price", 1), ("double", 2)):
        ui.text(words, (_along(scale, ratio), scale.centery), 15, FADED, "italic", "center")
    for row, found in scroller.rows(ui, body, ui.px(_STEP), profiles):
        cells, tested = (
            _cells(Rect(row.topleft, (room.width - ui.px(16), row.height)), shares),
            found["fair"] is not None,
        )
        worth = (number(found["fair"]), span(found["interval"])) if tested else ("–", "–")
        _line(ui, cells, (found["name"], number(found["price"]), *worth), centred, "regular")
        red, green, blue, _ = pygame.Color(TONES[found["verdict"]])
        ui.text(found["verdict"], cells[4].center, 17, (red, green, blue), "bold", "center")
        ui.spots.append(Spot(row, tip=f"{found['name']} fought in {found['games']} battles. {found['why']}"))
        bar = cells[5]
        fair_from, fair_to = (_along(bar, 1 + way * FAIR_WITHIN) for way in (-1, 1))
        ui.surface.fill((208, 206, 160), (fair_from, bar.top, fair_to - fair_from, bar.height))
        pygame.draw.line(ui.surface, FADED, (_along(bar, 1), bar.top), (_along(bar, 1), bar.bottom))
        if tested:
            low, fair, high = (
                _along(bar, v / found["price"])
                for v in (found["interval"][0], found["fair"], found["interval"][1])
            )
            pygame.draw.line(
                ui.surface, (red, green, blue), (low, bar.centery), (high, bar.centery), ui.px(2.5)
            )
            pygame.draw.aacircle(ui.surface, (red, green, blue), (fair, bar.centery), ui.px(4))


def _along(bar: Rect, ratio: float) -> int:
    return bar.left + round((bar.width - 8) * min(1.0, ratio / _WIDEST)) + 4
