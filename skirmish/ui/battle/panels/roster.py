"""Both sides' units, in two columns at the foot of the panel."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Result
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.captives import FREE, fates_of, is_held
from skirmish.draw.colours import FADED, GOLD, INK, IVORY, SIDE_COLOURS, lit
from skirmish.draw.figures.marks import mark
from skirmish.table.layout import Point
from skirmish.ui.battle.board.tags import states_of
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Hotspot, Ui

_ROW, _GAP = 19, 0
# A unit's row shows the first of these states that applies.
_STATES = {
    "captive": "captive",
    "broken": "broken",
    "holding": "holding",
    "done": "done",
    "engaged": "in melee",
    "prone": "prone",
}
_MARKS = {words: name for name, words in _STATES.items()}
_GONE = {"down": "down", "fled": "fled", "safe": "left", "through": "through", "captured": "taken"}


class _Row(NamedTuple):
    name: str
    side: int
    tally: str
    left: float  # the share of its figures or Vit
    state: str
    spent: bool
    ready: bool  # it can be chosen
    bright: bool
    active: bool


class Roster:
    def __init__(self) -> None:
        self._scrollers = Scroller(), Scroller()
        self._rows: list[tuple[pygame.Rect, str]] = []  # as last drawn, each with its unit
        self.released: dict[str, str] = {}  # see `released`

    def row_at(self, pixel: Point) -> str:
        return next((id for row, id in self._rows if row.collidepoint(pixel)), "")

    def hide(self) -> None:
        self._rows = []

    def draw(self, room: Box, most: float, position: Position, orders: OrderInput, active: str) -> None:
        """Takes what it needs from the foot of `room`, up to a height of `most`."""
        ui, live, sides = room.ui, orders.live, (orders.side, 1 - orders.side)
        known = [
            u for u in position.units.values() if u.status != "absent" and (u.on_table or not u.roster.decoy)
        ]
        lists = [[unit for unit in known if unit.side == side] for side in sides]
        rows = max(2, min(max(map(len, lists)), int(most / (_ROW + _GAP)) - 1))
        page = room.take_bottom((rows + 1) * (ui.px(_ROW) + ui.px(_GAP)) / ui.scale + 3, gap=3)
        self._rows = []
        page.rule(1)
        for column, side, units, scroller in zip(
            page.columns(2, gap=5), sides, lists, self._scrollers, strict=True
        ):
            column.row(_ROW, _GAP).label(position.terms.sides[side].name, 15, SIDE_COLOURS[side], "bold")
            for row, unit in scroller.shown(column, units, _ROW, _GAP):
                self._rows.append((row.copy(), unit.id))
                if live and (orders.choices or orders.acting) and unit.status not in _GONE:
                    ui.spots.append(Hotspot(row, unit.name, partial(orders.pick, unit.id)))
                state = self.released.get(unit.id) or _state(position, unit, orders)
                _draw_row(
                    row, unit, state, orders.side, live and unit.id in orders.choices, unit.id == active
                )


def released(units: Iterable[Unit], result: Result) -> dict[str, str]:
    """A word for each unit that the end of the battle took wholly out of the enemy's hands."""
    fates = {unit.id: fates_of(unit, result) for unit in units if is_held(unit) and not unit.blind}
    return {
        id: "freed" if any(own[fate] for fate in FREE) else "fled"
        for id, own in fates.items()
        if not own["captured"]
    }


def _draw_row(row: Box, unit: Unit, state: str, viewer: int, ready: bool, active: bool) -> None:
    spent, secret = (
        unit.done or unit.status in _GONE,
        unit.roster.decoy or (unit.blind and unit.side != viewer),
    )
    have, had = (unit.vit, unit.profile.vit) if unit.is_character else (unit.size, unit.roster.figures)
    count = "" if secret or unit.status in _GONE else f"Vit {have}" if unit.is_character else f"×{have}"
    bright = ready or row.collidepoint(row.ui.pointer)
    facts = _Row(
        unit.name, unit.side, count, have / had if count else 0.0, state, spent, ready, bright, active
    )
    row.ui.surface.blit(_row_picture(facts, row.size, row.ui.scale), row)


@lru_cache(maxsize=128)
def _row_picture(row: _Row, size: tuple[int, int], scale: float) -> pygame.Surface:
    ui = Ui(picture := pygame.Surface(size, pygame.SRCALPHA), scale, (-1, -1))
    whole, room = Box(ui).inflate(0, -1), Box(ui).inset(3, 0)
    paper = (92, 52, 30) if row.active else IVORY if row.bright else (230, 217, 186)
    pygame.draw.rect(picture, paper, whole, border_radius=ui.px(3))
    if row.ready:
        pygame.draw.rect(picture, FADED, whole, ui.px(1), ui.px(3))
    bar, ink = (
        room.sized(height=2, at="bottomleft").shifted(0, -1),
        IVORY if row.active else FADED if row.spent else INK,
    )
    picture.fill(
        lit(SIDE_COLOURS[row.side], 0.4 * (row.active or row.spent)), bar.move_to(width=bar.width * row.left)
    )
    if row.state and row.state not in _MARKS:
        room.take_label(row.state, 13, GOLD if row.active else FADED, "italic", side="right", gap=3)
    else:
        room.take_label(row.tally, 13, ink, side="right", gap=2)
    if row.state in _MARKS and row.state != "done":  # which its faded row shows
        badge = room.take_right(14, gap=2).sized(height=14)
        picture.blit(mark(_MARKS[row.state], badge.width), badge)
    room.label(row.name, 14, ink, "bold")
    return picture


def _state(position: Position, unit: Unit, orders: OrderInput) -> str:
    if not unit.on_table:
        return _GONE.get(unit.status, "in reserve" if unit.status == "reserve" else "not placed")
    states = states_of(position, unit)
    if said := [words for state, words in _STATES.items() if state in states]:
        return said[0]
    standing = orders.auto.standing.get(unit.roster.id, "") if unit.side == orders.side else ""
    return standing or "ordered" * ("ordered" in states)
