"""What a guest keeps on its own disk: the way back to its seat, its shares of the dice, and its evidence."""

import hashlib
import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from skirmish.files.errors import BadInput, within
from skirmish.files.folders import user_folder
from skirmish.files.held_files import delete_file
from skirmish.files.models import Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import write_private
from skirmish.remote import JOINED, fair_dice, messages
from skirmish.remote.invitations import Invitation

VERSION = 2


class Note(BaseModel):
    format: Literal["skirmish-joined"] = "skirmish-joined"
    version: Annotated[Whole, readable_version(VERSION)] = VERSION
    invitation: str
    title: str = ""
    commitment: str = ""  # the hash of the host's secret, kept so that it cannot change later
    standing: dict[str, Literal["follow", "watch", "stay", "march"]] = Field(default_factory=dict)
    key: int = 0  # the secret that the shares are made from. It is never sent
    release: str = ""  # under which `given` and `sent` were noted
    spent: int = 0  # shares that earlier releases gave
    given: dict[str, str] = Field(default_factory=dict)  # each seal that had a share: the other's pledge
    sent: list[str] = Field(default_factory=list)  # a hash of each action
    seatings: int = 1  # the host's count of changes of computer, as the player was last told it
    taken: bool = False  # another computer has had the seat
    away: bool = False  # another computer, or one of the computer's levels, has had it

    def share(self, number: int) -> str:
        return fair_dice.digest("share", self.key, self.spent + number)


def read_note(path: Path) -> Note:
    document = read_json(path)
    with within(path):
        return check(Note, document)


class Notebook:
    """One seat's note. Shares are given on the line's thread, so the dice never wait for the window."""

    def __init__(self, invitation: Invitation, hosting: bool = False) -> None:
        name = hashlib.sha256(f"{invitation.token}{invitation.fingerprint}".encode()).hexdigest()[:20]
        # A host's own notes go in a subfolder, so that the menu lists its battle only once.
        self._path = user_folder() / JOINED / ("own" * hosting) / f"{name}.json"
        self._token, self._lock = invitation.token, threading.RLock()
        self.note = note = read_note(self._path) if self._path.exists() else Note(invitation="")
        note.invitation, note.version, note.key = str(invitation), VERSION, note.key or fair_dice.new_secret()
        if note.release != messages.release():  # the host starts a new ledger then
            note.spent += len(note.given)
            note.release, note.given, note.sent = messages.release(), {}, []

    def hello(self) -> messages.Hello:
        computer = fair_dice.digest("computer", self.note.key)
        return messages.Hello(
            token=self._token, release=self.note.release, computer=computer, pledge=self._pledge()
        )

    def _pledge(self) -> str:
        return fair_dice.pledge_of(self.note.share(len(self.note.given)))

    def share_for(self, roll: messages.Roll) -> messages.Share:
        """A seal that is asked for again, as after a dropped line, gets the same share."""
        with self._lock:
            self.note.given.setdefault(roll.seal, roll.others_pledge)
            self.save()
            share = self.note.share(list(self.note.given).index(roll.seal))
            return messages.Share(seal=roll.seal, share=share, next_pledge=self._pledge())

    def note_sent(self, act: messages.Act) -> None:
        self.note.sent += [fair_dice.digest(step.action) for step in act.steps if step.action]
        self.save()

    def save(self) -> None:
        with self._lock:
            try:
                write_private(self._path, json.dumps(self.note.model_dump()))
            except BadInput:  # a stale note would give a share twice. The invitation still works
                self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            delete_file(self._path)
