"""Two forces against each other on every table of the pool."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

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


class _Game(NamedTuple):
    """One battle, from the first force's point of view."""

    table: int
    seat: int
    result: PairResult  # of its pair
    steadier: float  # its score less its luck


def duel(runner: BattleRunner, names: Sequence[str], forces: Sequence[Sequence[Recruit]]) -> dict[str, Any]:
    sides, fought = (tuple(forces[0]), tuple(forces[1])), list[tuple[int, PairResult]]()
    if (figures := sum(unit.figures for force in sides for unit in force)) > MOST_FIGURES:
        raise BadInput(f"the two forces have {figures} figures, and the limit is {MOST_FIGURES}.")
    for name, force in zip(names, sides, strict=True):
        if all("canoe" in unit.profile.trait_names for unit in force):
            raise BadInput(f"{name}: it has only canoes, and the lab's battles are on land.")
    for stage in stages(runner, runner.plan(USUAL_GAMES)):
        pairs = [seeded_pair(runner.seed, "duel", number, lambda _: sides) for number in stage]
        fought += [(pairs[index].table, result) for index, result in runner.fight(pairs)]
    games = _games(fought)
    return {
        "forces": [
            {"name": name, "points": cost(force), "figures": sum(unit.figures for unit in force)}
            for name, force in zip(names, sides, strict=True)
        ],
        **_summary(games),
        "by_terrain": {
            region: _summary([it for it in games if table_type(it.table).region == region])
            for region in REGIONS
        },
        "by_battle": {
            kind: _summary([it for it in games if table_type(it.table).kind == kind]) for kind in KINDS
        },
        "by_seat": {"west": _summary(games[0::2], seats=1), "east": _summary(games[1::2], seats=1)},
    }


def _games(fought: Sequence[tuple[int, PairResult]]) -> list[_Game]:
    """Luck is weighed once for the whole duel, since the few battles of one part would weigh it badly."""
    games = [(table, seat, result) for table, result in fought for seat in (0, 1)]
    scores, luck = ([getattr(result, part)[seat] for _, seat, result in games] for part in ("scores", "luck"))
    return [_Game(*game, score) for game, score in zip(games, without_luck(scores, luck), strict=True)]


def _summary(games: list[_Game], seats: int = 2) -> dict[str, Any]:
    def mean(part: str) -> float | None:
        return round(fmean(getattr(it.result, part)[it.seat] for it in games), 3) if games else None

    scores = [it.result.scores[it.seat] for it in games]
    pairs = [games[k : k + seats] for k in range(0, len(games), seats)]
    return {
        **rounded(*score_of([(pair[0].table, fmean(it.steadier for it in pair)) for pair in pairs], seats)),
        "raw_score": mean("scores"),
        "games": len(games),
        "wins": [scores.count(1), scores.count(0)],
        "draws": scores.count(0.5),
        "rounds": mean("rounds"),
        "losses": [mean("lost"), mean("felled")],
    }
