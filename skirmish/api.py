"""The public Python interface: encounters in, outcomes out. It opens no window and never imports pygame.

Documents are plain dictionaries, as they are in JSON. Anything wrong with one raises `BadInput`.
"""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from skirmish.bridge import encounter as _encounter
from skirmish.bridge import explorers as _explorers
from skirmish.bridge import outcome as _outcome
from skirmish.bridge import resolving as _resolving
from skirmish.bridge import staging as _staging
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.resolving import Forecast
from skirmish.dice import streams as _streams
from skirmish.files.errors import BadInput
from skirmish.files.reading import parse_json as _parse_json
from skirmish.ruleset import load_rules as _load_rules

__all__ = [
    "BadInput",
    "Forecast",
    "Outcome",
    "check_outcome",
    "forecast",
    "resolve",
    "roll_explorer",
    "schema",
]


def resolve(
    encounter: Mapping[str, Any], *, seed: int | None = None, rules: str | PathLike[str] | None = None
) -> Outcome:
    """Fights an encounter with the computer on both sides. `rules` is the path of a house rules file."""
    fight, seed = _checked(encounter), _seed(seed)
    return _resolving.resolve(
        fight, _staging.stage(fight, _load_rules(Path(rules) if rules else None), seed), seed
    )


def forecast(
    encounter: Mapping[str, Any],
    *,
    games: int = 100,
    seed: int | None = None,
    rules: str | PathLike[str] | None = None,
) -> Forecast:
    """The chance to win and the likely losses, on the table that `resolve` would use with this seed."""
    if not isinstance(games, int) or games < 1:
        raise BadInput(f"games must be a whole number of at least 1, not {games!r}.")
    fight, seed = _checked(encounter), _seed(seed)
    staged = _staging.stage(fight, _load_rules(Path(rules) if rules else None), seed)
    return _resolving.summed_up(fight, _resolving.rehearsals(fight, staged, seed, games))


def check_outcome(encounter: Mapping[str, Any], outcome: Mapping[str, Any]) -> Outcome:
    """Gives the outcome back if it is sound and belongs to this very encounter."""
    return _outcome.check_outcome(_checked(encounter), outcome)


def roll_explorer(*, seed: int | None = None) -> dict[str, Any]:
    """An explorer, ready to put in an encounter."""
    return _explorers.roll_explorer(_streams.Stream(_streams.derive(_seed(seed), "explorers")))


def schema(document: Literal["encounter", "outcome"]) -> dict[str, Any]:
    """The JSON Schema of a document."""
    return _outcome.schema_of(document)


def _checked(encounter: Mapping[str, Any]) -> _encounter.Encounter:
    try:
        text = json.dumps(dict(encounter))  # also a copy, so that no outcome shares the caller's `meta`
    except (TypeError, ValueError) as error:
        raise BadInput(f"an encounter must be a dictionary of what JSON can hold: {error}.") from None
    return _encounter.check_encounter(_parse_json(text))


def _seed(seed: int | None) -> int:
    return _streams.fresh_seed() if seed is None else _streams.check_seed(seed)
