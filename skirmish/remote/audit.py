"""A guest's check of a finished battle: it plays the host's ledger again, with its own engine."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.records import saves
from skirmish.battle.records.json_forms import action_json
from skirmish.files.errors import BadInput
from skirmish.remote import fair_dice, forces, messages, seat_json
from skirmish.remote.fair_dice import Ledger, LedgerEntry
from skirmish.remote.notes import Note
from skirmish.scenario.building import Scenario
from skirmish.wording import counted

ALL_FAIR = "Every action has been judged again and every roll checked, and all were fair."


class Finding(NamedTuple):
    fair: bool
    words: str


class _Doubt(Exception):
    pass


def audit(
    start: Battle,
    ledger: Ledger,
    battle: Battle,
    agreement: messages.Opening,
    seen: Sequence[Entry],
    note: Note,
) -> Finding:
    """`start` is the battle that the ledger starts from, and `battle` the host's record of the end."""
    first_round = start.state.round
    try:
        _check_against_what_was_shown(battle, ledger, agreement, seen)
        own_moves = _replay(start, ledger, battle, agreement.side)
        limits = [*_check_own_moves(own_moves, note), *_check_shares(ledger.moves, agreement.side, note)]
    except _Doubt as doubt:
        return Finding(False, str(doubt))
    if not ledger.moves or ledger.moves[0].action:
        limits.append(f"What an earlier release played, up to round {first_round}, could not be checked.")
    return Finding(True, " ".join([*limits, "All else was checked, and was fair."]) if limits else ALL_FAIR)


def _check_against_what_was_shown(
    battle: Battle, ledger: Ledger, agreement: messages.Opening, seen: Sequence[Entry]
) -> None:
    seat = LocalSeat(battle, agreement.side)
    if fair_dice.commitment_to(ledger.secret) != agreement.commitment:
        raise _Doubt("The secret is not the one that the host committed to.")
    points = forces.points_of(Scenario(battle.terms, battle.opening))
    if seat_json.opening_json(seat) != agreement.battle or points != agreement.points:
        raise _Doubt("The host's record has other forces than you agreed to.")
    if list(seat.entries_since(0)) != list(seen):
        raise _Doubt("The host's record is not the battle that you were shown.")


def _replay(battle: Battle, ledger: Ledger, recorded: Battle, side: int) -> list[LedgerEntry]:
    """Returns the moves that were this side's."""
    again, own = Ledger(secret=ledger.secret, start=ledger.start), []
    for number, move in enumerate(ledger.moves, 1):
        if again.next_move(move.action).seal != move.seal or not (move.action or number == 1):
            raise _Doubt(f"Action {number} is not the one that was fixed before its dice.")
        if move.action and battle.decision and battle.decision.side == side:
            own.append(move)
        draws = battle.state.dice.draws
        try:
            battle = again.play(battle, move)
        except (BadInput, Illegal) as why:
            raise _Doubt(f"Action {number} was against the rules: {why}") from None
        if battle.state.dice.draws != draws and not move.shares:
            raise _Doubt(f"Action {number} threw dice that had no shares.")
    if _compared(battle) != _compared(recorded):
        raise _Doubt(
            "The record's rolls and rulings are not those that its actions and the agreed dice give."
        )
    return own


def _compared(battle: Battle) -> Any:
    """The record with its floats rounded, so that a difference in the last bits is not called cheating."""
    document = json.loads(saves.Recorder(battle).text(), parse_float=lambda text: round(float(text), 6))
    return document | {"checksum": None}


def _check_own_moves(moves: Sequence[LedgerEntry], note: Note) -> Iterator[str]:
    """Yields a caveat if another computer, or one of the computer's levels, made any of these moves."""
    made, sent = [fair_dice.digest(move.action) for move in moves], iter(note.sent)
    if not all(action in sent for action in made):
        if not note.away:
            raise _Doubt("The record has an action of your side's that you did not send.")
        others = Counter(made) - Counter(note.sent)
        who = "Another computer had your seat" if note.taken else "The computer played for you"
        gave_up = ", the surrender among them" * (fair_dice.digest(action_json(Surrender())) in others)
        actions = f"{max(1, others.total())} of your side's {counted(len(made), 'action')}"
        yield f"{who}: you did not send {actions}{gave_up}."


def _check_shares(moves: Sequence[LedgerEntry], side: int, note: Note) -> Iterator[str]:
    """Yields a caveat if some dice were thrown while this computer did not have the seat."""
    rolls = {move.seal: move.shares for move in moves if move.shares}
    ours = 0
    for number, (seal, pledge) in enumerate(note.given.items()):
        if seal not in rolls:
            raise _Doubt("The host asked for the dice of an action that is not in its record.")
        if rolls[seal][side] == note.share(number):
            ours += 1
            if fair_dice.pledge_of(rolls[seal][1 - side]) != pledge:
                raise _Doubt(
                    "In one roll the other side did not give the share that it had pledged. "
                    "That is innocent only if it left, or changed computer, just then."
                )
    if missed := len(rolls) - ours:
        if not note.away:
            raise _Doubt(f"Your share of the dice was left out of {counted(missed, 'action')}.")
        yield f"The dice of {counted(missed, 'action')} were thrown while this computer was not playing."
