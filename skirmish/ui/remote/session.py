"""This window's part in an online battle. A host who plays joins its own server, as any guest does."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pygame

from skirmish.ai.levels import HUMAN
from skirmish.battle.engine.units import Roster
from skirmish.dice.streams import Stream, fresh_seed
from skirmish.files.errors import BadInput
from skirmish.play.standing_orders import Standing
from skirmish.remote import messages
from skirmish.remote.guest import PAUSED, Guest
from skirmish.remote.invitations import Invitation
from skirmish.remote.seat import RemoteSeat
from skirmish.remote.server import Server
from skirmish.reports.epilogue import Epilogue
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.slots import HOSTED, REPLAYS, new_slot

_NEWS = pygame.event.custom_type()


def _wake() -> None:
    with suppress(pygame.error):  # the window has closed
        pygame.event.post(pygame.Event(_NEWS))


class Session:
    """Implements the battle screen's `Host` protocol for an online battle."""

    trouble, has_secrets, is_remote = "", False, True

    def __init__(self, invitation: Invitation, server: Server | None = None) -> None:
        self.guest, self.server = Guest(invitation, _wake, hosting=server is not None), server
        if server:
            server.stopped.add_done_callback(lambda _: _wake())

    @classmethod
    def hosting(cls, server: Server) -> "Session":
        arranged = server.hosted.arranged
        assert arranged.listening is not None and arranged.own_side is not None
        own = arranged.listening
        if own.is_everywhere:
            own = own._replace(host="::1" if ":" in own.host else "127.0.0.1")
        return cls(server.hosted.invitation(arranged.own_side)._replace(address=own), server)

    @property
    def own(self) -> RemoteSeat:
        assert self.guest.seat is not None
        return self.guest.seat

    @property
    def sides(self) -> tuple[int, ...]:
        return (self.own.side,)

    owners = sides

    @property
    def standing(self) -> dict[int, dict[str, Standing]]:
        return {self.own.side: self.guest.note.standing}

    @cached_property
    def match(self) -> Match:
        """The finished battle. It exists only once the battle is over."""
        assert self.own.battle is not None
        match = Match(self.own.battle, [None, None], new_slot(self.own.terms.name, REPLAYS))
        match.owners = list(self.sides)  # so that the replay opens as this side saw it
        return match

    def poll(self, app: App) -> None:
        if self.server and self.server.stopped.done():
            self.server.stopped.result()  # a bug in the host is the window's to report
        self.guest.poll()
        if not app.dialog and (news := self.guest.seat_warning()):
            dialogs.tell(app, "Your seat has been used", news)

    def status(self) -> str:
        """Why play is held up, or ""."""
        guest, seats = self.guest, self.guest.seats
        if guest.seat and guest.seat.battle:
            return ""
        if guest.paused:
            return f"{PAUSED} {self.server.hosted.trouble if self.server else ''}".strip()
        if seats is None:
            cause = f" ({guest.client.trouble})" if guest.client.trouble else ""
            return guest.ended or f"Waiting for the host at {guest.address}{cause}. Nothing is lost."
        other = 1 - self.own.side
        name = self.own.terms.sides[other].name
        if level := seats.levels[other]:
            return f"The computer's {level} is playing {name}."
        waiting = " The dice wait for them, since both players have a share in every roll." * self.own.rolling
        away = f"{name} is away, and can join again by the invitation."
        return "" if seats.present[other] else away + waiting

    def copy_invitation(self, app: App) -> bool:
        """The other player's, to the clipboard. Says whether it could."""
        assert self.server is not None
        try:
            pygame.scrap.put_text(str(self.server.hosted.invitation(1 - self.own.side)))
        except pygame.error as error:
            dialogs.tell(app, "It cannot be copied", str(error))
            return False
        return True

    def leave(self) -> None:
        self.guest.client.close()
        if server := self.server:
            server.stop()
            hosted, own = server.hosted, server.hosted.arranged.own_side
            if all(hosted.arranged.told):
                hosted.discard()
            elif own is not None and hosted.arranged.told[own] and hosted.slot.parent.name != HOSTED:
                # Its encounter is done with, but the guest may still come for the result.
                hosted.move_to(new_slot(hosted.battle.terms.name, HOSTED))

    def seat(self, side: int) -> RemoteSeat:
        assert side == self.own.side
        return self.own

    def is_human(self, side: int) -> bool:
        return side == self.own.side and not (self.guest.seats and self.guest.seats.levels[side])

    def shows_temperament(self, side: int) -> bool:
        return False

    def set_player(self, side: int, level: str) -> None:
        self.guest.tell(messages.HandOver(level="" if level == HUMAN else level))

    def let_computer_play(self) -> None:
        """Nothing to do: the host's server plays for the computer."""

    def chance_for_suggestions(self) -> Stream:
        return Stream(fresh_seed())

    def disclosure(self) -> tuple[int, list[Roster]] | None:
        return self.match.disclosure() if self.own.battle else None

    def epilogue(self) -> Epilogue:
        return self.match.epilogue()

    def save(self) -> None:
        self.guest.notebook.save()

    def save_to(self, path: Path) -> None:
        if not self.own.battle:
            raise BadInput("Only the host has the whole battle, and saves it after every action.")
        self.match.save_to(path)

    def rescue(self) -> str:
        self.leave()
        return "The host has the battle as it was after the last action. Carry on with it under Play online."
