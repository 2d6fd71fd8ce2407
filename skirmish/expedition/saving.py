"""A campaign as a file. It holds its own tables, map and battle rules, so it depends on no other file."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from skirmish import api
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.older_saves import before_companions, give_names, with_their_own_rules
from skirmish.expedition.state import CampaignState
from skirmish.expedition.tables import changed_tables
from skirmish.files.envelopes import Envelope
from skirmish.files.errors import within
from skirmish.files.models import complaint
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file

ENVELOPE = Envelope("expedition", version=4, hashed="[{rules},{tables},{state}]")
FORMAT = ENVELOPE.format
LARGEST = 64_000_000
_states = cache(lambda: TypeAdapter(CampaignState))


def document_of(game: Campaign) -> dict[str, Any]:
    parts = {
        "rules": dict(game.rules),
        "tables": game.tables.model_dump(mode="json", exclude_none=True),
        "state": _states().dump_python(game.state, mode="json"),
    }
    return ENVELOPE.header_for(parts) | parts


def restore(document: dict[str, Any]) -> Campaign:
    ENVELOPE.validate(document)
    try:
        state = _states().validate_python(document["state"])
    except ValidationError as error:
        raise complaint(error, document["state"]) from None
    tables = with_their_own_rules(document["tables"]) if document["version"] < 4 else document["tables"]
    # Version 1 holds only the changes that were made to the first set of rules.
    game = Campaign(state, changed_tables(tables), api.saved_rules(document["rules"]))
    if document["version"] < 3:
        give_names(game)
    if document["version"] < 4:
        before_companions(game)
    return game


def text_of(game: Campaign) -> str:
    return json.dumps(document_of(game), separators=(",", ":"))


def save(game: Campaign, path: Path) -> None:
    make_folder(path.parent)
    write_file(path, text_of(game))


def load(path: Path) -> Campaign:
    document = read_json(path, LARGEST)
    with within(path):
        return restore(document)
