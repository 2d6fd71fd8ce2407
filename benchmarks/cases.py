"""The battles on which the computer is tuned and measured: the scenarios and each kind of encounter."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.ruleset import standard_rules
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios

ENCOUNTERS: dict[str, dict[str, Any]] = {
    "charge": {"warriors": 18},
    "ambush": {"warriors": 18},
    "camp-attack": {"warriors": 18},
    "river-ambush": {"warriors": 18},
    "animal": {"animal": "lion", "count": 2},
}
_TERRAINS = ("veldt", "jungle", "desert", "swamp", "mountain")
_SEEDS_A_TABLE = 5


def case_names() -> list[str]:
    return [*shipped_scenarios(), *(f"encounter: {kind}" for kind in ENCOUNTERS)]


def case(name: str, seed: int) -> Scenario:
    """An encounter has a new table, in the next kind of country, every few seeds."""
    kind = name.removeprefix("encounter: ")
    return _scenario(name) if kind == name else _encounter(kind, seed // _SEEDS_A_TABLE)


@cache
def _scenario(name: str) -> Scenario:
    return load_scenario(shipped_scenarios()[name], standard_rules())


@lru_cache(maxsize=2)
def _encounter(kind: str, table: int) -> Scenario:
    followers = {"askari": 12, "sergeant": 1, "bearer": 12, "chief": 1, "guide": 1}
    encounter = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": kind,
        "terrain": _TERRAINS[table % len(_TERRAINS)],
        "river": kind == "river-ambush",
        "explorer": {"leadership": 4, "talents": {"luck": 3}},
        "followers": [{"role": role, "count": count} for role, count in followers.items()],
        "opposition": ENCOUNTERS[kind],
    }
    return stage(check_encounter(encounter), standard_rules(), table, Path())
