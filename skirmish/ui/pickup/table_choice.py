"""The defender picks the part of the valley to fight in, and the attacker an edge to come from."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from skirmish.battlefields.generate import laid_table
from skirmish.dice.streams import Stream, derive
from skirmish.draw.colours import BLOOD, FADED, GOLD, SIDE_COLOURS
from skirmish.draw.paper import wood
from skirmish.river.claims import Claim
from skirmish.river.laying import Valley
from skirmish.river.windows import LEAST_RIVER, Window, windows
from skirmish.scenario.pickup import MOST_SCOUTED, Ground
from skirmish.table.layout import EDGES, OPPOSITE, Edge, Region
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.pickup.rescue import keep_valley
from skirmish.ui.pickup.tile_board import TileBoard

_ATTACKER, _DEFENDER = 0, 1
_SIZES = {3: '3 × 3 tiles: 36"', 4: '4 × 4 tiles: 48"'}


def _inside(window: Window, claim: Claim) -> bool:
    return window.holds((round(claim.at[0]), round(claim.at[1])))


class TableChoice(Screen):
    def __init__(
        self,
        app: App,
        valley: Valley,
        seed: int,
        region: Region,
        names: Sequence[str],
        people: Sequence[bool],
        take: Callable[[Ground], object],
        back: Deed,
    ) -> None:
        self._app, self._valley, self._seed, self._region = app, valley, seed, region
        self._names, self._people, self._take, self._back = names, people, take, back
        self.board, self._size, self.refusal = TileBoard(region), 4, ""
        self.window: Window | None = None
        self.edge: Edge | None = None
        if not people[_DEFENDER]:
            self._resize(4)

    @property
    def unsaved(self) -> str:
        return "the valley that you laid"

    def rescue(self) -> str:
        return keep_valley(self._valley.laid, self._valley.laid, self._region, self._seed, self.window)

    def close(self) -> None:
        self.board.close()

    def _resize(self, size: int) -> None:
        self._size, self.window, self.edge = size, None, None
        if not self._people[_DEFENDER]:  # the computer likes its own claims, and plenty of river
            worth = {
                window: len(window.tiles)
                + sum(_inside(window, c) * (2 if c.player else -1) for c in self._valley.claims)
                for window in windows(self._valley.laid, size, size)
            }
            self._pick(max(worth, key=worth.__getitem__))

    def _pick(self, window: Window) -> None:
        self.window, self.refusal = window, ""
        self.edge = (
            None
            if self._people[_ATTACKER]
            else Stream(derive(self._seed, "edge", window.x, window.y)).choice(EDGES)
        )

    def _corner(self) -> tuple[int, int]:
        x, y = self.board.place(self._app.pointer)
        return math.floor(x - self._size / 2 + 1), math.floor(y - self._size / 2 + 1)

    def _window_at(self, corner: tuple[int, int]) -> Window | None:
        return next(
            (w for w in windows(self._valley.laid, self._size, self._size) if (w.x, w.y) == corner), None
        )

    def pointer_event(self, event: pygame.Event) -> None:
        if (
            event.type == pygame.MOUSEBUTTONUP
            and event.button == pygame.BUTTON_LEFT
            and self._people[_DEFENDER]
            and not self._app.ui.spot_at(event.pos)
        ):
            if window := self._window_at(self._corner()):
                self._pick(window)
            else:
                self.refusal = f"The table must hold at least {LEAST_RIVER} river tiles."

    def _done(self) -> None:
        assert self.window and self.edge
        claims = [claim for claim in self._valley.claims if _inside(self.window, claim)]
        layout, places = laid_table(self.window, self._region, self._seed, [claim.at for claim in claims])
        ours, theirs = (
            tuple(at for at, claim in zip(places, claims, strict=True) if claim.player == k) for k in (0, 1)
        )
        self._take(Ground(layout, self.edge, (ours, theirs)))
        self._back()

    def _frame(self, corner: tuple[int, int]) -> Rect:
        return self.board.square(corner).union(
            self.board.square((corner[0] + self._size - 1, corner[1] + self._size - 1))
        )

    def update(self, seconds: float) -> None:
        self.board.give_way()

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        frame, room = side_page(ui)
        ui.surface.set_clip(frame)
        self.board.fit(
            frame,
            [laid.cell for laid in self._valley.laid]
            + (self.window.cells() if self.window and not self._people[_DEFENDER] else []),
            1,
        )
        for laid in self._valley.laid:
            self.board.draw_tile(ui.surface, laid)
        for claim in self._valley.claims:
            self.board.draw_claim(ui.surface, claim)
        if self._people[_DEFENDER] and frame.collidepoint(ui.pointer):
            pygame.draw.rect(
                ui.surface,
                (252, 246, 228) if self._window_at(self._corner()) else (255, 96, 72),
                self._frame(self._corner()),
                ui.px(2),
            )
        if self.window:
            box = self._frame((self.window.x, self.window.y))
            pygame.draw.rect(ui.surface, GOLD, box.inflate(ui.px(6), ui.px(6)), ui.px(4))
            ends = {
                "north": (box.topleft, box.topright),
                "east": (box.topright, box.bottomright),
                "south": (box.bottomleft, box.bottomright),
                "west": (box.topleft, box.bottomleft),
            }
            for side, edge in enumerate((self.edge, OPPOSITE[self.edge]) if self.edge else ()):
                pygame.draw.line(ui.surface, SIDE_COLOURS[side], *ends[edge], ui.px(10))
        ui.surface.set_clip(None)
        self._draw_page(ui, room)
        self.busy = self.board.painting

    def _draw_page(self, ui: Ui, room: Rect) -> None:
        row, people = Rect(room.left, 0, room.width, ui.px(32)), self._people
        y = ui.text("Where to fight", room.topleft, 28, style="bold").bottom + ui.px(6)
        ui.choice(row.move(0, y), _SIZES, self._size, self._resize)
        y = ui.text(
            self._names[_DEFENDER],
            (room.left, y + ui.px(46)),
            22,
            SIDE_COLOURS[_DEFENDER],
            "bold",
            width=room.width,
        ).bottom
        words = (
            "Click the part of the valley that will be the table."
            if people[_DEFENDER]
            else "It has chosen the gold frame as the table."
        )
        words += " Gaps become land. Fords are added where ground would be cut off."
        y = ui.paragraph(words, Rect(room.left, y, room.width, 0), 17)
        ui.paragraph(self.refusal, Rect(room.left, y + ui.px(4), room.width, ui.px(44)), 17, BLOOD, "bold")
        if self.window:
            y = ui.text(
                self._names[_ATTACKER],
                (room.left, y + ui.px(52)),
                22,
                SIDE_COLOURS[_ATTACKER],
                "bold",
                width=room.width,
            ).bottom
            words = (
                "Choose the edge that you attack from."
                if people[_ATTACKER]
                else f"It attacks from the {self.edge}."
            )
            y = ui.paragraph(words, Rect(room.left, y, room.width, 0), 17) + ui.px(6)
            for cell, edge in (
                zip(columns(row.move(0, y), 4, ui.px(4)), EDGES, strict=True) if people[_ATTACKER] else ()
            ):
                ui.button(
                    cell,
                    edge.title(),
                    partial(setattr, self, "edge", edge),
                    chosen=edge == self.edge,
                    size=15,
                )
            words = (
                f"Each side's first {MOST_SCOUTED} claims in the frame count, "
                "unless they lie where the enemy deploys."
            )
            ui.paragraph(words, Rect(room.left, y + ui.px(46), room.width, 0), 15, FADED, "italic")
        barred = "" if self.edge else "Choose an edge first." if self.window else "Choose the table first."
        ui.button(
            row.move(0, room.bottom - ui.px(72)),
            "Use this table",
            self._done,
            "return",
            barred=barred,
            chosen=not barred,
            size=18,
        )
        ui.button(
            row.move(0, room.bottom - row.height),
            "Back",
            partial(dialogs.after_saving, self._app, self, self._back),
            "escape",
        )
