"""The JSON Schemas of the encounter and outcome, and the check that an outcome fits its encounter."""

from typing import Any

from pydantic import TypeAdapter

from skirmish.bridge.encounter import Encounter
from skirmish.bridge.outcome import Outcome, read_outcome
from skirmish.files.errors import BadInput, look_up, shorten


def schema_of(document: str) -> dict[str, Any]:
    kind = look_up("document", document, {"encounter": Encounter, "outcome": Outcome})
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **TypeAdapter[Any](kind).json_schema()}


def check_outcome(encounter: Encounter, document: Any) -> Outcome:
    """Validates an outcome, refusing one that is malformed, impossible or from another encounter."""
    from skirmish.bridge.checking import check_possible  # lazy: the form opens without the engine

    outcome = read_outcome(document)
    if (outcome["encounter"], outcome["encounter_hash"]) != (encounter.id, encounter.digest()):
        raise BadInput(
            f'this is the outcome of another encounter, or of another version of "{shorten(encounter.id)}".'
        )
    check_possible(encounter, outcome)
    return outcome
