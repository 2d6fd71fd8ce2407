"""Arguments and options that several commands share."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.dice.streams import LARGEST_SEED, fresh_seed
from skirmish.files.errors import BadInput, choose, shorten, within
from skirmish.rules.files import load_rules

if TYPE_CHECKING:
    from skirmish.scenario.building import Scenario


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help)


def option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def number(least: int, most: int, help: str) -> Any:
    return typer.Option(min=least, max=most, metavar="N", help=help)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[int | None, number(0, LARGEST_SEED, "The same seed gives the same result.")]
Jobs = Annotated[int | None, number(1, 256, "Cores to use. All of them, for a long run.")]
RulesFile = Annotated[
    Path | None,
    typer.Option(
        "--rules", metavar="FILE", help="A TOML file of rules to change, a saved set's name, or standard-1."
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="HEADING=MEANING",
        help="What a spreadsheet's column is, as in Cost=unit-points or Class=ignore. May be repeated.",
    ),
]
ScenarioName = Annotated[str, argument("SCENARIO", "A scenario file, or the name of a shipped one.")]


def column_meanings(said: list[str] | None) -> dict[str, str]:
    from skirmish.army.sheets.headings import meaning_called

    answers = {}
    for text in said or ():
        heading, _, meaning = text.rpartition("=")
        if not heading.strip() or not meaning.strip():
            raise BadInput(
                f'--column takes a heading and a meaning, as in Class=ignore, not "{shorten(text)}".'
            )
        answers[heading.strip()] = meaning_called(meaning)
    return answers


def seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed


def scenario_called(name: str, rules: Path | None) -> "Scenario":
    from skirmish.scenario.building import load_scenario
    from skirmish.scenario.file import find_scenario

    return load_scenario(find_scenario(name), load_rules(rules))


def two_players(text: str, known: Iterable[str]) -> tuple[str, str]:
    names = text.split(",")
    if len(names) != 2:
        raise BadInput(f'--players takes two names, as in veteran,random, not "{shorten(text)}".')
    with within("--players"):
        return choose("player", names[0], known), choose("player", names[1], known)


def tell(note: str) -> None:
    print(f"skirmish: {note}", file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))
