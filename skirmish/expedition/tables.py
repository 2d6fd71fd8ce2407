"""Loads the expedition's tables, decks and map, with whatever a user's file changes in them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from skirmish.expedition.geography import geography
from skirmish.expedition.schema.tables import Tables
from skirmish.expedition.schema.values import SPECIALITIES
from skirmish.files.errors import fold, unknown, within
from skirmish.files.folders import file_name, files_in, shipped, user_folder
from skirmish.files.models import check, fold_names
from skirmish.files.reading import read_text, read_toml

# Read as one text, in which a fitted file continues the last section of the file before it.
_FILES = (
    *("expedition/tables", "fitted/quick-captives"),
    *(f"expedition/{name}" for name in ("decks", "company", "companions", "events", "map")),
    *("expedition/quick", "fitted/quick-factors", "fitted/quick-table"),
)


def tables_text() -> str:
    """The shipped tables as one file, with their comments."""
    return "\n".join(read_text(shipped("profiles", f"{name}.toml")) for name in _FILES)


@cache
def _standard() -> dict[str, Any]:
    return tomllib.loads(tables_text())


@cache
def standard_tables() -> Tables:
    return check(Tables, _standard())


def changed_tables(changes: dict[str, Any]) -> Tables:
    return check(Tables, _merged(_standard(), changes))


def _merged(standard: dict[str, Any], changes: dict[str, Any], under: str = "") -> dict[str, Any]:
    merged, known = dict(standard), {fold(key): key for key in standard}
    if under in SPECIALITIES.split():  # a speciality may score any kind of find
        known = {kind: kind for kind in (*_standard()["points"], "source")}
    for name, value in fold_names(changes).items():
        if name not in known:
            raise unknown("key", name, known.values())
        key = known[name]
        with within(key):
            deeper = isinstance(value, dict) and isinstance(standard.get(key), dict)
            merged[key] = _merged(standard[key], value, key) if deeper else value
    return merged


def _check_traits(tables: Tables) -> None:
    """The bridge alone knows which a person may have, and a fight is too late to ask it."""
    usual = {trait for mark in standard_tables().company.marks for trait in mark.traits}
    for trait in sorted({trait for mark in tables.company.marks for trait in mark.traits} - usual):
        from skirmish import api

        fight = {"format": "skirmish-encounter", "version": 1, "id": "trial", "kind": "charge"}
        sides = {"terrain": "veldt", "explorer": {"traits": [trait]}, "opposition": {"warriors": 1}}
        with within("company, marks"):
            api.begin_encounter(fight | sides, seed=0)


def own_tables() -> dict[str, Path]:
    return files_in(user_folder() / "tables", ".toml")


def load_tables(path: Path | None) -> Tables:
    """Reads the expedition's tables. `path` may also be the name of a file in the user's folder."""
    if path is None:
        return standard_tables()
    if not path.is_file():
        path = own_tables().get(fold(file_name(str(path))), path)
    changes = read_toml(path)
    with within(path):
        tables = changed_tables(changes)
        geography(tables.map)
        _check_traits(tables)
    # Changed tables must never pass for the standard ones in a result.
    if tables.name == standard_tables().name and tables != standard_tables():
        return tables.model_copy(update={"name": f"Own tables ({path.stem[:60]})"})
    return tables
