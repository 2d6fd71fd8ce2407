"""The public Python interface: encounters, and battles to play. It opens no window and never imports pygame.

Documents are plain dictionaries, as they are in JSON. Anything wrong with one raises `BadInput`.
"""

from collections.abc import Mapping
from os import PathLike as _PathLike
from pathlib import Path as _Path
from typing import Any, Literal

from skirmish.api import _arguments
from skirmish.api._battles import Battle, Illegal, Seat, begin_encounter, begin_scenario, resume
from skirmish.battle.records.json_forms import ActionJson, OddsJson, ResultJson, UnitJson, ViewJson
from skirmish.bridge import contract as _contract
from skirmish.bridge import explorers as _explorers
from skirmish.bridge import resolving as _resolving
from skirmish.bridge import staging as _staging
from skirmish.bridge.concluding import conclude as _conclude
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.resolving import Forecast
from skirmish.dice import streams as _streams
from skirmish.files.errors import BadInput
from skirmish.reports.battle_files import write_battle_files as _keep_battle
from skirmish.rules import files as _rules_files
from skirmish.rules import fitted as _fitted

__all__ = [
    "ActionJson",
    "BadInput",
    "Battle",
    "Forecast",
    "Illegal",
    "OddsJson",
    "Outcome",
    "ResultJson",
    "Seat",
    "UnitJson",
    "ViewJson",
    "begin_encounter",
    "begin_scenario",
    "check_outcome",
    "forecast",
    "is_standard",
    "resolve",
    "resume",
    "roll_explorer",
    "rules_in_full",
    "saved_rules",
    "schema",
]


def resolve(
    encounter: Mapping[str, Any],
    *,
    seed: int | None = None,
    rules: _arguments.RulesGiven = None,
    replay: str | _PathLike[str] | None = None,
) -> Outcome:
    """Fights an encounter with the computer on both sides.

    `rules` is a set's name, such as "standard-1", the path of a house rules file, or a dictionary of
    what one would hold. `replay` is a file to keep the battle in, which the game can show and report on.
    """
    fight, seed = _arguments.checked_encounter(encounter), _arguments.seed_given(seed)
    staged = _staging.stage(fight, _arguments.rules_given(rules), seed)
    if replay is None:
        return _resolving.resolve(fight, staged, seed)
    _keep_battle(battle := _resolving.fought(staged, seed), _Path(replay), None)
    return _conclude(fight, battle)


def forecast(
    encounter: Mapping[str, Any],
    *,
    games: int = 100,
    seed: int | None = None,
    rules: _arguments.RulesGiven = None,
    jobs: int | None = None,
) -> Forecast:
    """The chance to win and the likely losses, on the table that `resolve` would use with this seed.

    A long forecast uses all cores, unless `jobs` says how many. Their number changes no result.
    """
    for name, count in (("games", games), ("jobs", 1 if jobs is None else jobs)):
        if not isinstance(count, int) or count < 1:
            raise BadInput(f"{name} must be a whole number of at least 1, not {count!r}.")
    fight, seed = _arguments.checked_encounter(encounter), _arguments.seed_given(seed)
    staged = _staging.stage(fight, _arguments.rules_given(rules), seed)
    return _resolving.summed_up(fight, _resolving.rehearsals(fight, staged, seed, games, jobs))


def check_outcome(encounter: Mapping[str, Any], outcome: Mapping[str, Any]) -> Outcome:
    """Gives the outcome back if it belongs to this very encounter, and a fight could have ended so."""
    return _contract.check_outcome(_arguments.checked_encounter(encounter), outcome)


def roll_explorer(*, seed: int | None = None) -> dict[str, Any]:
    """An explorer, ready to put in an encounter."""
    return _explorers.roll_explorer(
        _streams.Stream(_streams.derive(_arguments.seed_given(seed), "explorers"))
    )


def rules_in_full(rules: _arguments.RulesGiven = None) -> dict[str, Any]:
    """Every value of some rules, for a campaign to keep in its saved game."""
    return _arguments.rules_given(rules).model_dump()


def is_standard(rules: _arguments.RulesGiven = None) -> bool:
    """Whether battles under these rules go as under the standard ones, whatever they are called."""
    return _fitted.is_standard(_arguments.rules_given(rules))


def saved_rules(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Rules that were kept, perhaps by an earlier release, in full again. A newer rule is switched off."""
    return _rules_files.saved_rules(rules).model_dump()


def schema(document: Literal["encounter", "outcome"]) -> dict[str, Any]:
    """The JSON Schema of a document."""
    return _contract.schema_of(document)
