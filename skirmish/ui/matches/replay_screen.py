"""Watches a saved battle: play, step, scrub and speed. Its events are shown as stored, never judged again."""

from bisect import bisect_left, bisect_right
from functools import partial

import pygame
from pygame import Rect

from skirmish.battle.engine import events as e
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.views import ONLOOKER
from skirmish.battle.records.accounts import Account
from skirmish.battle.records.narration import verdict
from skirmish.draw.colours import BLOOD, FADED, GOLD, IVORY, SIDE_COLOURS
from skirmish.draw.terrain.table_art import TableArt
from skirmish.reports.fortunes import fortunes_of
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.animation.tray import draw_tray
from skirmish.ui.battle.board import figures
from skirmish.ui.battle.board.backdrop import Backdrop
from skirmish.ui.battle.board.effects import draw_effects
from skirmish.ui.battle.board.fires import draw_fires
from skirmish.ui.battle.board.viewport import Viewport
from skirmish.ui.battle.panels import panel
from skirmish.ui.battle.panels.log_page import LogPage
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import fortunes_card
from skirmish.ui.settings import view_keys

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.5: "2½×", 6.0: "6×"}
_MARGIN = 4.0  # inches round the figures
_SECRET = "The battle is not over, and this side has secrets."


class ReplayScreen(Screen):
    def __init__(self, app: App, account: Account, art: TableArt, leave: Callback) -> None:
        self._app, self._leave, record = app, leave, account.record
        self._take_seat(account)
        self._art, self._viewport = art, Viewport(account.terms.layout, app.settings.tilted)
        self._backdrop, self._figures = Backdrop(art), figures.Figures(art)
        self._log, self._bar, self._drag = LogPage(), Rect(), ""
        self.playing, self._speed = False, 1.0
        self._framed: object = None
        self.region = account.terms.layout.region
        self._fortunes = in_background(lambda: fortunes_of(record) if record else None)
        self.go_to(self.stops[0])

    def _take_seat(self, account: Account) -> None:
        self._account, self.animator = account, Animator(account.seat)
        events = list(enumerate(entry.event for entry in account.seat.entries_since(0)))
        self._rounds = [k for k, event in events if isinstance(event, e.RoundBegan)]
        turns = (k for k, event in events if isinstance(event, e.Changed) and event.change == "activated")
        self.stops = sorted({*self._rounds[:1], *turns, len(events)})

    def close(self) -> None:
        self._art.close()

    def go_to(self, entry: int) -> None:
        self.playing = False
        self.animator.skip(entry) if entry > self.animator.progress else self.animator.rewind(entry)

    def step(self, by: int) -> None:
        at = self.animator.progress
        index = bisect_right(self.stops, at) if by > 0 else bisect_left(self.stops, at) - 1
        self.go_to(self.stops[max(0, min(len(self.stops) - 1, index))])

    def _toggle(self) -> None:
        playing = not self.playing
        self.go_to(self.animator.progress if self.animator.playing else self.stops[0])
        self.playing = playing

    def _look_from(self, side: int) -> None:
        # Once they have deployed, both sides see every entry.
        left = self.stops[-1] - self.animator.progress
        self._take_seat(self._account.as_seen_by(side))
        self.animator.rewind(max(self.stops[0], self.stops[-1] - left))

    def update(self, seconds: float) -> None:
        if self.playing:
            self.animator.update(seconds * self._speed)
            for cue in self.animator.take_cues():
                self._app.speaker.play(cue)
            self.playing = self.animator.animating
        self._viewport.update(seconds)

    def _follow(self) -> None:
        """Keeps every figure in view, as large as may be, until the player takes the camera in hand."""
        viewport, scene = self._viewport, self.animator.scene
        places = [place for unit in scene.units.values() if unit.on_table for place in unit.places]
        if places and self._app.settings.follow and not (viewport.moved_by_player or viewport.gliding):
            centre, level = viewport.framing(places, _MARGIN)
            worth_it = level > viewport.level + 1 or not viewport.shows(places)
            if worth_it and (centre, level) != self._framed:
                self._framed = centre, level
                viewport.glide(centre, level)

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
        frame = Box(ui)
        page, strip = frame.take_right(panel.WIDTH), frame.take_bottom(84)
        self._viewport.fit(frame, self._app.settings.tilted)
        self._follow()
        camera, animator, view = self._viewport.camera, self.animator, self._account.seat.view()
        position = Position(view.terms, view.table, animator.scene.units)
        ui.surface.set_clip(frame)
        rings = {animator.scene.active or "": GOLD}
        self._figures.arrange(ui, camera, animator, position, rings, self._app.settings.names)
        self._backdrop.draw(ui, camera, view, self._figures.clearings)
        draw_fires(ui, camera, animator, position)
        self._figures.draw(ui.surface)
        self._figures.draw_names(ui.surface)
        draw_effects(ui, camera, animator)
        draw_tray(frame, animator, [])
        ui.surface.set_clip(None)
        self._draw_controls(strip)
        for key, callback in view_keys(self._app.settings).items():
            ui.key(key, callback)
        waiting = not self._fortunes.done()
        self._draw_page(page)
        self.busy = (
            self.playing
            or waiting
            or self._viewport.gliding
            or not (self._backdrop.sharp and self._figures.sharp)
        )

    def _draw_controls(self, strip: Box) -> None:
        ui, room = strip.ui, strip.inset(16, 8)
        ui.sheet(strip.inflate(2, 0), floats=False, solid=False)  # tuck its edge under the page's
        row, speeds = room.take_bottom(30).columns(5, 3, gap=40)
        self._draw_bar(room.take_top(16), room.take_top(8))
        buttons: list[tuple[str, Callback, str]] = [
            ("Start", partial(self.go_to, self.stops[0]), "home"),
            ("Back", partial(self.step, -1), "left"),
            ("Pause" if self.playing else "Play", self._toggle, "space"),
            ("Step", partial(self.step, 1), "right"),
            ("End", partial(self.go_to, self.stops[-1]), "end"),
        ]
        for cell, (label, callback, key) in zip(row.columns(len(buttons)), buttons, strict=True):
            ui.button(cell, label, callback, chosen=key == "space")
            ui.key(key, callback)
        ui.choice(speeds, _SPEEDS, self._speed, partial(setattr, self, "_speed"))

    def _draw_bar(self, numbers: Box, bar: Box) -> None:
        ui, whole, self._bar = bar.ui, max(1, self.stops[-1]), bar
        pygame.draw.rect(ui.surface, IVORY, bar, border_radius=bar.height // 2)
        pygame.draw.rect(ui.surface, FADED, bar, ui.px(1), bar.height // 2)
        for number, entry in enumerate(self._rounds, 1):
            tick = numbers.move(bar.width * entry // whole, 0)
            pygame.draw.line(ui.surface, FADED, tick.topleft, (tick.left, bar.bottom))
            tick.shifted(3, 0).label(str(number), 14, FADED, "bold")
        knob = (bar.left + bar.width * self.animator.progress / whole, bar.centery)
        pygame.draw.aacircle(ui.surface, BLOOD, knob, bar.height)

    def _draw_page(self, page: Box) -> None:
        ui, room, account = page.ui, page.inset(12, 10), self._account
        terms, result = account.terms, account.seat.view().result
        ui.sheet(page, floats=False)
        room.text(terms.name, 23, style="bold")
        if result and self.animator.progress == self.stops[-1]:
            room.text(verdict(terms, result.winner, result.ending)[0], 19, BLOOD, "bold", gap=2)
        else:
            number = self.animator.scene.round
            room.text(f"Round {number}" if number else "Deployment", 19, style="bold", gap=2)
        seen_by = "What both sides know." if self.animator.side == ONLOOKER else "As seen by:"
        room.text(f"Rules: {terms.rules.name}. {seen_by}", 15, FADED, "italic", gap=4)
        for side, cell in enumerate(room.row(34, gap=8).columns(2)):
            pygame.draw.rect(ui.surface, SIDE_COLOURS[side], cell.take_bottom(2, gap=4))
            name, chosen = terms.sides[side].name, side == self.animator.side
            look = partial(self._look_from, side)
            ui.button(cell, name, look, chosen=chosen, barred="" if result or chosen else _SECRET, size=15)
        report = Button("Battle report", partial(printing.report, self._app, account))
        room.take_bottom(32, gap=6).buttons(report, Button("Close", self._leave, "escape"))
        keys = "Space plays and pauses. The arrow keys step."
        room.take_bottom(17, gap=5).label(keys, 14, FADED, "italic", align="center")
        if self._fortunes.done() and (fortunes := self._fortunes.result()):
            end = self.stops[-1]  # counted from the end, entries match for both sides
            card = room.take_top(fortunes_card.HEIGHT, gap=4)
            left = end - self.animator.progress
            fortunes_card.draw_fortunes(card, fortunes, left, lambda left: self.go_to(end - left))
        self._log.draw(room, self.animator.story.passages)
