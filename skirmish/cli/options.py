"""Arguments and options that several commands share."""

import json
from pathlib import Path
from typing import Annotated

import typer

from skirmish.dice.streams import LARGEST_SEED

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="The same seed gives the same result."),
]
RulesFile = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="A TOML file of the rules to change.")
]
ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or the name of a shipped one.")
]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))
