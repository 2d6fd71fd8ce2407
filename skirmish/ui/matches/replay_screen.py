"""Watches a saved battle: play, step, scrub and speed. Its events are shown as stored, never judged again."""

from bisect import bisect_left, bisect_right
from functools import partial

import pygame
from pygame import Rect

from skirmish.battle import events as e
from skirmish.battle.narration import verdict
from skirmish.battle.position import Position
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, IVORY, SIDE_COLOURS
from skirmish.draw.table_art import TableArt
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.battle import figures, panel
from skirmish.ui.battle.backdrop import Backdrop
from skirmish.ui.battle.director import Director
from skirmish.ui.battle.hand_over import draw_hand_over
from skirmish.ui.battle.log_page import LogPage
from skirmish.ui.battle.shapes import Chalk
from skirmish.ui.battle.tray import draw_tray
from skirmish.ui.battle.viewport import Viewport
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.matches.match import Match

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.5: "2½×", 6.0: "6×"}


class ReplayScreen(Screen):
    def __init__(self, app: App, match: Match, art: TableArt, leave: Deed) -> None:
        self._app, self._match, self._battle, self._leave = app, match, match.battle, leave
        self._sit(match.viewers[0])
        self._viewport, self._backdrop, self._figures = (
            Viewport(match.battle.terms.layout),
            Backdrop(art),
            figures.Figures(),
        )
        self._log, self._bar, self._drag = LogPage(), Rect(), ""
        self.playing, self._speed = False, 1.0
        self._handing_over = self._guarded = (
            not match.battle.result and match.is_human(0) and match.is_human(1)
        )
        self.go_to(self.stops[0])

    def _sit(self, side: int) -> None:
        self.director = Director(seat := self._match.seat(side))
        events = [entry.event for entry in seat.entries_since(0)]
        self._rounds = [k for k, event in enumerate(events) if isinstance(event, e.RoundBegan)]
        turns = (
            k
            for k, event in enumerate(events)
            if isinstance(event, e.Changed) and event.change == "activated"
        )
        self.stops = sorted({*self._rounds[:1], *turns, len(events)})

    def close(self) -> None:
        self._backdrop.close()

    def go_to(self, entry: int) -> None:
        self.playing = False
        self.director.skip(entry) if entry > self.director.progress else self.director.rewind(entry)

    def step(self, by: int) -> None:
        at = self.director.progress
        index = bisect_right(self.stops, at) if by > 0 else bisect_left(self.stops, at) - 1
        self.go_to(self.stops[max(0, min(len(self.stops) - 1, index))])

    def _toggle(self) -> None:
        playing = not self.playing
        self.go_to(self.director.progress if self.director.playing else self.stops[0])
        self.playing = playing

    def _look_from(self, side: int) -> None:
        if self._guarded and side != self.director.side:
            self._handing_over, self.playing = True, False
        # Once they have deployed, both sides see every entry.
        left = self.stops[-1] - self.director.progress
        self._sit(side)
        self.director.rewind(max(self.stops[0], self.stops[-1] - left))

    def update(self, seconds: float) -> None:
        if self.playing:
            self.director.update(seconds * self._speed)
            self.playing = self.director.lively

    def pointer_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._viewport.zoom(event.y, self._app.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._drag = "bar" if self._bar.inflate(20, 30).collidepoint(event.pos) else "table"
        elif event.type == pygame.MOUSEBUTTONUP:
            self._drag = ""
        if self._drag == "bar" and event.type != pygame.MOUSEWHEEL:
            wanted = (event.pos[0] - self._bar.left) / self._bar.width * self.stops[-1]
            self.go_to(min(self.stops, key=lambda stop: abs(stop - wanted)))
        elif self._drag == "table" and event.type == pygame.MOUSEMOTION:
            self._viewport.pan(*event.rel)

    def draw(self, ui: Ui) -> None:
        if self._handing_over:
            name = self._battle.terms.sides[self.director.side].name
            draw_hand_over(ui, name, partial(setattr, self, "_handing_over", False))
            ui.key("escape", self._leave)
            return
        page = Rect(ui.rect.width - ui.px(panel.WIDTH), 0, ui.px(panel.WIDTH), ui.rect.height)
        strip = Rect(0, ui.rect.height - ui.px(84), page.left + 1, ui.px(84))
        frame = Rect(0, 0, page.left, strip.top)
        self._viewport.fit(frame)
        camera, director, view = self._viewport.camera, self.director, self._battle.view(self.director.side)
        position = Position(view.terms, view.table, director.scene.units)
        ui.surface.set_clip(frame)
        self._backdrop.draw(ui, camera, view, False, None)
        self._figures.draw(ui, camera, director, position, {director.scene.active or "": GOLD})
        figures.draw_effects(ui, Chalk(ui.surface, camera, ui.scale), director)
        draw_tray(ui, frame, director, top=False)
        ui.surface.set_clip(None)
        self._draw_controls(ui, strip)
        self._draw_page(ui, page)
        self.busy = self.playing or not (self._backdrop.sharp and self._figures.sharp)

    def _draw_controls(self, ui: Ui, strip: Rect) -> None:
        ui.sheet(strip, floats=False, solid=False)
        room = strip.inflate(-ui.px(32), -ui.px(16))
        bar = self._bar = Rect(room.left, room.top + ui.px(16), room.width, ui.px(8))
        whole = max(1, self.stops[-1])
        pygame.draw.rect(ui.surface, IVORY, bar, border_radius=ui.px(4))
        pygame.draw.rect(ui.surface, FADED, bar, ui.px(1), ui.px(4))
        for number, entry in enumerate(self._rounds, 1):
            x = bar.left + bar.width * entry // whole
            pygame.draw.line(ui.surface, FADED, (x, bar.top - ui.px(12)), (x, bar.bottom))
            ui.text(str(number), (x + ui.px(3), bar.top + ui.px(1)), 14, FADED, "bold", "bottomleft")
        pygame.draw.aacircle(
            ui.surface, BLOOD, (bar.left + bar.width * self.director.progress / whole, bar.centery), ui.px(8)
        )
        row = Rect(room.left, room.bottom - ui.px(30), room.width * 3 // 5, ui.px(30))
        buttons: list[tuple[str, Deed, str]] = [
            ("Start", partial(self.go_to, self.stops[0]), "home"),
            ("Back", partial(self.step, -1), "left"),
            ("Pause" if self.playing else "Play", self._toggle, "space"),
            ("Step", partial(self.step, 1), "right"),
            ("End", partial(self.go_to, self.stops[-1]), "end"),
        ]
        for cell, (label, deed, key) in zip(columns(row, len(buttons), ui.px(5)), buttons, strict=True):
            ui.button(cell, label, deed, chosen=key == "space")
            ui.key(key, deed)
        speeds = Rect(row.right + ui.px(40), row.top, room.right - row.right - ui.px(40), row.height)
        ui.choice(speeds, _SPEEDS, self._speed, partial(setattr, self, "_speed"))

    def _draw_page(self, ui: Ui, page: Rect) -> None:
        ui.sheet(page, floats=False)
        room, terms, result = page.inflate(-ui.px(24), -ui.px(20)), self._battle.terms, self._battle.result
        y = ui.text(terms.name, room.topleft, 23, style="bold", width=room.width).bottom
        over, scene = result and self.director.progress == self.stops[-1], self.director.scene
        words = (
            verdict(terms, result.winner, result.ending)[0]
            if result and over
            else f"Round {scene.round}"
            if scene.round
            else "Deployment"
        )
        y = ui.text(words, (room.left, y), 19, BLOOD if over else INK, "bold", width=room.width).bottom
        y = ui.text(
            f"Rules: {terms.rules.name}. As seen by:",
            (room.left, y + ui.px(2)),
            15,
            FADED,
            "italic",
            width=room.width,
        ).bottom
        row = Rect(room.left, y + ui.px(4), room.width, ui.px(28))
        for side, cell in enumerate(columns(row, 2, ui.px(5))):
            secret = (
                "" if side in self._match.viewers else "The battle is not over, and this side has secrets."
            )
            ui.button(
                cell,
                terms.sides[side].name,
                partial(self._look_from, side),
                chosen=side == self.director.side,
                barred=secret,
                size=15,
            )
            pygame.draw.rect(
                ui.surface, SIDE_COLOURS[side], (cell.left, cell.bottom + ui.px(4), cell.width, ui.px(2))
            )
        keys = "Space plays and pauses. The arrow keys step."
        ui.text(keys, (room.centerx, room.bottom - ui.px(38)), 14, FADED, "italic", "midbottom", room.width)
        report, leave = columns(Rect(room.left, room.bottom - ui.px(32), room.width, ui.px(32)), 2, ui.px(5))
        ui.button(
            report, "Battle report", partial(printing.report, self._app, self._battle, self.director.side)
        )
        ui.button(leave, "Close", self._leave, "escape")
        top = row.bottom + ui.px(14)
        self._log.draw(
            ui, Rect(room.left, top, room.width, report.top - top - ui.px(28)), self.director.lines
        )
