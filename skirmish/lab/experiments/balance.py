"""How even a scenario is, and the smallest changes that would even it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any

from skirmish.battle.records.deeds import Deeds
from skirmish.battle.records.narration import verdict
from skirmish.dice.intervals import wilson_interval
from skirmish.dice.streams import derive
from skirmish.lab.experiments.random_forces import stages
from skirmish.lab.running.battle_pairs import Played, ScenarioPair
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.statistics.even_step import scores_along
from skirmish.lab.statistics.score_intervals import rounded
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario
from skirmish.scenario.levers import Lever, levers, scenario_of
from skirmish.scenario.writing import Document

USUAL_GAMES, USUAL_MINUTES = 2400, 4.8
NEAR_EVEN = 0.1  # a change is confirmed if its score in new battles is this close to 0.5
_EVEN = 0.05  # a scenario this close to 0.5 needs no change
_AIM = 0.03  # the search takes the first step expected to score this close to 0.5
_FIRST_SHARE, _PROBE_SHARE = 0.2, 0.035  # shares of all the battles
_PROBES = 4  # for each lever
_MOST_CHANGES = 3
_FEWEST_TO_CONFIRM = 20  # battles
_MOST_TO_CONFIRM = 1000  # pairs
_TIME_MATTERS = 0.05  # the share of battles that must run out of rounds, for more rounds to be tried


@dataclass
class _Search:
    lever: Lever
    fought: dict[int, list[float]]  # the weaker side's scores, by step
    step: int
    expected: float = 0.0
    confirmed: list[Played] = field(default_factory=list)

    def aim(self) -> None:
        scores = scores_along(self.fought, len(self.lever.rungs))
        steps = range(1, len(scores))
        self.step = min(steps, key=lambda step: max(_AIM, abs(scores[step] - 0.5)))
        self.expected = scores[self.step]

    @property
    def is_hopeless(self) -> bool:
        """Whether the lever's largest step has been tried and still leaves the scenario uneven."""
        return len(self.lever.rungs) in self.fought and self.expected < 0.5 - NEAR_EVEN


def balance(runner: BattleRunner, document: Document) -> dict[str, Any]:
    scenario, planned = scenario_of(document, runner.rules), runner.plan(USUAL_GAMES)
    played = list[Played]()
    with runner.for_a_share(_FIRST_SHARE):
        for stage in stages(runner, max(1, _FIRST_SHARE * planned)):
            played += _play(runner, scenario, "as it stands", stage)
    found: dict[str, Any] = {
        "scenario": scenario.terms.name,
        "sides": [side.name for side in scenario.terms.sides],
        **_summary(played),
        "endings": [
            {"winner": winner, "ending": ending, "games": games}
            | {"words": ". ".join(verdict(scenario.terms, winner, ending))}
            for (winner, ending), games in Counter((p.winner, p.ending) for p in played).most_common()
        ],
        "units": _units(scenario, played),
    }
    low, high = found["interval"]
    found["even"] = abs(found["score"] - 0.5) <= _EVEN and high - low <= 2 * NEAR_EVEN
    tried = [] if found["even"] or low <= 0.5 <= high else _changes(runner, document, played)
    return found | {
        "changes": sorted((c for c in tried if c["confirmed"]), key=lambda c: abs(c["score"] - 0.5)),
        "rejected": [change for change in tried if not change["confirmed"]],
    }


def changed(document: Document, rules: Rules, change: dict[str, Any]) -> Document:
    """The scenario with one of the result's `changes` applied."""
    (lever,) = (each for each in levers(document, rules, change["helps"]) if each.name == change["lever"])
    return lever.rungs[int(change["steps"]) - 1].document


def _play(runner: BattleRunner, scenario: Scenario, purpose: str, numbers: range) -> list[Played]:
    seed = partial(derive, runner.seed, "balance", purpose)
    dealt = [ScenarioPair(0, (seed(2 * k), seed(2 * k + 1)), scenario) for k in numbers]
    return [Played(*each) for _, both in runner.results(dealt) for each in both]


def _changes(runner: BattleRunner, document: Document, played: list[Played]) -> list[dict[str, Any]]:
    weaker = int(fmean(each.score for each in played) > 0.5)
    first, rules = [abs(weaker - each.score) for each in played], runner.rules
    time_matters = fmean(each.ending in ("round-limit", "held-out") for each in played) >= _TIME_MATTERS
    searches = [
        _Search(lever, {0: first}, _first_step(lever, fmean(first)))
        for lever in levers(document, rules, weaker)
        if time_matters or lever.name != "more rounds"
    ]

    def play(search: _Search, purpose: str, pairs: float) -> list[Played]:
        scenario = scenario_of(search.lever.rungs[search.step - 1].document, rules)
        return _play(runner, scenario, purpose, range(max(1, int(pairs))))

    each = runner.pairs_left * _PROBE_SHARE / (1 - _FIRST_SHARE)
    for probe in range(_PROBES):
        hopeful = [search for search in searches if not search.is_hopeless]
        for search in hopeful[: _MOST_CHANGES if probe > 1 else None]:
            if runner.pairs_left >= 1 and (games := play(search, f"probe {probe}", each)):
                search.fought.setdefault(search.step, []).extend(abs(weaker - game.score) for game in games)
                search.aim()
    best = [search for search in searches if len(search.fought) > 1 and not search.is_hopeless]
    for done, search in enumerate(best := best[:_MOST_CHANGES]):
        if (pairs := min(_MOST_TO_CONFIRM, runner.pairs_left / (len(best) - done))) >= 1:
            search.confirmed = play(search, f"confirm {search.lever.name}", pairs)
    return [_described(search, weaker) for search in searches if len(search.fought) > 1]


def _first_step(lever: Lever, score: float) -> int:
    """The step to try first. A goal or round limit may have no effect, so those start at their largest."""
    return max(1, round(len(lever.rungs) * ((0.5 - score) if lever.by_figures else 1)))


def _described(search: _Search, weaker: int) -> dict[str, Any]:
    fresh = _summary(search.confirmed)
    return {
        "lever": search.lever.name,
        "helps": weaker,
        "steps": search.step,
        "change": search.lever.rungs[search.step - 1].words,
        "expected": round(abs(weaker - search.expected), 3),
        "confirmed": fresh["battles"] >= _FEWEST_TO_CONFIRM and abs(fresh["score"] - 0.5) <= NEAR_EVEN,
        **fresh,
    }


def _summary(played: list[Played]) -> dict[str, Any]:
    """Totals for these battles, with the score from the first side's point of view."""
    score, winners = fmean([each.score for each in played] or [0.5]), [each.winner for each in played]
    return {
        **rounded(score, wilson_interval(score, len(played)) if played else (0.0, 1.0)),
        "battles": len(played),
        "wins": [winners.count(0), winners.count(1)],
        "draws": winners.count(None),
        "rounds": round(fmean(each.rounds for each in played), 2) if played else None,
    }


def _units(scenario: Scenario, played: list[Played]) -> list[dict[str, Any]]:
    """Each unit's average deeds per battle."""
    return [
        {"name": roster.name, "side": roster.side, "figures": roster.figures, "points": roster.points}
        | {
            deed: round(fmean(each.deeds[roster.id][k] for each in played), 3)
            for k, deed in enumerate(Deeds._fields)
        }
        for unit in scenario.units
        if played and not (roster := unit.roster).decoy
    ]
