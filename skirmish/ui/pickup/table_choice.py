"""The defender picks the part of the valley to fight in, and the attacker an edge to come from."""

import math
from functools import partial

import pygame
from pygame import Rect

from skirmish.battlefields.generate import laid_table
from skirmish.dice.streams import Stream, derive
from skirmish.draw.colours import BLOOD, FADED, GOLD, IVORY, SIDE_COLOURS
from skirmish.draw.paper import wood
from skirmish.river.claims import Claim
from skirmish.river.windows import LEAST_RIVER, Window, windows
from skirmish.scenario.pickup import MOST_SCOUTED, Ground
from skirmish.table.layout import EDGES, OPPOSITE, Edge
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.pickup.tile_board import MISFIT, TileBoard
from skirmish.ui.pickup.valley_game import ValleyGame, is_click_on_the_board

_ATTACKER, _DEFENDER = 0, 1
_SIZES = {3: '3 × 3 tiles: 36"', 4: '4 × 4 tiles: 48"'}
_CLAIMS = (
    f"Each side's first {MOST_SCOUTED} claims in the frame count, unless they lie where the enemy deploys."
)


def _inside(window: Window, claim: Claim) -> bool:
    return window.holds((round(claim.at[0]), round(claim.at[1])))


class TableChoice(Screen):
    def __init__(self, app: App, game: ValleyGame) -> None:
        self._app, self._game, self._valley = app, game, game.valley
        self.board, self._size, self.refusal = TileBoard(game.region), 4, ""
        self.window: Window | None = None
        self.edge: Edge | None = None
        if not game.people[_DEFENDER]:
            self._resize(4)

    @property
    def unsaved(self) -> str:
        return "the valley that you laid"

    def rescue(self) -> str:
        return self._game.rescue(self._valley.laid, self.window)

    def close(self) -> None:
        self.board.close()

    def _resize(self, size: int) -> None:
        self._size, self.window, self.edge = size, None, None
        if not self._game.people[_DEFENDER]:  # the computer likes its own claims, and plenty of river
            worth = {
                window: len(window.tiles)
                + sum(2 if c.player else -1 for c in self._valley.claims if _inside(window, c))
                for window in windows(self._valley.laid, size, size)
            }
            self._pick(max(worth, key=worth.__getitem__))

    def _pick(self, window: Window) -> None:
        self.window, self.edge, self.refusal = window, None, ""
        if not self._game.people[_ATTACKER]:
            self.edge = Stream(derive(self._game.seed, "edge", window.x, window.y)).choice(EDGES)

    def _corner(self) -> tuple[int, int]:
        x, y = self.board.place(self._app.pointer)
        return math.floor(x - self._size / 2 + 1), math.floor(y - self._size / 2 + 1)

    def _window_at(self, corner: tuple[int, int]) -> Window | None:
        allowed = windows(self._valley.laid, self._size, self._size)
        return next((window for window in allowed if (window.x, window.y) == corner), None)

    def pointer_event(self, event: pygame.Event) -> None:
        if self._game.people[_DEFENDER] and is_click_on_the_board(self._app, event):
            if window := self._window_at(self._corner()):
                self._pick(window)
            else:
                self.refusal = f"The table must hold at least {LEAST_RIVER} river tiles."

    def _done(self) -> None:
        assert self.window and self.edge
        game, claims = self._game, [claim for claim in self._valley.claims if _inside(self.window, claim)]
        layout, places = laid_table(self.window, game.region, game.seed, [claim.at for claim in claims])
        scouted = list(zip(places, claims, strict=True))
        ours, theirs = (tuple(at for at, claim in scouted if claim.player == k) for k in (0, 1))
        game.take(Ground(layout, self.edge, (ours, theirs)))
        game.back()

    def _frame(self, corner: tuple[int, int]) -> Rect:
        opposite = corner[0] + self._size - 1, corner[1] + self._size - 1
        return self.board.square(corner).union(self.board.square(opposite))

    def update(self, seconds: float) -> None:
        self.board.yield_to_painter()

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        frame, room = side_page(ui)
        ui.surface.set_clip(frame)
        cells = [laid.cell for laid in self._valley.laid]
        if self.window and not self._game.people[_DEFENDER]:
            cells += self.window.cells()
        self.board.fit(frame, cells)
        self.board.draw_valley(ui.surface, self._valley)
        if self._game.people[_DEFENDER] and frame.collidepoint(ui.pointer):
            colour = IVORY if self._window_at(self._corner()) else MISFIT
            pygame.draw.rect(ui.surface, colour, self._frame(self._corner()), ui.px(2))
        if self.window:
            box = self._frame((self.window.x, self.window.y))
            pygame.draw.rect(ui.surface, GOLD, Box(ui, box).inset(-3), ui.px(4))
            ends = {
                "north": (box.topleft, box.topright),
                "east": (box.topright, box.bottomright),
                "south": (box.bottomleft, box.bottomright),
                "west": (box.topleft, box.bottomleft),
            }
            for side, edge in enumerate((self.edge, OPPOSITE[self.edge]) if self.edge else ()):
                pygame.draw.line(ui.surface, SIDE_COLOURS[side], *ends[edge], ui.px(10))
        ui.surface.set_clip(None)
        self._draw_page(room)
        self.busy = self.board.painting

    def _draw_page(self, room: Box) -> None:
        ui, game = room.ui, self._game
        back = partial(dialogs.after_saving, self._app, self, game.back)
        ui.button(room.take_bottom(32, gap=8), "Back", back, "escape")
        barred = "" if self.edge else "Choose an edge first." if self.window else "Choose the table first."
        use = Button("Use this table", self._done, "return", barred=barred, chosen=not barred)
        room.take_bottom(32).buttons(use, size=18)
        room.text("Where to fight", 28, style="bold", gap=6)
        ui.choice(room.row(32, gap=14), _SIZES, self._size, self._resize)
        game.write_name(room, _DEFENDER)
        words = "It has chosen the gold frame as the table."
        if game.people[_DEFENDER]:
            words = "Click the part of the valley that will be the table."
        room.paragraph(f"{words} Gaps become land. Fords are added where ground would be cut off.", 17, gap=4)
        room.take_top(44, gap=4).paragraph(self.refusal, 17, BLOOD, "bold")
        if not self.window:
            return
        game.write_name(room, _ATTACKER)
        if game.people[_ATTACKER]:
            room.paragraph("Choose the edge that you attack from.", 17, gap=6)
            edges: dict[Edge | None, str] = {edge: edge.title() for edge in EDGES}
            ui.choice(room.row(32, gap=14), edges, self.edge, partial(setattr, self, "edge"))
        else:
            room.paragraph(f"It attacks from the {self.edge}.", 17, gap=14)
        room.paragraph(_CLAIMS, 15, FADED, "italic")
