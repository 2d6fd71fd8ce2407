"""Before a battle between computers: what is on offer, the invitation, and each player's agreement."""

from functools import partial

from skirmish.army.points import refit_notice
from skirmish.battle.engine.state import State
from skirmish.battle.goals import goal_words
from skirmish.dice.streams import Stream
from skirmish.draw.colours import BLOOD, FADED, MOSS, SIDE_COLOURS
from skirmish.draw.terrain.table_art import TableArt
from skirmish.remote.guest import LINE_DOWN, what_is_trusted
from skirmish.remote.invitations import Invitation
from skirmish.remote.seat import RemoteSeat
from skirmish.rules.house_rules import changes_in
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.choosing import choose_force
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import TablePicture, open_book
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches.preparing import prepare_table
from skirmish.ui.remote.chat import draw_chat, open_chat
from skirmish.ui.remote.session import Session
from skirmish.ui.remote.table import Ended, RemoteTable
from skirmish.ui.rulebook.screen import Rulebook
from skirmish.wording import counted

_MOST_CHANGES = 8


class Lobby(Screen):
    def __init__(self, app: App, session: Session, leave: Callback, ended: Ended | None = None) -> None:
        self._app, self.session, self._then, self._ended = app, session, leave, ended
        self._picture: TablePicture | None = None
        self._copied = False

    def _leave(self) -> None:
        self.session.leave()
        self._then()

    def rescue(self) -> str:
        return self.session.rescue()

    def refuse(self, reason: str) -> None:
        self.session.guest.refusal = reason

    def update(self, seconds: float) -> None:
        app, session = self._app, self.session
        session.poll(app)
        if (seat := session.guest.seat) and seat.begun and not (session.guest.ended or app.dialog):

            def prepare() -> TableArt:
                return prepare_table(seat.terms, self._app.settings)

            def show(art: TableArt) -> None:
                session.guest.refusal = ""
                app.show(RemoteTable(app, session, art, self._leave, self._ended))

            app.show(Waiting(prepare, show, lambda _: self._leave()))

    def draw(self, ui: Ui) -> None:
        session, guest, (left, right) = self.session, self.session.guest, open_book(ui, 0.5)
        foot = left.take_bottom(38, gap=8)
        foot.take_left(110, gap=8).buttons(Button("Leave", self._leave, "escape"))
        if guest.seat is None or guest.ended:
            left.text("You cannot join" if guest.ended else "Joining…", 32, style="bold", gap=8)
            why = session.status().removesuffix(" Nothing is lost.")
            left.paragraph(why, 18, BLOOD if guest.ended else FADED)
            return
        seat, seats = guest.seat, guest.seats
        agreed = bool(seats and seats.agreed[seat.side])
        barred = "You have agreed." if agreed else "" if seats else LINE_DOWN
        label = "Waiting for the other side" if agreed else "Agree, and begin"
        ui.button(foot, label, self._agree, "return", chosen=not agreed, barred=barred, size=18)
        self._offer(left, seat)
        if session.server:
            self._invitation(right, session.server.hosted.invitation(1 - seat.side))
        elif not seat.begun:
            right.text("Before you agree", 21, style="bold", gap=4)
            right.paragraph(what_is_trusted(seat.agreement), 16, gap=8)
        right.take_bottom(30, gap=6).buttons(Button("Chat", partial(open_chat, self._app, session), "f2"))
        draw_chat(right.take_bottom(110, gap=6), session, 5)
        layout = seat.terms.layout
        self._picture = self._picture or TablePicture(layout.width, layout.depth, lambda: layout)
        self.busy = self._picture.draw(ui, right)

    def _agree(self) -> None:
        self.session.guest.refusal = ""
        self.session.guest.agree()

    def _offer(self, page: Box, seat: RemoteSeat) -> None:
        app, guest, terms, offer = self._app, self.session.guest, seat.terms, seat.agreement
        status = "" if guest.seats and not guest.paused else self.session.status()
        page.take_bottom(40, gap=4).paragraph(guest.refusal or status, 16, BLOOD, "bold")
        tied = "" if offer.budget else "This side's units are part of the battle."
        tip = "" if tied else f"In place of this one, for up to {offer.budget} points."
        page.take_bottom(32, gap=8).buttons(
            Button("Read the rules", lambda: app.show(Rulebook(app, terms.rules, partial(app.show, self)))),
            Button("Bring a force", self._bring, barred=tied, tip=tip),
        )
        page.text(terms.name, 32, style="bold")
        about = page.row(62, gap=4)
        about.paragraph(f"{terms.about} {counted(terms.rounds, 'round')}.".strip(), 16, style="italic")
        for side in (seat.side, 1 - seat.side):
            self._side(page.row(104 if side == seat.side else 64, gap=6), seat, side)
        if terms.rules.points.pay == "fitted":  # whoever pays it, since the other side's profiles are secret
            page.paragraph(refit_notice(terms.rules), 14, BLOOD)
        page.rule()
        changes = [
            f"{key} = {value}".replace("_", " ")
            for keys in changes_in(terms.rules).values()
            for key, value in keys.items()
        ]
        more = f", and {len(changes) - _MOST_CHANGES} more" if len(changes) > _MOST_CHANGES else ""
        page.text(f"Rules: {terms.rules.name}", 19, style="bold")
        differences = f"They differ from the standard: {'; '.join(changes[:_MOST_CHANGES])}{more}."
        page.paragraph(differences if changes else "Nothing differs from the standard rules.", 15)

    def _side(self, room: Box, seat: RemoteSeat, side: int) -> None:
        seats, own, offer = self.session.guest.seats, side == seat.side, seat.agreement
        head, state, colour = room.row(26, gap=1), "you" if own else "", FADED
        if seats and not own and seats.agreed[side]:
            state, colour = "has agreed", MOSS
        elif seats and not own:
            state = "is here" if seats.present[side] else "has yet to join"
        head.take_label(counted(offer.points[side], "point"), 19, style="bold", side="right")
        head.take_label(seat.terms.sides[side].name, 21, SIDE_COLOURS[side], "bold", gap=10)
        head.label(state, 16, colour, "italic")
        brought = f' Has brought "{offer.forces[side]}".' if offer.forces[side] else ""
        goal = goal_words(State(seat.terms, seat.opening, Stream(0)), side, own)
        room.paragraph(f"Must {goal}.{brought}", 16, gap=2)
        units = (u for u in seat.opening if own and u.side == side and not u.roster.decoy)
        room.paragraph(", ".join(f"{u.name} ×{u.size}" if u.size > 1 else u.name for u in units), 15, FADED)

    def _bring(self) -> None:
        app, guest = self._app, self.session.guest
        guest.refusal = ""
        choose_force(app, self.session.own.terms.rules, "Which force?", lambda draft, _: guest.bring(draft))

    def _invitation(self, page: Box, invitation: Invitation) -> None:
        line, head = str(invitation), page.row(30, gap=4)
        label = "Copied" if self._copied else "Copy it"
        page.ui.button(head.take_right(110), label, self._copy, chosen=not self._copied)
        head.label("Send your friend this line", 21, style="bold")
        for start in range(0, len(line), 60):
            page.text(line[start : start + 60], 15)
        page.paragraph("Whoever has it can take the seat, so send it privately.", 15, FADED, "italic", gap=8)

    def _copy(self) -> None:
        self._copied = self.session.copy_invitation(self._app)
