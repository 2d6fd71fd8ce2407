"""Many battles between computer players, on as many cores as are asked for."""

import gc
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed

from skirmish.ai.players import Player, play_out
from skirmish.battle.engine.state import Result
from skirmish.battle.records.results import Summary, summary_of
from skirmish.battle.records.saves import Recorder
from skirmish.dice.intervals import wilson_interval
from skirmish.dice.streams import derive
from skirmish.files.folders import file_name
from skirmish.files.writing import write_new
from skirmish.scenario.building import Scenario

_BATCH = 10  # games that a worker plays between reports
_T = TypeVar("_T")
_seen: deque[Any] = deque(maxlen=64)


@dataclass
class Tally:
    wins: list[int]
    draws: int = 0
    rounds: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    lost: Counter[int] = field(default_factory=Counter)  # figures, by side
    only: Summary | None = None  # if there was one battle

    @property
    def score(self) -> float:
        """The first side's, with half for a draw."""
        return (self.wins[0] + self.draws / 2) / self.endings.total()

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.score, self.endings.total())


def simulate(
    scenario: Scenario,
    levels: Sequence[str],
    games: int,
    seed: int,
    jobs: int | None = None,
    progress: Callable[[int], None] = lambda games: None,
    records: Path | None = None,
) -> Tally:
    """Each game has its own seed, so the tally does not depend on the number of workers.

    Each is written to the folder `records`, if there is one.
    """
    batches = [range(first, min(games, first + _BATCH)) for first in range(0, games, _BATCH)]
    workers = min(jobs or (cpu_count() if games > 4 * _BATCH else 1), len(batches))
    played: Iterator[list[tuple[Result, Summary]]] = Parallel(workers, return_as="generator_unordered")(
        delayed(_play)(scenario, levels, seed, batch, records) for batch in batches
    )
    tally = Tally([0, 0])
    for results in played:
        for result, summary in results:
            tally.lost.update(dict(enumerate(summary.lost)))
            tally.only = summary if games == 1 else None
            tally.rounds += result.rounds
            tally.endings[result.ending] += 1
            if result.winner is None:
                tally.draws += 1
            else:
                tally.wins[result.winner] += 1
        progress(len(results))
    return tally


def _play(
    scenario: Scenario, levels: Sequence[str], seed: int, games: range, records: Path | None
) -> list[tuple[Result, Summary]]:
    scenario, results = first_equal(scenario), []
    with rare_garbage_collection():
        for game in games:
            battle = scenario.begin(derive(seed, "game", game), history=records is not None)
            results.append((play_out(battle, levels), summary_of(battle.state)))
            if records:
                players = [
                    asdict(Player.seated(level, battle.seed, side)) for side, level in enumerate(levels)
                ]
                name = f"{file_name(scenario.terms.name)}, seed {seed}, game {game + 1:04}.json"
                write_new(records / name, Recorder(battle).text({"players": players}))
    return results


def first_equal(thing: _T) -> _T:
    """The first equal object that this worker saw. The opponent's caches are keyed by identity."""
    if thing not in _seen:
        _seen.append(thing)
    first: _T = _seen[_seen.index(thing)]
    return first


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """A battle makes many small objects and few cycles, so Python's usual search for cycles is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
