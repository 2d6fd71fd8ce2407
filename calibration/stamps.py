"""The record of where each fitted file came from, and of the rules under which it was last tried."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from skirmish.files.writing import write_file
from skirmish.lab.running.fingerprints import digest
from skirmish.rules.fitted import rules_digest
from skirmish.rules.ruleset import Rules

COMMAND = "python -m calibration"
Stamp = dict[str, Any]
_FILE = "stamps.json"


def numbers_digest(file: str, text: str) -> str:
    """Comments, layout and the order of keys make no difference, and 3 is the same as 3.0."""
    values = json.loads(text) if file.endswith(".json") else tomllib.loads(text)
    return digest(json.dumps(json.loads(json.dumps(values), parse_int=float), sort_keys=True))


def numbers_in(folder: Path, files: Sequence[str]) -> dict[str, str]:
    return {file: numbers_digest(file, (folder / file).read_text("utf-8")) for file in files}


def read_stamps(folder: Path) -> dict[str, Stamp]:
    path = folder / _FILE
    return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {}


def write_stamp(folder: Path, file: str, stamp: Stamp) -> None:
    write_file(folder / _FILE, json.dumps(read_stamps(folder) | {file: stamp}, indent=2) + "\n")


def stale(folder: Path, files: Sequence[str], rules: Rules) -> list[str]:
    """A sentence for each file whose stamp does not hold. `files` are in the order of the chain."""
    stamps, problems = read_stamps(folder), []
    for place, file in enumerate(files):
        stamp = stamps.get(file, {})
        if "checked" not in stamp:
            problem = "has never been checked"
        elif stamp["checked"]["rules"] != rules_digest(rules):
            problem = "was last checked under other rules"
        elif stamp["numbers"] != numbers_in(folder, [file])[file]:
            problem = "has been edited since it was stamped"
        elif stamp["checked"]["after"] != numbers_in(folder, files[:place]):
            problem = "was checked before an earlier file of the chain changed"
        else:
            continue
        problems.append(f"{file} {problem}. Run: {COMMAND}")
    return problems
