"""Writes scenarios, laid out for people to edit."""

from pathlib import Path
from typing import Any

from skirmish.army.borrowing import catalogue_for
from skirmish.army.defining import SECTIONS, Definitions
from skirmish.files.errors import within
from skirmish.files.toml_text import document_text
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import read_scenario
from skirmish.table.layout import Layout

Document = dict[str, Any]  # a scenario file's contents


def table_of(layout: Layout) -> Document:
    terrain = [
        {
            "kind": piece.kind,
            **({"look": piece.look} if piece.look else {}),
            "outline": [list(at) for at in piece.outline],
        }
        for piece in layout.pieces
    ]
    return {
        "table": {"width": layout.width, "depth": layout.depth, "region": layout.region},
        "terrain": terrain,
    }


def text_of(document: Document) -> str:
    def said(table: Document) -> Document:
        return {
            key: value
            for key, value in table.items()
            if value not in (None, "", [], {}) and value is not False
        }

    sides = [
        said(side | {"units": [said(unit) for unit in side.get("units", ())]}) for side in document["sides"]
    ]
    tidy = said(document | {"sides": sides, "objectives": [said(o) for o in document.get("objectives", ())]})
    return document_text(
        tidy, ("table", "surprise", *SECTIONS), ("sides", "objectives", "lessons", "terrain")
    )


def scenario_text(layout: Layout, name: str, about: str) -> str:
    """A scenario file for a table, with the force `mirror` on each side so that it plays at once."""
    sides = [{"name": edge.title(), "edge": edge, "force": "mirror"} for edge in ("west", "east")]
    return text_of({"name": name, "about": about, **table_of(layout), "sides": sides})


def spelt_out(path: Path, rules: Rules) -> Document:
    """A scenario that needs no other file and no generator, so that any part of it can be changed."""
    file, definitions = read_scenario(path), Definitions(rules)
    document = file.model_dump(
        mode="json", exclude_defaults=True, exclude={"lists", *SECTIONS}, warnings=False
    )
    with within(path):
        catalogue = catalogue_for(file, path.parent, rules)
        document |= {"name": file.name or path.stem[:80], **table_of(file.layout())}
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
        rosters = [unit.roster for unit in load_scenario(path, rules).units if not unit.roster.decoy]
        for number, side in enumerate(document["sides"]):
            side.pop("force", None)
            listed = {unit["id"] for unit in side["units"]}
            side["units"][:0] = [
                {
                    "id": r.id,
                    "name": r.name,
                    "profile": definitions.key_of(r.profile),
                    "figures": r.figures,
                    "leader": r.leader,
                }
                for r in rosters
                if r.side == number and r.id not in listed
            ]
    return document | definitions.sections
