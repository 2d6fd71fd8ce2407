"""One player's part in a hosted battle: agreeing to it, the seat, the chat, and the note for coming back."""

import hashlib
import json
import queue
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from skirmish.army.drafts import ForceDraft
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import user_folder
from skirmish.files.models import Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file
from skirmish.remote import JOINED, distrust, forces, messages
from skirmish.remote.invitations import Invitation
from skirmish.remote.line import Line
from skirmish.remote.seat import RemoteSeat
from skirmish.table.layout import Point
from skirmish.wording import capitalised

LINE_DOWN = "The line to the host is down."
_MOST_AT_ONCE = 20  # messages, so that a window keeps drawing


class Note(BaseModel):
    format: Literal["skirmish-joined"] = "skirmish-joined"
    version: Annotated[Whole, readable_version(1)] = 1
    invitation: str
    title: str = ""
    commitment: str = ""  # as it was first given, so that a host cannot change its dice overnight
    standing: dict[str, Literal["follow", "watch", "stay"]] = Field(default_factory=dict)


def read_note(path: Path) -> Note:
    document = read_json(path)
    with within(path):
        return check(Note, document)


class Guest:
    def __init__(
        self, invitation: Invitation, wake: Callable[[], object] = lambda: None, hosting: bool = False
    ) -> None:
        """`wake` is called on another thread whenever there is something for `keep_up` to do."""
        name = hashlib.sha256(f"{invitation.token}{invitation.fingerprint}".encode()).hexdigest()[:20]
        # A host's own notes are kept apart, since it is the hosted battle that it carries on with.
        self.address, self._path = (
            invitation.address,
            user_folder() / JOINED / ("own" * hosting) / f"{name}.json",
        )
        self.note = read_note(self._path) if self._path.exists() else Note(invitation="")
        self.note.invitation = str(invitation)
        self.seat: RemoteSeat | None = None
        self.seats: messages.Seats | None = None  # while the line is up
        self.chat: list[tuple[int, str]] = []
        self.said = 0  # lines that have come while it listened
        self.pointed: list[tuple[Point, float]] = []  # with when
        self.refusal = self.ended = ""  # of the last message; of the guest or the host, for good
        self.down_since: float | None = time.monotonic()
        self.line, self._asked = Line(invitation, wake), False

    def keep_up(self, wait: float = 0.0) -> None:
        """Sends what the seat has been given, and takes what has come."""
        if (seat := self.seat) and seat.steps:
            self._asked = self.line.send(messages.Act(mark=seat.mark, steps=seat.steps))
            seat.steps, seat.answered = [], False
        for number in range(0 if self.ended else _MOST_AT_ONCE):
            try:
                self._take(
                    self.line.heard.get(timeout=wait) if wait and not number else self.line.heard.get_nowait()
                )
            except queue.Empty:
                return
            except Exception as error:  # a host may send anything
                why = (
                    str(error)
                    if isinstance(error, BadInput)
                    else "the host sent a battle that makes no sense."
                )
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
                self.line.close()
            case messages.Opening():
                self._open(message)
            case _ if seat is None:
                distrust.require(False, "news of a battle before the battle itself")
            case messages.Answer():
                self.refusal = message.refusal or self.refusal
                if message.to_act:
                    self._asked, seat.answered = False, True
            case messages.Seats():
                self.seats, self.down_since = message, None
            case messages.State():
                seat.take(message)
                seat.answered = not self._asked
            case messages.Chat():
                self.chat = ([] if message.afresh else self.chat)[-messages.MOST_CHAT :] + message.lines
                self.said += 0 if message.afresh else len(message.lines)
            case messages.PointAt():
                self.pointed = [*self.pointed[-7:], (message.at, time.monotonic())]

    def _drop(self) -> None:
        self.seats, self._asked, self.down_since = None, False, self.down_since or time.monotonic()
        if self.seat:
            self.seat.steps, self.seat.answered = [], False

    def _open(self, opening: messages.Opening) -> None:
        distrust.require(
            self.note.commitment in ("", opening.commitment), "other dice than it first committed to"
        )
        if self.seat and self.seat.agreement == opening:
            return
        distrust.require(not (self.seat and self.seat.begun), "other terms than were agreed")
        self.seat = RemoteSeat(opening)
        self.note.commitment = opening.commitment
        self.note.title = f"{self.seat.terms.name}, as {self.seat.terms.sides[opening.side].name}"
        self.keep_note()

    def keep_note(self) -> None:
        with suppress(BadInput, OSError):  # the invitation still works, if it is pasted again
            make_folder(self._path.parent)
            self._path.parent.chmod(0o700)
            write_file(self._path, json.dumps(self.note.model_dump()))

    def tell(self, message: messages.FromGuest) -> None:
        if not self.line.send(message):
            self.refusal = LINE_DOWN

    def agree(self) -> None:
        assert self.seat is not None
        self.tell(messages.Agree(revision=self.seat.agreement.revision))

    def bring(self, force: ForceDraft) -> None:
        assert self.seat is not None
        self.tell(messages.Bring(force=forces.as_sent(force, self.seat.terms.rules)))

    def finish(self) -> None:
        """Once the replay is safe: the host need not keep the battle for this seat any longer."""
        self.line.send(messages.Done())
        with suppress(OSError):
            self._path.unlink()
