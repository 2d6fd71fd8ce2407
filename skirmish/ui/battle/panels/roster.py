"""Both sides' units, in a column beside the table."""

from collections.abc import Iterable
from functools import partial

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Result
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.captives import FREE, fates_of, is_held
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, IVORY, SIDE_COLOURS, lit
from skirmish.ui.battle.board.tags import states_of
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Hotspot

WIDTH = 172
_TALLEST, _SHORTEST, _HEAD = 34, 20, 24
# A unit's row shows the first of these states that applies.
_STATES = {
    "captive": "captive",
    "broken": "broken",
    "holding": "holding",
    "done": "done",
    "engaged": "in melee",
    "prone": "prone",
}
_GONE = {"down": "down", "fled": "fled", "safe": "left", "through": "through", "captured": "taken"}


class RosterColumn:
    def __init__(self) -> None:
        self._skipped = 0
        self.pointed_at = ""  # the unit whose row is under the pointer
        self.released: dict[str, str] = {}  # see `released`

    def draw(self, page: Box, position: Position, orders: OrderInput, active: str) -> None:
        page.ui.sheet(page, floats=False)
        room, live, self.pointed_at = page.inset(6, 6), orders.live, ""
        rows: list[Unit | int] = []
        for side in (orders.side, 1 - orders.side):
            known = (u for u in position.units.values() if u.side == side and u.status != "absent")
            rows += [side, *(unit for unit in known if unit.on_table or not unit.roster.decoy)]
        height = min(_TALLEST, max(_SHORTEST, room.height / page.ui.scale / len(rows) - 2))
        spare = max(0, len(rows) - room.rows_that_fit(height, gap=2))
        self._skipped = min(self._skipped, spare and spare + 1)
        scroll = partial(self._scroll, spare and spare + 1)
        page.ui.spots.append(Hotspot(page, scroll=scroll))
        if spare:
            room.take_bottom(height).label("Scroll for more", 14, FADED, "italic", align="center")
        for each in rows[self._skipped :][: room.rows_that_fit(height, gap=2)]:
            if isinstance(each, int):
                head = room.row(min(height, _HEAD), gap=2)
                head.label(position.terms.sides[each].name, 17, SIDE_COLOURS[each], "bold")
                continue
            row = room.row(height, gap=2)
            if row.collidepoint(page.ui.pointer):
                self.pointed_at = each.id
            if live and (orders.choices or orders.acting) and each.status not in _GONE:
                page.ui.spots.append(Hotspot(row, each.name, partial(orders.pick, each.id)))
            state = self.released.get(each.id) or _state(position, each, orders)
            _draw_row(row, each, state, orders.side, live and each.id in orders.choices, each.id == active)

    def _scroll(self, most: int, notches: int) -> None:
        self._skipped = max(0, min(most, self._skipped - notches))


def released(units: Iterable[Unit], result: Result) -> dict[str, str]:
    """A word for each unit that the end of the battle took wholly out of the enemy's hands."""
    fates = {unit.id: fates_of(unit, result) for unit in units if is_held(unit) and not unit.blind}
    return {
        id: "freed" if any(own[fate] for fate in FREE) else "fled"
        for id, own in fates.items()
        if not own["captured"]
    }


def _draw_row(row: Box, unit: Unit, state: str, viewer: int, ready: bool, active: bool) -> None:
    ui, spent = row.ui, unit.done or unit.status in _GONE
    paper = (92, 52, 30) if active else IVORY if row.collidepoint(ui.pointer) or ready else (230, 217, 186)
    pygame.draw.rect(ui.surface, paper, row, border_radius=ui.px(3))
    if ready:
        pygame.draw.rect(ui.surface, FADED, row, ui.px(1), ui.px(3))
    room, ink = row.inset(5, 1), IVORY if active else FADED if spent else INK
    secret = unit.roster.decoy or (unit.blind and unit.side != viewer)
    have, had = (unit.vit, unit.profile.vit) if unit.is_character else (unit.size, unit.roster.figures)
    count = "" if secret or unit.status in _GONE else f"Vit {have}" if unit.is_character else f"×{have}"
    tall = room.height >= ui.px(28)
    top, bottom = room.rows(4, 3, gap=0) if tall else (room, room)
    warning = GOLD if active else BLOOD if unit.broken else FADED
    if tall:
        top.take_label(count, 14, ink, side="right", gap=3)
        bottom.take_label(state, 13, warning, "italic", side="right")
        if count:
            bar = bottom.sized(70, 4, at="midleft").clip(bottom)
            ui.surface.fill(lit(FADED, 0.45), bar)
            colour = lit(SIDE_COLOURS[unit.side], 0.4 * active)
            ui.surface.fill(colour, (bar.topleft, (bar.width * have / had, bar.height)))
    else:
        top.take_label(state or count, 13, warning, side="right", gap=3)
    top.label(unit.name, 15, ink, "bold")


def _state(position: Position, unit: Unit, orders: OrderInput) -> str:
    if not unit.on_table:
        return _GONE.get(unit.status, "in reserve" if unit.status == "reserve" else "not placed")
    states = states_of(position, unit)
    if said := [words for state, words in _STATES.items() if state in states]:
        return said[0]
    standing = orders.auto.standing.get(unit.roster.id, "") if unit.side == orders.side else ""
    return standing or "ordered" * ("ordered" in states)
