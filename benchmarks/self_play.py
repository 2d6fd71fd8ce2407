"""Battles between veterans, watched once for everything that any section asks of them."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict

from benchmarks.cohesion import Cohesion
from benchmarks.conduct import Conduct, watching
from benchmarks.estimates import Estimate, ratio
from benchmarks.follies import Follies
from benchmarks.section import Run
from calibration.cases import begun
from skirmish.ai.master.winning import chance_of_winning
from skirmish.ai.players import play_out
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.records.measures import Counts, Measuring
from skirmish.battle.records.usage import Usage
from skirmish.runner import rare_garbage_collection
from skirmish.scenario.file import shipped_scenarios

VETERANS = ("veteran", "veteran")
_EACH = 80  # battles of each scenario
_IDLE_ROUNDS = 3
_ASKED_EVERY = 4  # activations. The chance of winning is slow, and changes little from one to the next


class Watched(TypedDict):
    measures: Counts
    score: float  # the first side's
    counts: dict[str, int]  # of follies, moves, and each "action NAME", "weapon NAME" and "trait NAME"
    chances: list[float]  # that the first side wins


def watched(battle: Battle) -> Watched:
    measuring, usage, conduct, follies = Measuring(battle), Usage(battle), Conduct(battle), Follies(battle)
    cohesion = Cohesion(battle)
    note, chances, activations = watching(usage, conduct, follies, cohesion), list[float](), battle.seed

    def watch(action: Action, news: list[Entry]) -> None:
        nonlocal activations
        note(action, news)
        measuring.note(action, news)
        if (due := battle.decision) and due.kind == "activate":
            activations += 1
            if activations % _ASKED_EVERY == 0:
                chances.append(round(chance_of_winning(battle.state, 0, due.side), 3))

    with rare_garbage_collection():
        play_out(battle, VETERANS, watch)
    counts, measures = Counter(follies.counts), measuring.counts(0)
    counts.update(idle=int(conduct.most_idle >= _IDLE_ROUNDS), moves=conduct.moves, back=conduct.to_and_fro)
    for side in (0, 1):
        counts[f"idle groups {side}"], counts[f"spear groups {side}"] = cohesion.idle_groups(side)
        counts[f"leader alone {side}"] = int(cohesion.leader_alone[side])
    for use, count in usage.counts.items():
        counts[f"{use.kind} {use.name}"] += count
    return {"measures": measures, "score": measures["score"][0], "counts": counts, "chances": chances}


def in_scenario(name: str, seed: int) -> Watched:
    return watched(begun(name, seed))


def scenario_names() -> list[str]:
    """Every shipped scenario but the tutorial."""
    return [name for name in shipped_scenarios() if name != "tutorial"]


def by_scenario(run: Run) -> dict[str, list[Watched]]:
    names = scenario_names()
    return {name: run.each(in_scenario, ((name, seed) for seed in run.seeds(_EACH))) for name in names}


def measure(games: Iterable[Watched], name: str) -> Estimate:
    """One of `measures.TITLES`, over all the battles."""
    return ratio((game["measures"][name] for game in games), ".1f" if name == "rounds" else ".0%")
