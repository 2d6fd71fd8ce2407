"""Fills in what older files of parties, and older notes of printed fights, lack."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from skirmish.rules.files import FIRST_SET, shipped_set, standard_rules
from skirmish.rules.ruleset import Rules

if TYPE_CHECKING:
    from skirmish.battlefields.generate import TableSpec
    from skirmish.bridge.parties import Party


def give_ids(parties: Iterable["Party"]) -> None:
    """A party that was saved with no id takes its name, so that every open copy gives it the same one."""
    for party in parties:
        if "id" not in party.model_fields_set:
            party.id = party.name


def upgraded_note(note: Any) -> Any:
    """The oldest notes held only the seed."""
    return {"seed": note, "rules": None} if isinstance(note, int) else note


def implied_rules(in_force: Rules) -> Rules:
    """The rules for a note that has none: the first shipped set, or the player's house rules if any."""
    return shipped_set(FIRST_SET) if in_force == standard_rules() else in_force


def as_first_generated(wanted: "TableSpec") -> "TableSpec":
    """Asks for the table that an early release printed, which saved only the seed and not the table."""
    return replace(wanted, old_generator=True)
