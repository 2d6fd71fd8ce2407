"""Writes scenarios, laid out for people to edit."""

from pathlib import Path
from typing import Any

from skirmish.army.borrowing import catalogue_for
from skirmish.army.defining import SECTIONS, Definitions
from skirmish.army.drafts import side_entries
from skirmish.battle.engine.units import Roster
from skirmish.files.errors import within
from skirmish.files.toml_text import document_text
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import read_scenario
from skirmish.table.layout import Layout

Document = dict[str, Any]  # a scenario file's contents


def table_of(layout: Layout) -> Document:
    terrain = [piece.entry() for piece in layout.pieces]
    table = {"width": layout.width, "depth": layout.depth, "region": layout.region}
    return {"table": table, "terrain": terrain}


def figures_in(unit: Document) -> int:
    return int(unit.get("figures") or len(unit.get("at") or [0]))


def _without_blanks(table: Document) -> Document:
    return {key: each for key, each in table.items() if each not in (None, "", [], {}) and each is not False}


def text_of(document: Document) -> str:
    sides = [_without_blanks(side | {"units": _tidied(side, "units")}) for side in document["sides"]]
    tidy = _without_blanks(document | {"sides": sides, "objectives": _tidied(document, "objectives")})
    tables, lists = ("table", "surprise", *SECTIONS), ("sides", "objectives", "lessons", "terrain")
    return document_text(tidy, tables, lists)


def _tidied(table: Document, key: str) -> list[Document]:
    return [_without_blanks(entry) for entry in table.get(key, ())]


def scenario_text(layout: Layout, name: str, about: str) -> str:
    """A scenario file for a table, with the force `mirror` on each side so that it plays at once."""
    sides = [{"name": edge.title(), "edge": edge, "force": "mirror"} for edge in ("west", "east")]
    return text_of({"name": name, "about": about, **table_of(layout), "sides": sides})


def _entry_for(roster: Roster, definitions: Definitions) -> Document:
    entry = {"id": roster.id, "name": roster.name, "profile": definitions.key_of(roster.profile)}
    return {**entry, "figures": roster.figures, "leader": roster.leader}


def spelt_out(path: Path, rules: Rules) -> Document:
    """A scenario that needs no other file and no generator, so that any part of it can be changed."""
    file, definitions = read_scenario(path), Definitions(rules)
    shared = {"lists", *SECTIONS}
    document = file.model_dump(mode="json", exclude_defaults=True, exclude=shared, warnings=False)
    with within(path):
        catalogue = catalogue_for(file, path.parent, rules)
        document |= {"name": file.name or path.stem[:80], **table_of(file.layout(drafted=True))}
        for name in file.profiles:
            definitions.key_of(catalogue.profile(name, rules))
        for side in document.setdefault("sides", []):
            for unit in side.setdefault("units", []):
                unit.setdefault("id", unit["profile"])
                profile = catalogue.profile(was := unit["profile"], rules)
                unit["profile"] = definitions.key_of(profile)
                if unit["id"] == was != unit["profile"]:  # or it would now be named after its id
                    unit.setdefault("name", profile.name)
    if any(side.force for side in file.sides):
        scenario = load_scenario(path, rules)
        rosters = [unit.roster for unit in scenario.units if not unit.roster.decoy]
        for number, side in enumerate(document["sides"]):
            side.pop("force", None)
            side |= side_entries(scenario.terms.sides[number].temperament, scenario.terms.sides[number].paint)
            listed = {unit["id"] for unit in side["units"]}
            forced = (roster for roster in rosters if roster.side == number and roster.id not in listed)
            side["units"][:0] = [_entry_for(roster, definitions) for roster in forced]
    return document | definitions.sections
