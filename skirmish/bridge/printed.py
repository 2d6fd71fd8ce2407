"""Remembers the table and rules of a fight that has been printed for miniatures, until its outcome is in."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from skirmish.bridge import older_saves
from skirmish.bridge.encounter import Encounter
from skirmish.dice.streams import check_seed
from skirmish.files.folders import user_folder
from skirmish.files.held_files import delete_file
from skirmish.files.reading import read_text
from skirmish.files.writing import make_folder, write_file
from skirmish.rules.files import saved_rules
from skirmish.rules.ruleset import Rules

if TYPE_CHECKING:
    from skirmish.battlefields.generate import TableSpec
    from skirmish.scenario.building import Scenario
    from skirmish.table.layout import Layout

_DAMAGED = (ValueError, TypeError, KeyError)  # BadInput is a ValueError


def _note(encounter: Encounter) -> Path:
    return user_folder() / "encounters" / f"{encounter.digest()[:20]}.seed"


def _noted(encounter: Encounter) -> Any:
    """The saved note of the printed fight: its seed, rules and table."""
    return older_saves.upgraded_note(json.loads(read_text(_note(encounter))))


def printed_seed(encounter: Encounter, otherwise: int) -> int:
    with suppress(*_DAMAGED):
        return check_seed(_noted(encounter)["seed"])
    return otherwise


def printed_rules(encounter: Encounter, seed: int, otherwise: Rules) -> Rules:
    """The rules that were printed with this seed, or `otherwise` if it was not the one printed."""
    if printed_seed(encounter, -1) == seed:
        with suppress(*_DAMAGED):
            saved = _noted(encounter)["rules"]
            return older_saves.implied_rules(otherwise) if saved is None else saved_rules(saved)
    return otherwise


def as_printed(encounter: Encounter, rules: Rules, seed: int, folder: Path = Path()) -> "Scenario":
    """Stages the fight, reusing the printed table if there is one for this seed and these rules."""
    from skirmish.battlefields.club.fitting import table_for_a_fight
    from skirmish.battlefields.generate import Battlefield
    from skirmish.bridge.staging import as_first_sized, stage

    def table(wanted: "TableSpec", table_seed: int) -> Battlefield:
        with suppress(*_DAMAGED):
            if printed_seed(encounter, -1) == seed:
                if "table" not in (noted := _noted(encounter)):
                    wanted = older_saves.as_first_generated(as_first_sized(wanted, encounter, rules))
                elif saved_rules(noted["rules"]) == rules:
                    field = TypeAdapter(Battlefield).validate_python(noted["table"])
                    _check_terrain(field.layout)
                    return field
        return table_for_a_fight(encounter.table, wanted, table_seed)

    return stage(encounter, rules, seed, folder, table)


def _check_terrain(layout: "Layout") -> None:
    """Raises a ValueError unless a scenario file could hold these pieces."""
    from skirmish.scenario.file import ScenarioFile

    ScenarioFile.model_validate({"terrain": [piece.entry() for piece in layout.pieces]}).layout()


def remember_table(encounter: Encounter, seed: int, staged: "Scenario") -> None:
    """The table itself is kept, since a later release may make another from the same seed."""
    assert staged.field is not None
    note = {"seed": seed, "rules": staged.terms.rules.model_dump(), "table": asdict(staged.field)}
    make_folder(_note(encounter).parent)
    write_file(_note(encounter), json.dumps(note) + "\n")


def forget_table(encounter: Encounter, seed: int) -> None:
    """Deletes the note of the printed table, unless the fight used another seed."""
    if printed_seed(encounter, -1) == seed:
        with suppress(OSError):
            delete_file(_note(encounter))
