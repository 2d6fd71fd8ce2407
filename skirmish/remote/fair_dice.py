"""Online dice, which nobody can foresee or steer alone.

A roll comes from the host's secret and a fresh share from each seat. The host commits to its secret before
anyone agrees. A seat pledges each share by its hash, and gives it only for a seal: a hash that fixes the
action, and all that came before it.
"""

import hashlib
import json
import secrets
from typing import Any

from pydantic import BaseModel, Field

from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.records.json_forms import action_from
from skirmish.dice.streams import Stream

SECRET_BITS = 256
Shares = tuple[str, str]  # by side, with "" for a seat that gave none


def new_secret() -> int:
    return secrets.randbits(SECRET_BITS)


def commitment_to(secret: int) -> str:
    return hashlib.sha256(b"skirmish dice %d" % secret).hexdigest()


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def pledge_of(share: str) -> str:
    return share and digest("pledge", share)


def has_dice(entry: e.Entry) -> bool:
    return isinstance(entry.event, e.Rolled | e.FateRolled | e.Pursued)


class LedgerEntry(BaseModel):
    action: dict[str, Any] | None  # None for the opening rolls
    seal: str
    shares: Shares | None = None  # if it threw dice


class Ledger(BaseModel):
    """All that is needed to play a battle again. A guest is sent it when the battle is over."""

    secret: int
    start: str  # a record of the battle before the first of these moves
    moves: list[LedgerEntry] = Field(default_factory=list)

    def next_move(self, action: dict[str, Any] | None) -> LedgerEntry:
        # The secret is in the first seal, so that no seal can be used to guess a hidden unit or action.
        before = (self.moves[-1].seal, self.moves[-1].shares) if self.moves else (self.secret, self.start)
        return LedgerEntry(action=action, seal=digest(before, action))

    def play(self, battle: Battle, move: LedgerEntry) -> Battle:
        """Carries out a move and adds it. The opening rolls make a new battle."""
        if move.shares:
            battle.state.dice = Stream(int(digest(self.secret, move.shares), 16), battle.state.dice.draws)
        if move.action is None:
            battle = Battle.begin(battle.terms, battle.opening, battle.seed, dice=battle.state.dice)
        else:
            battle.apply(action_from(move.action))
        self.moves.append(move)
        return battle


def throws_dice(battle: Battle, action: Action) -> bool:
    """Raises `Illegal` if the action is. It is tried on a copy, with dice that are not the battle's."""
    trial = Battle(battle.state.copy(), 0, (), None)
    trial.state.dice = dice = Stream(0)
    trial.apply(action)
    return dice.draws > 0
