"""The battle screen, with chat, pointing and the state of the line, for two players who are apart."""

import time
from collections.abc import Callable
from functools import partial

import pygame

from skirmish.ai.levels import HUMAN
from skirmish.draw.colours import BLOOD, IVORY, SIDE_COLOURS, lit
from skirmish.draw.terrain.table_art import TableArt
from skirmish.files.errors import BadInput
from skirmish.remote import messages
from skirmish.remote.guest import LINE_DOWN
from skirmish.table.layout import Point
from skirmish.ui.app import App
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.slots import keep_replay
from skirmish.ui.remote.chat import draw_chat, open_chat
from skirmish.ui.remote.session import Session

_POINT_SECONDS, _CHAT_SECONDS = 3.0, 12.0
_UNHEARD = "Your friend has not seen this result. To show it, host it again under Play online."
Ended = Callable[[Match], str]  # keeps what came of the battle, and gives a line for the last sheet


class RemoteTable(BattleScreen):
    def __init__(
        self, app: App, session: Session, art: TableArt, leave: Callback, ended: Ended | None
    ) -> None:
        self._session, self._ended = session, ended
        label = "Back to the expedition" if ended else "Leave the table"
        exits = launching.exits_for(
            app, session.own.terms.rules, lambda: session.match.account(), leave, label, self._finish
        )
        super().__init__(app, session, art, exits)
        self._aiming = False  # the next click points
        self._own_points: list[tuple[Point, float]] = []
        self._said, self._said_at = session.guest.said, -_CHAT_SECONDS
        self._last_point = 0.0
        self._fading = False  # chat or pointing is on show

    def _finish(self) -> str:
        seat = self._session.own
        dice, kept_before = seat.finding.words, False
        if server := self._session.server:
            kept_before, other = server.hosted.arranged.told[seat.side], 1 - seat.side
            unheard = not (server.hosted.present[other] or server.hosted.arranged.told[other])
            dice = _UNHEARD if unheard else ""
        try:
            note = self._ended(self._session.match) if self._ended else ""
            if not (self._ended or kept_before):
                keep_replay(seat.terms.name, seat.record)
        except BadInput as error:
            return f"{dice} It could not be kept: {error}"
        self._session.guest.finish()
        return f"{dice} {note}"

    def update(self, seconds: float) -> None:
        guest = self._session.guest
        seat, known = self._session.own, len(self._session.own.entries_since(0))
        theirs = seat.view().deciding == 1 - seat.side
        self._session.poll(self._app)
        if theirs and len(seat.entries_since(0)) < known:
            self.refuse(f"{seat.terms.sides[1 - seat.side].name} has taken that back.")
        if guest.refusal:
            self.refuse(guest.refusal)
            guest.refusal = ""
        if guest.said != self._said:
            self._said, self._said_at = guest.said, time.monotonic()
        if guest.pointed and guest.pointed[-1][1] != self._last_point:
            at, self._last_point = guest.pointed[-1]
            self.viewport.bring_into_view(at)
        super().update(seconds)
        self._session.poll(self._app)  # so that what was just ordered goes in this frame

    def pointer_event(self, event: pygame.Event) -> None:
        if not (self._aiming and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)):
            super().pointer_event(event)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._aiming = False
            if event.button == pygame.BUTTON_LEFT:
                self._point()

    def _point(self) -> None:
        (x, y), layout = self.pointing.place, self._session.own.terms.layout
        if 0 <= x <= layout.width and 0 <= y <= layout.depth:
            self._own_points = [*self._own_points[-7:], ((x, y), time.monotonic())]
            self._session.guest.tell(messages.PointAt(at=(x, y)))

    def _draw_notice(self, frame: Box, notice: str) -> None:
        """One card holds the notice, the chat and the state of the line, so that none covers another."""
        session, ui, side = self._session, frame.ui, self._session.own.side
        ui.surface.set_clip(frame)
        own = self._ripples(ui, self._own_points, side)
        theirs = self._ripples(ui, session.guest.pointed, 1 - side)
        ui.surface.set_clip(None)
        corner, down = frame.inset(6), "" if session.guest.seats else LINE_DOWN
        tip = "Then click the table, and both of you see it. Or press F3 with the pointer on the place."
        aim = partial(setattr, self, "_aiming", not self._aiming)
        corner.take_top(26, gap=6).take_right(190).buttons(
            Button("Chat", partial(open_chat, self._app, session), "f2", barred=down),
            Button("Point", aim, chosen=self._aiming, barred=down, tip=tip),
            size=15,
        )
        ui.key("f3", self._point)
        if button := self._seat_button():
            corner.take_top(28, gap=6).take_right(316).buttons(button, size=15)
        status, talking = session.status(), time.monotonic() - self._said_at < _CHAT_SECONDS

        def fill(card: Box) -> None:
            for words in filter(None, (notice, status)):
                card.paragraph(words, 15, BLOOD, "bold")
            if talking:
                draw_chat(card, session, 4)

        if notice or status or talking:
            corner.card(300, fill, "topright", margin=8, solid=False)
        self._fading = own or theirs or talking

    def _seat_button(self) -> Button | None:
        """A button for getting a player back into an empty or taken seat."""
        session, guest, side = self._session, self._session.guest, self._session.own.side
        if session.own.battle:
            return None
        if guest.ended == messages.SEAT_TAKEN:
            return Button("Take your seat back", guest.take_the_seat_back)
        if not session.is_human(side):
            take_it_back = partial(session.set_player, side, HUMAN)
            return Button("The computer has your seat. Take it back", take_it_back)
        if session.server and guest.seats and not guest.seats.present[1 - side]:
            return Button("Copy your friend's invitation", partial(session.copy_invitation, self._app))
        return None

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        self.busy |= self._fading or not self._session.guest.client.inbox.empty()

    def _ripples(self, ui: Ui, points: list[tuple[Point, float]], side: int) -> bool:
        """Draws rings at the places lately pointed at. Returns True if there are any."""
        pen, now = TablePen(ui.surface, self.viewport.camera, ui.scale), time.monotonic()
        fresh = [(at, now - when) for at, when in points if now - when < _POINT_SECONDS]
        for at, age in fresh:
            for lag in (0.0, 0.5):
                inches = ui.px(8 + 34 * ((age + lag) % 1)) / pen.camera.scale
                pen.ring(IVORY, at, inches, 5)
                pen.ring(lit(SIDE_COLOURS[side], 0.15), at, inches + 1 / pen.camera.scale, 3)
        return bool(fresh)
