"""Two forces against each other on every table of the pool."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from skirmish.army.forces import Recruit
from skirmish.files.errors import BadInput
from skirmish.lab.experiments.random_forces import cost, seeded_pair, stages
from skirmish.lab.running.battle_pairs import PairResult
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import KINDS, table_type
from skirmish.lab.statistics.score_intervals import rounded, score_of, without_luck
from skirmish.scenario.file import MOST_FIGURES
from skirmish.table.layout import REGIONS

USUAL_GAMES = 800
_Fought = list[tuple[int, PairResult]]


def duel(runner: BattleRunner, names: Sequence[str], forces: Sequence[Sequence[Recruit]]) -> dict[str, Any]:
    sides, fought = (tuple(forces[0]), tuple(forces[1])), _Fought()
    if (figures := sum(unit.figures for force in sides for unit in force)) > MOST_FIGURES:
        raise BadInput(f"the two forces have {figures} figures, and the limit is {MOST_FIGURES}.")
    for name, force in zip(names, sides, strict=True):
        if all("canoe" in unit.profile.trait_names for unit in force):
            raise BadInput(f"{name}: it has only canoes, and the lab's battles are on land.")
    for stage in stages(runner, runner.plan(USUAL_GAMES)):
        pairs = [seeded_pair(runner.seed, "duel", number, lambda _: sides) for number in stage]
        fought += [(pairs[index].table, result) for index, result in runner.fight(pairs)]
    return {
        "forces": [
            {"name": name, "points": cost(force), "figures": sum(unit.figures for unit in force)}
            for name, force in zip(names, sides, strict=True)
        ],
        **_summary(fought),
        "by_terrain": {
            region: _summary([f for f in fought if table_type(f[0]).region == region]) for region in REGIONS
        },
        "by_battle": {kind: _summary([f for f in fought if table_type(f[0]).kind == kind]) for kind in KINDS},
        "by_seat": {"west": _summary(fought, (0,)), "east": _summary(fought, (1,))},
    }


def _summary(fought: _Fought, seats: tuple[int, ...] = (0, 1)) -> dict[str, Any]:
    games = [(result, seat) for _, result in fought for seat in seats]

    def mean(part: str) -> float | None:
        return round(fmean(getattr(result, part)[seat] for result, seat in games), 3) if games else None

    scores = [result.scores[seat] for result, seat in games]
    plain, luck = (
        [fmean(getattr(result, part)[seat] for seat in seats) for _, result in fought]
        for part in ("scores", "luck")
    )
    by_table = [(table, score) for (table, _), score in zip(fought, without_luck(plain, luck), strict=True)]
    return {
        **rounded(*score_of(by_table, len(seats))),
        "raw_score": mean("scores"),
        "games": len(games),
        "wins": [scores.count(1), scores.count(0)],
        "draws": scores.count(0.5),
        "rounds": mean("rounds"),
        "losses": [mean("lost"), mean("felled")],
    }
