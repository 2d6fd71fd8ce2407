"""Arguments and options that several commands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from skirmish.dice.streams import LARGEST_SEED
from skirmish.files.errors import BadInput, choose, shorten, within

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="The same seed gives the same result."),
]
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
ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or the name of a shipped one.")
]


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


def two_players(text: str, known: Iterable[str]) -> tuple[str, str]:
    names = text.split(",")
    if len(names) != 2:
        raise BadInput(f'--players takes two names, as in veteran,random, not "{shorten(text)}".')
    with within("--players"):
        return choose("player", names[0], known), choose("player", names[1], known)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))
