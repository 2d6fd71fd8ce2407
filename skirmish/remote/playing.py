"""A seat that one of the computer's levels plays, and an umpire's wait, with no window."""

import time
from collections.abc import Callable
from contextlib import suppress

from skirmish.ai.players import Player
from skirmish.army.drafts import ForceDraft
from skirmish.dice.streams import Stream, fresh_seed
from skirmish.files.errors import BadInput
from skirmish.remote import messages
from skirmish.remote.guest import LINE_DOWN, PAUSED, Guest, what_is_trusted
from skirmish.remote.hosted import STALE_AGREEMENT
from skirmish.remote.seat import RemoteSeat
from skirmish.remote.server import MESSAGES_A_SECOND, Server
from skirmish.rules.ruleset import Rules

FIRST_WAIT = 10  # seconds, for a host that has never answered
LAST_WAIT = 30  # for guests to hear the result


def _raise_if_unreachable(guest: Guest, patience: float) -> None:
    if guest.ended:
        raise BadInput(guest.ended)
    if guest.down_since and time.monotonic() - guest.down_since > patience:
        cause = guest.client.trouble or "it timed out"
        raise BadInput(f"the host at {guest.address} does not answer: {cause}.")


def reach_the_host(guest: Guest) -> None:
    while guest.seat is None:
        guest.poll(wait=0.1)
        _raise_if_unreachable(guest, FIRST_WAIT)


def play_seat(
    guest: Guest,
    level: str,
    patience: float,
    force: Callable[[Rules], ForceDraft] | None = None,
    say: Callable[[str], object] = lambda words: None,
) -> RemoteSeat:
    """Plays to the end, agreeing to any offer. It waits `patience` seconds for a host that has gone."""
    player, asked, status = Player(level, Stream(fresh_seed())), object(), ""
    while True:
        guest.poll(wait=0.1)
        if news := guest.seat_warning():
            say(news)
        now = PAUSED if guest.paused else LINE_DOWN if guest.seat and guest.down_since else ""
        if now != status and not guest.ended:
            say((status := now) or "Play goes on.")
        if (seat := guest.seat) and seat.battle:
            return seat
        _raise_if_unreachable(guest, patience if guest.note.commitment else FIRST_WAIT)
        why, guest.refusal = guest.refusal, ""
        if why and why != STALE_AGREEMENT:
            raise BadInput(why)
        if seat is None or (seats := guest.seats) is None:
            asked = None
        elif seat.begun and not (seats.levels[seat.side] or seat.waiting) and seat.view().decision:
            time.sleep(2.4 / MESSAGES_A_SECOND)  # an action, and its share of the dice
            seat.submit(player.choose(seat.view()), final=True)
        elif asked != (stage := (seat.agreement.revision, seat.begun)):
            asked = stage
            if force and not (seat.begun or seat.agreement.forces[seat.side]):
                guest.bring(force(seat.terms.rules))
            elif seats.levels[seat.side]:
                guest.tell(messages.HandOver(level=""))
            elif not seats.agreed[seat.side]:
                say(what_is_trusted(seat.agreement))
                guest.agree()


def umpire(server: Server, say: Callable[[str], object]) -> None:
    """Waits until both guests have the result, or for `LAST_WAIT` seconds after the end."""
    hosted, over_since, trouble = server.hosted, None, ""
    while not hosted.all_told and (over_since is None or time.monotonic() - over_since < LAST_WAIT):
        with suppress(TimeoutError):
            server.stopped.result(timeout=0.05)
        if bool(now := hosted.trouble) != bool(trouble):
            waiting = f"The battle cannot be saved, so play waits until it can. {now}"
            say(waiting if now else "It is saved again.")
        trouble = now
        over_since = (over_since or time.monotonic()) if hosted.over else None
