"""What may be shown of a saved battle. Whoever opens an unfinished one gets a seat, and never the record."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.views import ONLOOKER
from skirmish.battle.records import saves
from skirmish.battle.records.narration import tell
from skirmish.battle.records.older_saves import implied_owners
from skirmish.battle.records.scene import Scene
from skirmish.files.errors import within
from skirmish.files.reading import LARGEST_RECORD, read_json


class Account(NamedTuple):
    seat: Seat  # the point of view that is shown
    record: Battle | None  # with the seed and both sides' secrets, once the battle is over

    @property
    def terms(self) -> Terms:
        return self.seat.view().terms

    def as_seen_by(self, side: int) -> "Account":
        """Only a finished battle can be seen from another seat."""
        return account_of(self.record, [side]) if self.record else self


def account_of(battle: Battle, owners: Sequence[int] = ()) -> Account:
    """`owners` are the sides whose players keep the file. With two, or none, either might be looking."""
    if battle.result:
        return Account(LocalSeat(battle, owners[0] if owners else 0), battle)
    return Account(LocalSeat(battle, owners[0] if len(owners) == 1 else ONLOOKER), None)


def owners_in(notes: Mapping[str, Any]) -> list[int]:
    if "hosted" in notes:
        return [side for side in (0, 1) if side == notes["hosted"].get("own_side")]
    return list(notes["owners"]) if "owners" in notes else implied_owners(notes)


def account_in(document: dict[str, Any]) -> Account:
    battle, notes = saves.resume(document, hosted=True)
    return account_of(battle, owners_in(notes))


def read_account(path: Path) -> Account:
    document = read_json(path, LARGEST_RECORD)
    with within(path):
        return account_in(document)


def log_of(seat: Seat) -> list[str]:
    """The battle so far, in lines."""
    scene, lines = Scene(seat.view().terms, seat.opening, seat.side), list[str]()
    for entry in seat.entries_since(0):
        lines += [line.text for line in tell(scene, entry)]
        scene.apply(entry)
    return lines
