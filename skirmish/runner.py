"""Many battles between computer players, on as many cores as are asked for."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from joblib import Parallel, cpu_count, delayed

from skirmish.ai.players import play_out
from skirmish.dice.streams import derive
from skirmish.scenario.building import Scenario

_BATCH = 10  # games that a worker plays between reports
_kept: list[Scenario] = []


@dataclass
class Tally:
    wins: list[int]
    draws: int = 0
    rounds: int = 0


def simulate(
    scenario: Scenario,
    levels: Sequence[str],
    games: int,
    seed: int,
    jobs: int | None = None,
    progress: Callable[[int], None] = lambda games: None,
) -> Tally:
    """Each game has its own seed, so the tally does not depend on the number of workers."""
    batches = [range(first, min(games, first + _BATCH)) for first in range(0, games, _BATCH)]
    workers = min(jobs or (cpu_count() if games > 4 * _BATCH else 1), len(batches))
    played: Iterator[list[tuple[int | None, int]]] = Parallel(workers, return_as="generator_unordered")(
        delayed(_play)(scenario, levels, seed, batch) for batch in batches
    )
    tally = Tally([0, 0])
    for results in played:
        for winner, rounds in results:
            tally.rounds += rounds
            if winner is None:
                tally.draws += 1
            else:
                tally.wins[winner] += 1
        progress(len(results))
    return tally


def _play(scenario: Scenario, levels: Sequence[str], seed: int, games: range) -> list[tuple[int | None, int]]:
    if _kept != [scenario]:  # a worker keeps its first copy, for which the opponent's sums are cached
        _kept[:] = [scenario]
    results = (play_out(_kept[0].begin(derive(seed, "game", game), history=False), levels) for game in games)
    with sweeping_seldom():
        return [(result.winner, result.rounds) for result in results]


@contextmanager
def sweeping_seldom() -> Iterator[None]:
    """A battle makes many small objects and few cycles, so Python's usual search for cycles is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
