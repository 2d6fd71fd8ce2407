"""Checks what a program hands us."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from skirmish.bridge.encounter import Encounter, check_encounter
from skirmish.dice.streams import check_seed, fresh_seed
from skirmish.files.errors import BadInput
from skirmish.files.reading import parse_json
from skirmish.rules.files import changed_rules, load_rules, named_apart
from skirmish.rules.ruleset import Rules

RulesGiven = str | PathLike[str] | Mapping[str, Any] | None


def checked_encounter(encounter: Mapping[str, Any]) -> Encounter:
    try:
        text = json.dumps(dict(encounter))  # also a copy, so that no outcome shares the caller's `meta`
    except (TypeError, ValueError) as error:
        raise BadInput(f"an encounter must be a dictionary of what JSON can hold: {error}.") from None
    return check_encounter(parse_json(text))


def rules_given(rules: RulesGiven) -> Rules:
    if isinstance(rules, Mapping):
        return named_apart(changed_rules(rules), "unnamed")
    return load_rules(Path(rules) if rules else None)


def seed_given(seed: int | None) -> int:
    return fresh_seed() if seed is None else check_seed(seed)
