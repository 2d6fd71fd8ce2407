"""Keeps one guest up to date. Nothing is sent unless what that seat may know has changed."""

from collections.abc import Iterator

from skirmish.battle.engine.events import Entry
from skirmish.remote import fair_dice, forces, messages, seat_json
from skirmish.remote.hosted import HostedBattle


class GuestUpdates:
    """One for each connection, since a guest who joins again is sent everything again."""

    def __init__(self, hosted: HostedBattle, side: int) -> None:
        self._hosted, self._side = hosted, side
        self._revision = self._said = -1
        self._seats: messages.Seats | None = None
        self._state: tuple[str, bool, bool] | None = None
        self._roll: messages.Roll | None = None
        self._paused = False
        self._entries: list[Entry] = []

    def news(self) -> list[messages.FromHost]:
        """The messages now due. Nothing unsaved is sent, since a restart of the host would undo it."""
        was_paused, self._paused = self._paused, bool(self._hosted.trouble)
        news: list[messages.FromHost] = [messages.Paused(paused=self._paused)] * (self._paused != was_paused)
        if not self._paused:
            news += [*self._opening_news(), *self._seats_news(), *self._dice_news()]
            news += [*self._battle_news(), *self._chat_news()]
        return news

    def _dice_news(self) -> Iterator[messages.Roll]:
        if (roll := self._hosted.shares.request_for(self._side)) and roll != self._roll:
            self._roll = roll
            yield roll

    def _opening_news(self) -> Iterator[messages.Opening]:
        hosted, arranged = self._hosted, self._hosted.arranged
        if self._revision != arranged.revision:
            self._revision = arranged.revision
            yield messages.Opening(
                side=self._side,
                revision=arranged.revision,
                commitment=fair_dice.commitment_to(arranged.ledger.secret),
                host_plays=arranged.own_side is not None,
                points=forces.points_of(hosted.scenario),
                forces=(arranged.forces[0], arranged.forces[1]),
                budget=arranged.budgets[self._side],
                battle=seat_json.opening_json(hosted.seats[self._side]),
            )

    def _seats_news(self) -> Iterator[messages.Seats]:
        hosted, arranged = self._hosted, self._hosted.arranged
        facts = {"present": hosted.present, "agreed": arranged.agreed, "levels": arranged.levels}
        seats = messages.Seats.model_validate(facts | {"seatings": arranged.seatings[self._side]})
        if seats != self._seats:
            self._seats = seats
            yield seats

    def _battle_news(self) -> Iterator[messages.StateUpdate]:
        hosted, seat = self._hosted, self._hosted.seats[self._side]
        if not hosted.begun:
            return
        entries = list(seat.entries_since(0))
        state = (hosted.mark(self._side), seat.can_undo, hosted.arranged.rolling is not None)
        kept = min(len(entries), len(self._entries))
        kept = next((k for k in range(kept) if entries[k] is not self._entries[k]), kept)
        if state != self._state or kept < len(entries):
            self._state, self._entries = state, entries
            yield messages.StateUpdate(
                mark=state[0],
                kept=kept,
                can_undo=state[1],
                rolling=state[2],
                battle=seat_json.state_json(seat.view(), entries[kept:]),
                record=hosted.record() if hosted.over else "",
                ledger=hosted.arranged.ledger if hosted.over else None,
            )

    def _chat_news(self) -> Iterator[messages.Chat]:
        arranged, afresh = self._hosted.arranged, self._said < 0
        if self._said != arranged.said:
            lines = arranged.chat if afresh else arranged.chat[self._said - arranged.said :]
            self._said = arranged.said
            yield messages.Chat(lines=lines, afresh=afresh)
