"""The battles on which the computer is tuned and measured: the scenarios and each kind of encounter."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any

from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.battle.engine.battle import Battle
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.lab.experiments.random_forces import Offer, filled, seeded_pair
from skirmish.lab.inputs.listing import read_listing, shipped_lists
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.worker_task import battle_for
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios

ENCOUNTERS: dict[str, dict[str, Any]] = {
    "charge": {"warriors": 18},
    "ambush": {"warriors": 18},
    "camp-attack": {"warriors": 18},
    "river-ambush": {"warriors": 18},
    "animal": {},
}
EVEN = {"charge": 33, "ambush": 32, "camp-attack": 34, "river-ambush": 33}  # warriors who win about half
MIXED = "mixed forces"
_ANIMALS = ("lion", "elephant", "buffalo", "hippo", "crocodile")
_TERRAINS = ("veldt", "jungle", "desert", "swamp", "mountain")
_SEEDS_A_TABLE = 5


def case_names() -> list[str]:
    return [
        *shipped_scenarios(),
        *(f"encounter: {kind}" for kind in ENCOUNTERS),
        *(f"even: {kind}" for kind in EVEN),
    ]


def case(name: str, seed: int) -> Scenario:
    """An encounter has a new table, in the next kind of country, every few seeds."""
    sort, _, kind = name.partition(": ")
    return (
        _encounter(kind, seed // _SEEDS_A_TABLE, EVEN[kind] if sort == "even" else 0)
        if kind
        else _scenario(name)
    )


def begun(name: str, seed: int) -> Battle:
    """`MIXED` is two random forces from all the army lists, on one of the lab's tables."""
    if name != MIXED:
        return case(name, seed).begin(seed, history=False)
    rules = standard_rules()

    def deal(chance: Random) -> tuple[Force, Force]:
        first, second = (filled([], lambda: chance.choice(offers()), 230, chance, rules) for _ in "ab")
        return first, second

    return battle_for(seeded_pair(0, MIXED, seed, deal), 0, rules)


@cache
def armed_profiles() -> dict[str, Profile]:
    """Those of every list but the animals'."""
    paths = (path for name, path in shipped_lists().items() if name != "animals")
    lists = (read_listing(path, standard_rules()) for path in paths)
    return {key: profile for each in lists for key, profile in each.profiles.items() if profile.weapons}


@cache
def offers() -> list[Offer]:
    return [Offer(each, figure_price(each, standard_rules())) for each in armed_profiles().values()]


@cache
def _scenario(name: str) -> Scenario:
    return load_scenario(shipped_scenarios()[name], standard_rules())


@lru_cache(maxsize=2)
def _encounter(kind: str, table: int, warriors: int) -> Scenario:
    followers = {"askari": 12, "sergeant": 1, "bearer": 12, "chief": 1, "guide": 1}
    encounter = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": kind,
        "terrain": _TERRAINS[table % len(_TERRAINS)],
        "canoes": 3 if kind == "river-ambush" and table % 2 else 0,
        "river": kind == "river-ambush",
        "explorer": {"leadership": 4, "talents": {"luck": 3}},
        "followers": [{"role": role, "count": count} for role, count in followers.items()],
        "opposition": ENCOUNTERS[kind] or {"animal": _ANIMALS[(table + table // 5) % len(_ANIMALS)]},
    }
    encounter |= {"opposition": {"warriors": warriors}} if warriors else {}
    return stage(check_encounter(encounter), standard_rules(), table, Path())
