"""Keeps the people at a real table in step with the program: which card is up, and what they have done."""

from collections.abc import Callable, Sequence

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.play.real_table.cards import Card
from skirmish.play.real_table.setting_up import checklist
from skirmish.play.real_table.teller import Teller


class Guide:
    def __init__(self, seat: Seat, is_person: Callable[[int], bool], carried_out: dict[str, int]) -> None:
        """`seat` is the one that all at the table may see. `carried_out` is kept up to date, to be saved."""
        self.seat, self._is_person, self._carried_out = seat, is_person, carried_out
        self.checklist = list(checklist(seat.view().terms, seat.opening))
        self.teller = Teller(seat, is_person, carried_out.get("entries", 0))
        self._cards = [Card("Setting up", (task,), 0) for task in self.checklist] + self.teller.history
        laid = carried_out.get("checklist", 0)
        self.at = self._furthest = laid if laid < len(self.checklist) else len(self._cards)

    @property
    def card(self) -> Card | None:
        return self._cards[self.at] if self.at < len(self._cards) else None

    @property
    def declared(self) -> Strike | None:
        """The shot that waits for the card to be put away."""
        asks = self.card.asks if self.card else None
        return asks.strike if asks and asks is self.seat.view().for_the_table else None

    @property
    def looks_back(self) -> bool:
        """Whether the card has been done already."""
        return self.at < self._furthest

    @property
    def is_up_to_date(self) -> bool:
        return not (self.card or self.seat.entries_since(self.teller.read))

    @property
    def shown(self) -> int:
        """The length of the log to show. The last card shows the corrections that have followed it too."""
        is_last = self.at >= max(len(self._cards) - 1, len(self.checklist))
        return self.teller.read if is_last else self._cards[self.at].end

    def catch_up(self, pauses: bool) -> None:
        """Makes cards of what has happened. `pauses` is whether somebody has yet to answer or roll."""
        asked = self.seat.view().for_the_table
        shot = asked if asked and asked.kind == "ruling" else None
        if shot and self._cards[-1].asks is shot:
            self.at, shot = min(self.at, len(self._cards) - 1), None
            self._furthest = min(self._furthest, len(self._cards) - 1)
        elif not (shot or self.seat.entries_since(self.teller.read)):
            return
        self._cards += self.teller.cards(shot, pauses)

    def forward(self) -> None:
        card, self.at = self.card, min(self.at + 1, len(self._cards))
        self._furthest = max(self._furthest, self.at)
        self._carried_out["checklist"] = min(self._furthest, len(self.checklist))
        # A resumed battle makes its cards afresh from an entry, so all of an entry's cards must be done.
        if card and not card.asks and not (self.card and self.card.end == card.end):
            self._carried_out["entries"] = max(card.end, self._carried_out.get("entries", 0))

    def note_up_to_date(self) -> None:
        self._carried_out["entries"] = self.teller.read

    def back(self) -> None:
        self.at = max(0, self.at - 1)

    def skip_the_checklist(self) -> None:
        while self.at < len(self.checklist):
            self.forward()

    def after_undo(self) -> None:
        count = len(self.seat.entries_since(0))
        if count < self.teller.read:
            by_hand, self.teller = self.teller.by_hand, Teller(self.seat, self._is_person, count)
            self.teller.by_hand = by_hand
        self._cards = [card for card in self._cards if card.end <= count]
        self.at, self._furthest = (min(each, len(self._cards)) for each in (self.at, self._furthest))
        self._carried_out["entries"] = min(count, self._carried_out.get("entries", 0))


class SoFar:
    """A seat whose log stops where `limit` says, for an animator that must not run ahead of the cards."""

    waiting = can_undo = False

    def __init__(self, seat: Seat, limit: Callable[[], int]) -> None:
        self._seat, self._limit, self.side = seat, limit, seat.side
        self.opening: Sequence[Unit] = seat.opening

    def view(self) -> View:
        return self._seat.view()

    def entries_since(self, count: int) -> Sequence[Entry]:
        return self._seat.entries_since(count)[: max(0, self._limit() - count)]

    def submit(self, action: Action, final: bool = False) -> None:
        self._seat.submit(action, final)

    def take_back(self) -> None:
        self._seat.take_back()
