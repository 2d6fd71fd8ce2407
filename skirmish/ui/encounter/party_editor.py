"""The changes that the encounter form makes to the book of parties. Each is saved as it is made."""

from collections.abc import Callable
from operator import setitem

from skirmish.bridge.encounter import Explorer, Role
from skirmish.bridge.explorers import roll_explorer
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.parties import Fought, Party
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.party_sheet import State, heads_in_words
from skirmish.dice.streams import Stream, fresh_seed
from skirmish.files.errors import BadInput

_SUCCESSOR = "Successor"


class PartyEditor:
    def __init__(self, book: PartyBook) -> None:
        self.book, self.trouble, self._news = book, "", ""
        self.refusal = ""  # why the last change was not made as it was asked for

    @property
    def party(self) -> Party:
        return self.book.party

    def set(self, holder: object, key: str, value: object) -> None:
        self.do(setattr, holder, key, value)

    def set_heads(self, role: Role, state: State, count: int) -> None:
        sheet = self.party.sheet
        least = sheet.with_names(role, state)
        self.do(setitem, sheet.heads(state), role, max(least, count))
        if count < least:
            names = heads_in_words(least, role, state)
            self.refusal = f"You have named {names}. To have fewer, change or remove them under People."

    def do(self, change: Callable[..., object], *details: object) -> None:
        change(*details)
        self.save()

    def set_explorer(self, key: str, value: object) -> None:
        sheet = self.party.sheet
        self.set(sheet, "explorer", sheet.explorer.model_copy(update={key: value}))

    def set_talent(self, talent: str, level: int) -> None:
        self.set_explorer("talents", self.party.sheet.explorer.talents.model_copy(update={talent: level}))

    def roll_explorer(self) -> None:
        sheet, rolled = self.party.sheet, roll_explorer(Stream(fresh_seed()))
        name = _SUCCESSOR if sheet.explorer_is else sheet.explorer.name
        self.do(sheet.hand_over, Explorer(name=name, **rolled))

    def blank_successor(self) -> None:
        self.do(self.party.sheet.hand_over, Explorer(name=_SUCCESSOR))

    def add_party(self) -> None:
        self.book.parties.append(Party(name=f"Expedition {len(self.book.parties) + 1}"))

    def delete_party(self) -> None:
        self.book.parties = [party for party in self.book.parties if party is not self.party]

    def undo_update(self) -> None:
        self.do(self.party.undo)

    def keep_outcome(self, outcome: Outcome) -> None:
        """Raises if the save fails, so that the caller can keep the battle."""
        self.party.unread = Fought(encounter=self.party.document(), outcome=dict(outcome))
        self._write()

    def save(self) -> None:
        self.refusal = ""
        try:
            self._write()
        except BadInput as error:
            self.trouble = f"Your parties are not being saved. {error}"

    def _write(self) -> None:
        # Keep the last save's message, or the next keystroke's save would clear it.
        self.trouble = self._news = " ".join(self.book.save()) or self._news
