"""The public Python interface: encounters in, outcomes out. It opens no window and never imports pygame.

Documents are plain dictionaries, as they are in JSON. Anything wrong with one raises `BadInput`.
"""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from skirmish import ruleset as _ruleset
from skirmish.bridge import contract as _outcome
from skirmish.bridge import encounter as _encounter
from skirmish.bridge import explorers as _explorers
from skirmish.bridge import resolving as _resolving
from skirmish.bridge import staging as _staging
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.resolving import Forecast
from skirmish.dice import streams as _streams
from skirmish.files.errors import BadInput
from skirmish.files.reading import parse_json as _parse_json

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
_Rules = str | PathLike[str] | Mapping[str, Any] | None


def resolve(encounter: Mapping[str, Any], *, seed: int | None = None, rules: _Rules = None) -> Outcome:
    """Fights an encounter with the computer on both sides.

    `rules` is the path of a house rules file, or a dictionary of what one would hold.
    """
    fight, seed = _checked(encounter), _seed(seed)
    return _resolving.resolve(fight, _staging.stage(fight, _rules(rules), seed), seed)


def forecast(
    encounter: Mapping[str, Any],
    *,
    games: int = 100,
    seed: int | None = None,
    rules: _Rules = None,
) -> Forecast:
    """The chance to win and the likely losses, on the table that `resolve` would use with this seed."""
    if not isinstance(games, int) or games < 1:
        raise BadInput(f"games must be a whole number of at least 1, not {games!r}.")
    fight, seed = _checked(encounter), _seed(seed)
    staged = _staging.stage(fight, _rules(rules), seed)
    return _resolving.summed_up(fight, _resolving.rehearsals(fight, staged, seed, games))


def check_outcome(encounter: Mapping[str, Any], outcome: Mapping[str, Any]) -> Outcome:
    """Gives the outcome back if it belongs to this very encounter, and a fight could have ended so."""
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


def _rules(rules: _Rules) -> _ruleset.Rules:
    if isinstance(rules, Mapping):
        return _ruleset.named_apart(_ruleset.changed_rules(dict(rules)), "unnamed")
    return _ruleset.load_rules(Path(rules) if rules else None)


def _seed(seed: int | None) -> int:
    return _streams.fresh_seed() if seed is None else _streams.check_seed(seed)
