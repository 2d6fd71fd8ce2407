"""The changes that the encounter form makes to the book of parties. Each is saved as it is made."""

from typing import Any

from skirmish.bridge.encounter import Explorer
from skirmish.bridge.explorers import roll_explorer
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.parties import Fought, Party
from skirmish.bridge.party_book import PartyBook
from skirmish.dice.streams import Stream, fresh_seed
from skirmish.files.errors import BadInput


class PartyEditor:
    def __init__(self, book: PartyBook) -> None:
        self.book, self.trouble, self._news = book, "", ""

    @property
    def party(self) -> Party:
        return self.book.party

    def set(self, holder: object, key: str, value: object) -> None:
        setattr(holder, key, value)
        self.save()

    def set_count(self, counts: dict[Any, int], key: str, count: int) -> None:
        counts[key] = count
        self.save()

    def set_explorer(self, key: str, value: object) -> None:
        sheet = self.party.sheet
        self.set(sheet, "explorer", sheet.explorer.model_copy(update={key: value}))

    def set_talent(self, talent: str, level: int) -> None:
        self.set_explorer("talents", self.party.sheet.explorer.talents.model_copy(update={talent: level}))

    def roll_explorer(self) -> None:
        sheet, rolled = self.party.sheet, roll_explorer(Stream(fresh_seed()))
        self.set(sheet, "explorer", Explorer(name=sheet.explorer.name, **rolled))

    def add_party(self) -> None:
        self.book.parties.append(Party(name=f"Expedition {len(self.book.parties) + 1}"))

    def delete_party(self) -> None:
        self.book.parties = [party for party in self.book.parties if party is not self.party]

    def undo_update(self) -> None:
        self.party.undo()
        self.save()

    def keep_outcome(self, outcome: Outcome) -> None:
        """A failure to save is the caller's to report, so that it can keep the battle."""
        self.party.unread = Fought(encounter=self.party.document(), outcome=dict(outcome))
        self._write()

    def save(self) -> None:
        try:
            self._write()
        except BadInput as error:
            self.trouble = f"Your parties are not being saved. {error}"

    def _write(self) -> None:
        # News stays in sight, or the next letter typed would wipe it.
        self.trouble = self._news = " ".join(self.book.save()) or self._news
