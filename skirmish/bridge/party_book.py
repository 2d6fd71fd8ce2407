"""Joins the parties of this copy of the game with those that another has saved meanwhile."""

import itertools
import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skirmish.bridge.parties import Party

_LONGEST_STEM = 50  # of a name, leaving room for a number


def merged(
    seen: Sequence["Party"], ours: Sequence["Party"], theirs: Sequence["Party"]
) -> tuple[list["Party"], list[str]]:
    """The parties to keep, and what the player must be told. `seen` is what both started from.

    Our own objects are brought up to date in place, since the screens hold on to them.
    """
    before, there = ({party.id: party for party in parties} for parties in (seen, theirs))
    taken = {party.name for party in (*ours, *theirs)}
    kept: list[Party] = []
    notes: list[str] = []
    for party in ours:
        old, other = before.get(party.id), there.pop(party.id, None)
        if other is None and party == old:
            continue  # deleted there, and not touched here
        if other is not None and party == old:
            for field, value in other:
                setattr(party, field, value)
        elif other is not None and other not in (old, party):
            kept.append(other)
            party.id, party.name = uuid.uuid4().hex, _free_name(party.name, taken)
            taken.add(party.name)
            notes.append(f'Another open copy changed "{other.name}" too. Yours is now "{party.name}".')
        kept.append(party)
    # What we have deleted stays so, unless they have changed it.
    kept += [party for party in there.values() if party != before.get(party.id)]
    return kept or list(ours), notes


def _free_name(name: str, taken: set[str]) -> str:
    names = (f"{name[:_LONGEST_STEM]} ({number})" for number in itertools.count(2))
    return next(other for other in names if other not in taken)
