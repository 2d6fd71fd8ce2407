"""Dice from a secret to which the host commits at the start, and the check that a guest makes at the end."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Sequence

from skirmish.battle import events as e
from skirmish.battle.battle import Battle
from skirmish.battle.views import entry_seen_by
from skirmish.dice.pools import goals_on
from skirmish.dice.streams import Stream

SECRET_BITS = 256


def new_secret() -> int:
    return secrets.randbits(SECRET_BITS)


def commitment_to(secret: int) -> str:
    return hashlib.sha256(b"skirmish dice %d" % secret).hexdigest()


def has_dice(entry: e.Entry) -> bool:
    return isinstance(entry.event, e.Rolled | e.FateRolled | e.Pursued)


def _throws(log: Iterable[e.Entry]) -> Iterator[tuple[int, ...]]:
    """The faces of each draw in turn. What stood while the rest was rolled again is no new draw."""
    again: int | None = None
    fate: tuple[int, ...] = ()
    for event in (entry.event for entry in log):
        if isinstance(event, e.Rolled):
            both = [throw for throw in (event.throw, event.against) if throw]
            yield from (
                throw.faces for throw in (both if again is None else [both[again != event.throw.side]])
            )
        elif isinstance(event, e.FateRolled):
            yield from ((face,) for face in event.faces[0 if again is None else len(fate) - 1 :])
            fate = event.faces
        elif isinstance(event, e.Pursued):
            yield event.faces
        again = event.side if isinstance(event, e.RolledAgain) else None


def doubt_about(battle: Battle, commitment: str, side: int, seen: Sequence[e.Entry]) -> str:
    """Why a finished battle's record does not prove its dice, if it does not."""
    secret, log, rules = battle.state.dice.seed, battle.log or [], battle.terms.rules
    if commitment_to(secret) != commitment:
        return "The secret is not the one that the host committed to."
    if [told for entry in log if (told := entry_seen_by(entry, side, rules))] != list(seen):
        return "The host's record is not the battle that you were shown."
    dice = Stream(secret)
    for number, faces in enumerate(_throws(log), 1):
        if dice.roll(len(faces)) != faces:
            return f"Roll {number} did not come from the secret."
    rolls = (entry.event for entry in log if isinstance(entry.event, e.Rolled))
    for throw in (throw for roll in rolls for throw in (roll.throw, roll.against) if throw):
        if throw.goals != sum(goals_on(face, rules.dice) for face in throw.faces):
            return "A roll was counted wrongly."
    return ""
