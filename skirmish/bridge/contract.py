"""What another program's documents are held to: their schemas, and an outcome to its encounter."""

from typing import Any

from pydantic import TypeAdapter

from skirmish.bridge.encounter import Encounter
from skirmish.bridge.outcome import Outcome, read_outcome
from skirmish.files.errors import BadInput, look_up, shorten


def schema_of(document: str) -> dict[str, Any]:
    kind = look_up("document", document, {"encounter": Encounter, "outcome": Outcome})
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **TypeAdapter[Any](kind).json_schema()}


def check_outcome(encounter: Encounter, document: Any) -> Outcome:
    """Refuses one that is malformed or impossible, or that belongs to another encounter."""
    from skirmish.bridge.checking import check_possible  # it loads the engine, which the form opens without

    outcome = read_outcome(document)
    if (outcome["encounter"], outcome["encounter_hash"]) != (encounter.id, encounter.digest()):
        raise BadInput(
            f'this is the outcome of another encounter, or of another version of "{shorten(encounter.id)}".'
        )
    check_possible(encounter, outcome)
    return outcome
