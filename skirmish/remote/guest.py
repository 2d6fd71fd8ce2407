"""One player's part in a hosted battle: agreeing to it, the seat, the chat, and the note for coming back."""

import queue
import time
from collections.abc import Callable
from functools import partial

from skirmish.army.drafts import ForceDraft
from skirmish.files.errors import BadInput
from skirmish.remote import forces, messages, validation
from skirmish.remote.client import Client
from skirmish.remote.invitations import Invitation
from skirmish.remote.notes import Notebook
from skirmish.remote.seat import RemoteSeat
from skirmish.table.layout import Point
from skirmish.wording import capitalised

LINE_DOWN = "The line to the host is down."
PAUSED = "The host cannot save the battle, so play waits until it can."
SEAT_WAS_TAKEN = (
    "Another computer has had your seat, with the same invitation. "
    "If it was not yours, somebody else has seen all that your side knows, and may have played it."
)
_MOST_AT_ONCE = 20  # messages, so that a window keeps drawing


def what_is_trusted(opening: messages.Opening) -> str:
    """What no check can prevent, which a guest must know before agreeing."""
    opponent = "Your opponent is the host, and its window shows only its own side."
    who = f"{opponent} But the" if opening.host_plays else "The"
    return (
        f"{who} host's computer keeps your blinds in a file, which its owner could read with other tools. "
        "Nobody can foresee a roll. You are told if another computer takes your seat."
    )


class Guest:
    def __init__(
        self, invitation: Invitation, wake: Callable[[], object] = lambda: None, hosting: bool = False
    ) -> None:
        """`wake` is called on another thread whenever there is something for `poll` to do."""
        self.address, self.notebook = invitation.address, Notebook(invitation, hosting)
        self.note, self._hosting = self.notebook.note, hosting
        self.seat: RemoteSeat | None = None
        self.seats: messages.Seats | None = None  # while the line is up
        self.chat: list[tuple[int, str]] = []
        self.said = 0  # chat lines received since joining
        self.pointed: list[tuple[Point, float]] = []  # each place pointed at, and the time
        self.refusal = ""  # why the host refused the last message
        self.ended = ""  # why the connection was closed for good
        self.paused = False
        self.down_since: float | None = time.monotonic()
        self._connect = partial(Client, invitation, self.notebook, wake)
        self.client, self._asked = self._connect(), False

    def take_the_seat_back(self) -> None:
        self.ended, self.client = "", self._connect()

    def poll(self, wait: float = 0.0) -> None:
        """Sends the seat's waiting actions, and handles the messages that have arrived."""
        if (seat := self.seat) and seat.steps:
            self.notebook.note_sent(act := messages.Act(mark=seat.mark, steps=seat.steps))
            self._asked = self.client.send(act)
            seat.steps, seat.answered = [], False
        for number in range(0 if self.ended else _MOST_AT_ONCE):
            try:
                self._take(self.client.inbox.get(timeout=0 if number else wait))
            except queue.Empty:
                return
            except Exception as error:  # a host may send anything
                why = error if isinstance(error, BadInput) else "the host sent a battle that makes no sense."
                self._take(messages.refusing(capitalised(why), final=True))
                return

    def _take(self, message: messages.FromHost | None) -> None:
        seat = self.seat
        match message:
            case None:
                self._drop()
            case messages.Answer(final=True):
                self._drop()
                self.ended = message.refusal or "The host has closed the line."
                self.client.close()
            case messages.Paused():
                self.paused, self.down_since = message.paused, None
            case messages.Opening():
                self._open(message)
            case _ if seat is None:
                validation.require(False, "news of a battle before the battle itself")
            case messages.Answer():
                self.refusal = message.refusal or self.refusal
                if message.to_act:
                    self._asked, seat.answered = False, True
            case messages.Seats():
                self.seats, self.down_since = message, None
                self.note.taken |= message.seatings > 1
                self.note.away |= self.note.taken or bool(message.levels[seat.side])
            case messages.StateUpdate():
                seat.take(message)
                seat.answered = not self._asked
            case messages.Chat():
                self.chat = ([] if message.afresh else self.chat)[-messages.MOST_CHAT :] + message.lines
                self.said += 0 if message.afresh else len(message.lines)
            case messages.PointAt():
                self.pointed = [*self.pointed[-7:], (message.at, time.monotonic())]

    def _drop(self) -> None:
        self.seats, self._asked, self.down_since = None, False, self.down_since or time.monotonic()
        self.paused = False
        if self.seat:
            self.seat.steps, self.seat.answered = [], False

    def _open(self, opening: messages.Opening) -> None:
        committed = self.note.commitment in ("", opening.commitment)
        validation.require(committed, "other dice than it first committed to")
        if self.seat and self.seat.agreement == opening:
            return
        validation.require(not (self.seat and self.seat.begun), "other terms than were agreed")
        self.seat = RemoteSeat(opening, self.note, self._hosting)
        self.note.commitment = opening.commitment
        self.note.title = f"{self.seat.terms.name}, as {self.seat.terms.sides[opening.side].name}"
        self.notebook.save()

    def seat_warning(self) -> str:
        """A warning, given once, that another computer has had the seat. The caller must show it."""
        if not self.seats or self.seats.seatings <= self.note.seatings:
            return ""
        self.note.seatings = self.seats.seatings
        self.notebook.save()
        return SEAT_WAS_TAKEN

    def tell(self, message: messages.FromGuest) -> None:
        if not self.client.send(message):
            self.refusal = LINE_DOWN

    def agree(self) -> None:
        assert self.seat is not None
        self.tell(messages.Agree(revision=self.seat.agreement.revision))

    def bring(self, force: ForceDraft) -> None:
        assert self.seat is not None
        self.tell(messages.Bring(force=forces.as_sent(force, self.seat.terms.rules)))

    def finish(self) -> None:
        """Tells the host that the result has arrived. Call it after saving the replay."""
        self.client.send(messages.Done())
        self.notebook.discard()
