"""A spreadsheet of profiles, with any weapons and traits of its own, as an army list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from skirmish.army.headings import ATTRIBUTES, block_headed_by
from skirmish.army.lists import UNARMED, ListFile, ProfileEntry, TraitEntry, WeaponEntry, shipped_catalogue
from skirmish.army.profiles import vitality
from skirmish.army.sheet_rows import Row, rows_in
from skirmish.files.errors import BadInput, fold, shorten, unknown, within
from skirmish.files.models import Model, complaint
from skirmish.files.spreadsheets import Book, read_book
from skirmish.ruleset import Rules

MOST_PROFILES = 500
_KINDS = {
    **dict.fromkeys(("character", "char", "hero", "leader", "individual", "personality"), "character"),
    **dict.fromkeys(("regular", "reg"), "regular"),
    **dict.fromkeys(("irregular", "irreg", "irr"), "irregular"),
    **dict.fromkeys(("group", "henchman", "henchmen", "troop", "henchmen-group"), "group"),
}


@dataclass(frozen=True)
class Sheet:
    book: Book
    file: ListFile
    rows: dict[str, Row]  # by profile
    figures: dict[str, int]  # where a row says how many make a unit
    notes: list[str]  # what was assumed, or passed over


def read_sheet(path: Path, rules: Rules) -> Sheet:
    book, notes = read_book(path, lambda row: block_headed_by(row) is not None), list[str]()
    with within(path):
        found = list(rows_in(book, notes))
        named = {
            block: _by_name(r for r in found if r.header.block == block) for block in ("weapons", "traits")
        }
        weapons = {name: _weapon(row) for name, row in named["weapons"].items()}
        traits = {name: _trait(row) for name, row in named["traits"].items()}
        rows = _by_name(row for row in found if row.header.block == "profiles")
        if not found:
            header = "a row of headings such as Name, AP, S, Ag, M, Rs, with a profile in each row below"
            raise BadInput(f"no profiles were found. A sheet needs {header}. The lab's template shows how.")
        if len(rows) > MOST_PROFILES:
            raise BadInput(f"there are {len(rows)} profiles, and the limit is {MOST_PROFILES}.")
        known = {
            "weapons": [*weapons, *shipped_catalogue().weapons],
            "traits": [*traits, *shipped_catalogue().traits],
        }
        states_vit = any(row.whole("vit") for row in rows.values())
        profiles = {name: _profile(row, known, states_vit, rules, notes) for name, row in rows.items()}
        if any(entry.points for entry in profiles.values()):
            unpriced = (rows[name] for name, entry in profiles.items() if entry.points is None)
            notes += [
                str(row.fault("points", "it has no price, so our formula's is used.")) for row in unpriced
            ]
        figures = {
            name: count for name, row in rows.items() if (count := _figures(row, profiles[name], rules))
        }
    file = ListFile(name=path.stem[:80], weapons=weapons, traits=traits, profiles=profiles)
    return Sheet(book, file, rows, figures, notes)


def _by_name(rows: Iterable[Row]) -> dict[str, Row]:
    named: dict[str, Row] = {}
    for row in rows:
        if not (name := fold(row.text("name"))):
            raise row.fault("name", "the row has no name.")
        if len(name) > 80:
            raise row.fault("name", "a name has at most 80 letters.")
        if name in named:
            raise row.fault("name", f"the name is also in {named[name].place('name')}. Give each its own.")
        named[name] = row
    return named


def _checked(model: type[Model], row: Row, data: dict[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        key = str(next(iter(error.errors()[0]["loc"]), "name"))
        if key in row.header.columns and not row.text(key):
            raise row.fault(key, f"{ATTRIBUTES.get(key, key.title())} is missing.") from None
        raise row.fault(key, str(complaint(error, data)).split("\n")[0]) from None


def _weapon(row: Row) -> WeaponEntry:
    if fold(row.text("name")) == UNARMED:
        raise row.fault("name", f'"{UNARMED}" is built in.')
    close = fold(row.text("range")) in ("melee", "close", "close-combat", "contact")
    numbers = {key: row.whole(key) for key in ("damage", "accuracy", "sweep", "points")}
    return _checked(WeaponEntry, row, {"range": None if close else row.number_in("range") or None, **numbers})


def _trait(row: Row) -> TraitEntry:
    data = {"points": row.whole("points"), "dice": row.whole("dice"), "roll": row.text("roll") or None}
    return _checked(TraitEntry, row, data | {"when": _listed(row.text("when")), "about": row.text("about")})


def _listed(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;/+&|\n]|\band\b", text) if part.strip()]


def _names(row: Row, key: str, known: list[str]) -> list[str]:
    names, text = [], row.text(key)
    for typed in [text] if fold(text) in known else _listed(text):
        name = next((name for name in (fold(typed), fold(typed).removesuffix("s")) if name in known), None)
        if name is None and fold(typed) != UNARMED:
            advice = f"Or define it in a table of {key}, as the lab's template shows."
            raise row.fault(key, f"{unknown(key[:-1], typed, known)} {advice}")
        names += [name] if name else []
    return names


def _profile(
    row: Row, known: dict[str, list[str]], states_vit: bool, rules: Rules, notes: list[str]
) -> ProfileEntry:
    def note(key: str, words: str) -> None:
        notes.append(str(row.fault(key, words)))

    vit, kind = row.whole("vit") or None, _kind(row)
    if kind is None:
        kind = "group" if states_vit and vit is None else "character"
    if kind == "group":
        note(
            "kind" if row.text("kind") else "vit",
            "it is taken to be a group of regulars. A Kind of irregular says otherwise.",
        )
        kind = "regular"
    if kind != "character" and vit:
        if vit > 1:
            raise row.fault("vit", "a group has no Vit. Leave this empty, or make it a character.")
        vit = None
    data = {key: row.whole(key) for key in ATTRIBUTES} | {key: _names(row, key, known[key]) for key in known}
    more = {
        "points": row.number_in("points"),
        "base": row.number_in("base"),
        "slot": row.text("slot") or None,
    }
    words = {"name": row.text("name"), "kind": kind, "about": row.text("about")[:2000]}
    entry = _checked(ProfileEntry, row, {**data, **more, **words, "vit": vit})
    if vit and vit != (usual := vitality(entry.s, entry.rs, rules.vitality)):
        note("vit", f"its Vit of {vit} is used, though our formula gives {usual}.")
    if (ini := row.whole("ini")) not in (None, entry.ag + entry.m):
        note("ini", f"Ini is always Ag + M, so {entry.ag + entry.m} is used, not {ini}.")
    return entry


def _kind(row: Row) -> str | None:
    typed = fold(row.text("kind"))
    plain = re.sub(r"-(troops?|groups?|henchm[ae]n)$", "", typed).strip(".")
    for spelling in (plain, plain.removesuffix("s"), plain.removesuffix("es")):
        if spelling in _KINDS:
            return _KINDS[spelling]
    if typed:
        raise row.fault(
            "kind", f'"{shorten(row.text("kind"))}" is not a kind. Write character, regular or irregular.'
        )
    return None


def _figures(row: Row, entry: ProfileEntry, rules: Rules) -> int | None:
    count, most = (
        row.whole("figures"),
        rules.forces.most_characters if entry.kind == "character" else rules.groups.largest,
    )
    if count is not None and not 1 <= count <= max(1, most):
        raise row.fault("figures", f"must be from 1 to {most}, not {count}.")
    return count
