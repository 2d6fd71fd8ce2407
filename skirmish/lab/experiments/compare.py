"""What a change of rules does: the same seeds are fought under both sets."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from skirmish.army.forces import load_force, shipped_forces
from skirmish.battle.records.measures import TITLES, Counts
from skirmish.bridge.encounter import read_encounter, sample_encounters
from skirmish.bridge.staging import stage
from skirmish.dice.streams import derive
from skirmish.files.errors import fold, within
from skirmish.lab.experiments.random_forces import stages
from skirmish.lab.running.battle_pairs import BattlePair, OnLabTable, RulesPair
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.paired_ratios import difference
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import find_scenario

USUAL_GAMES = 800
_TABLES_EACH = 8  # tables generated for each encounter
_OURS, _THEIRS = "expedition-small", ("village-small", "plains-small", "forest-small", "caravan-small")


class Subject(NamedTuple):
    """A named scenario or encounter, with each of its tables under both sets of rules."""

    name: str
    setups: list[tuple[Scenario, ...]]


def subject_of(name: str, both: Sequence[Rules], seed: int) -> Subject:
    if name.lower().endswith(".json") or fold(name) in sample_encounters():
        encounter, folder = read_encounter(name), Path(name).parent
        seeds = [derive(seed, "compare", "table", k) for k in range(_TABLES_EACH)]
        with within(name):
            setups = [tuple(stage(encounter, rules, each, folder) for rules in both) for each in seeds]
    else:
        setups = [tuple(load_scenario(find_scenario(name), rules) for rules in both)]
    return Subject(Path(name).stem, setups)


def compare(runner: BattleRunner, both: Sequence[Rules], names: Sequence[str]) -> dict[str, Any]:
    seed = runner.seed
    subjects = [subject_of(name, both, seed) for name in dict.fromkeys(names)]
    deal = partial(_in_a_scenario, subjects) if subjects else _on_the_labs_tables(both)
    fought: list[tuple[int, list[Counts]]] = []
    for numbers in stages(runner, runner.plan(USUAL_GAMES)):
        pairs = [deal(number, derive(seed, "compare", number)) for number in numbers]
        fought += [(numbers[index], counts) for index, counts in runner.results(pairs)]
    return {
        "a": both[0].name,
        "b": both[1].name,
        "measures": _measures([counts for _, counts in fought]),
        "by_scenario": [
            {
                "name": subject.name,
                "side": subject.setups[0][0].terms.sides[0].name,
                "measures": _measures([counts for number, counts in fought if number % len(subjects) == k]),
            }
            for k, subject in enumerate(subjects)
        ],
    }


def _in_a_scenario(subjects: list[Subject], number: int, seed: int) -> RulesPair:
    turn, which = divmod(number, len(subjects))
    setups = subjects[which].setups
    return RulesPair(which * _TABLES_EACH + turn % len(setups), seed, setups[turn % len(setups)], 0)


def _on_the_labs_tables(both: Sequence[Rules]) -> Callable[[int, int], RulesPair]:
    """The small expedition meets each of the other small forces, from each seat."""
    forces = [
        {name: tuple(load_force(shipped_forces()[name], rules)) for name in (_OURS, *_THEIRS)}
        for rules in both
    ]

    def deal(number: int, seed: int) -> RulesPair:
        chance, table = Random(seed), number % TABLES
        enemy, seat = chance.choice(_THEIRS), chance.randrange(2)
        setups = (
            OnLabTable(BattlePair(table, seed, (known[_OURS], known[enemy])), seat, rules)
            for known, rules in zip(forces, both, strict=True)
        )
        return RulesPair(table, seed, tuple(setups), seat)

    return deal


def _measures(fought: list[list[Counts]]) -> list[dict[str, Any]]:
    def rounded(value: float | None) -> float | None:
        return None if value is None else round(value, 4) + 0.0

    def span(ends: tuple[float, float] | None) -> list[float | None] | None:
        return list(map(rounded, ends)) if ends else None

    found = {name: difference([(a[name], b[name]) for a, b in fought]) for name in TITLES}
    return [
        {"name": name, "title": TITLES[name], "a": rounded(a), "b": rounded(b), "interval": span(interval)}
        for name, (a, b, interval) in found.items()
    ]
