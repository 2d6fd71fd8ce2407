"""A campaign as a file. It holds its own tables, map and battle rules, so it depends on no other file."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from skirmish.expedition import company
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import ROLES, sick
from skirmish.expedition.rules import neighbours
from skirmish.expedition.state import CampaignState
from skirmish.expedition.tables import changed_tables
from skirmish.files.errors import BadInput, shorten, within
from skirmish.files.models import complaint
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file

FORMAT, VERSION = "skirmish-expedition", 3
LARGEST = 64_000_000
_PARTS = ("rules", "tables", "state")


@cache
def _states() -> TypeAdapter[CampaignState]:
    return TypeAdapter(CampaignState)


def _checksum(document: dict[str, Any]) -> str:
    """Of the contents, however an editor may have laid them out."""
    text = json.dumps([document.get(part) for part in _PARTS], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def document_of(game: Campaign) -> dict[str, Any]:
    parts = {
        "rules": dict(game.rules),
        "tables": game.tables.model_dump(mode="json", exclude_none=True),
        "state": _states().dump_python(game.state, mode="json"),
    }
    return {"format": FORMAT, "version": VERSION, "checksum": _checksum(parts), **parts}


def restore(document: dict[str, Any]) -> Campaign:
    from skirmish import api

    if document.get("format") != FORMAT:
        raise BadInput("this is not a saved expedition.")
    if (version := document.get("version")) not in range(1, VERSION + 1):
        raise BadInput(f"this is version {shorten(version)}, and we read up to {VERSION}. Upgrade skirmish.")
    if document.get("checksum") != _checksum(document):
        raise BadInput("the saved expedition is damaged: it is not as it was written.")
    try:
        state = _states().validate_python(document["state"])
    except ValidationError as error:
        raise complaint(error, document["state"]) from None
    # Version 1 holds only the changes that were made to the first set of rules.
    game = Campaign(state, changed_tables(document["tables"]), api.saved_rules(document["rules"]))
    if version in (1, 2):
        _give_names(game)
    return game


def _give_names(game: Campaign) -> None:
    """Earlier versions kept head counts alone, and knew a people only by its name and strength."""
    state = game.state
    for player in (*state.players, *([state.pause.before] if state.pause else [])):
        for role in ROLES:
            company.recruit(game, player, role, "fit", player.count(role))
            company.recruit(game, player, role, "sick", player.count(sick(role)))
        landings = (
            e.month
            for e in state.journal
            if e.text.startswith("Landed at") and state.players[e.player].careers == player.careers
        )
        player.sailed = max(landings, default=0)
    for hex, land in state.chart.hexes.items():
        if land.people and not (state.pause and game.player.trail[-1:] == [hex]):  # its odds have been told
            neighbours.give_a_character(game, land.people, hex)


def text_of(game: Campaign) -> str:
    return json.dumps(document_of(game), separators=(",", ":"))


def save(game: Campaign, path: Path) -> None:
    make_folder(path.parent)
    write_file(path, text_of(game))


def load(path: Path) -> Campaign:
    document = read_json(path, LARGEST)
    with within(path):
        return restore(document)
