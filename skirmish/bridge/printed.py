"""Remembers the table and rules of a fight that has been printed for miniatures, until its outcome is in."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from skirmish.bridge.encounter import Encounter
from skirmish.dice.streams import check_seed
from skirmish.files.folders import user_folder
from skirmish.files.held_files import delete_file
from skirmish.files.reading import read_text
from skirmish.files.writing import make_folder, write_file
from skirmish.rules.files import FIRST_SET, saved_rules, shipped_set, standard_rules
from skirmish.rules.ruleset import Rules

_DAMAGED = (ValueError, TypeError, KeyError)  # BadInput is a ValueError


def _note(encounter: Encounter) -> Path:
    return user_folder() / "encounters" / f"{encounter.digest()[:20]}.seed"


def _noted(encounter: Encounter) -> Any:
    """The seed and the rules, or the bare seed that the first release wrote."""
    return json.loads(read_text(_note(encounter)))


def printed_seed(encounter: Encounter, otherwise: int) -> int:
    with suppress(*_DAMAGED):
        noted = _noted(encounter)
        return check_seed(noted if isinstance(noted, int) else noted["seed"])
    return otherwise


def printed_rules(encounter: Encounter, seed: int, otherwise: Rules) -> Rules:
    """Those on the sheet, if the table of this seed is the one that was printed."""
    if printed_seed(encounter, -1) == seed:
        with suppress(*_DAMAGED):
            if not isinstance(noted := _noted(encounter), int):
                return saved_rules(noted["rules"])
            if otherwise == standard_rules():  # a player with house rules will have printed those
                return shipped_set(FIRST_SET)
    return otherwise


def remember_table(encounter: Encounter, seed: int, rules: Rules) -> None:
    make_folder(_note(encounter).parent)
    write_file(_note(encounter), json.dumps({"seed": seed, "rules": rules.model_dump()}) + "\n")


def forget_table(encounter: Encounter, seed: int) -> None:
    """A fight on some other table leaves the printed one waiting."""
    if printed_seed(encounter, -1) == seed:
        with suppress(OSError):
            delete_file(_note(encounter))
