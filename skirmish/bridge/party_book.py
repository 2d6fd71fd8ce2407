"""The file of parties, which several open copies of the game may save in turn."""

import itertools
import json
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, PrivateAttr

from skirmish.bridge.older_saves import give_ids
from skirmish.bridge.parties import Party
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import user_folder
from skirmish.files.locks import user_folder_lock
from skirmish.files.models import Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, replace_file, write_file

_VERSION = 4
_LONGEST_STEM = 50  # of a name, leaving room for a number


class PartyBook(BaseModel):
    format: Literal["skirmish-parties"] = "skirmish-parties"
    version: Annotated[Whole, readable_version(_VERSION)] = _VERSION
    parties: Annotated[list[Party], Field(min_length=1)] = [
        Party(name="First expedition", id="First expedition")
    ]
    open: Whole = 0
    _seen: list[Party] = PrivateAttr(default_factory=list)  # as they were last read or written

    @staticmethod
    def path() -> Path:
        return user_folder() / "parties.json"

    @classmethod
    def load(cls) -> "PartyBook":
        book = cls._read() if cls.path().exists() else cls()
        book._take_as_seen()
        return book

    @classmethod
    def _read(cls) -> "PartyBook":
        document = read_json(cls.path())
        with within(cls.path()):
            book = check(cls, document)
        give_ids(book.parties)
        ids = set[str]()
        for party in book.parties:
            while party.id in ids:  # it was copied by hand
                party.id += "+"
            ids.add(party.id)
        return book

    def _take_as_seen(self) -> None:
        self._seen = [party.model_copy(deep=True) for party in self.parties]

    @property
    def party(self) -> Party:
        return self.parties[self.open % len(self.parties)]

    def save(self) -> list[str]:
        """Merges in what other open copies have saved, and writes. Returns notices for the player."""
        make_folder(user_folder())
        with user_folder_lock():
            try:
                theirs, is_sound = self._read().parties if self.path().exists() else self._seen, True
            except BadInput:
                theirs, is_sound = self._seen, False
            party = self.party
            self.parties, notes = _merged(self._seen, self.parties, theirs)
            self.open = next((k for k, other in enumerate(self.parties) if other is party), 0)
            # Should the write fail, the next one must not take their changes for ours.
            self._seen = [other.model_copy(deep=True) for other in theirs]
            text = json.dumps(self.model_dump() | {"version": _VERSION}, indent=1)
            if is_sound:
                write_file(self.path(), text)
            elif copy := replace_file(self.path(), text, "parties", keep=True):
                notes.append(f"{self.path().name} could not be read, and is kept as {copy.name}.")
        self._take_as_seen()
        return notes


def _merged(
    seen: Sequence[Party], ours: Sequence[Party], theirs: Sequence[Party]
) -> tuple[list[Party], list[str]]:
    """The parties to keep, and what the player must be told. `seen` is what both started from.

    Our own objects are brought up to date in place, since the screens hold on to them.
    """
    before, there = ({party.id: party for party in parties} for parties in (seen, theirs))
    taken = {party.name for party in (*ours, *theirs)}
    kept: list[Party] = []
    notes: list[str] = []
    for party in ours:
        old, other = before.get(party.id), there.pop(party.id, None)
        if other is None and party == old:
            continue  # deleted there, and not touched here
        if other is not None and party == old:
            for field, value in other:
                setattr(party, field, value)
        elif other is not None and other not in (old, party):
            kept.append(other)
            party.id, party.name = uuid.uuid4().hex, _free_name(party.name, taken)
            taken.add(party.name)
            notes.append(f'Another open copy changed "{other.name}" too. Yours is now "{party.name}".')
        kept.append(party)
    # What we have deleted stays so, unless they have changed it.
    kept += [party for party in there.values() if party != before.get(party.id)]
    return kept or list(ours), notes


def _free_name(name: str, taken: set[str]) -> str:
    names = (f"{name[:_LONGEST_STEM]} ({number})" for number in itertools.count(2))
    return next(other for other in names if other not in taken)
