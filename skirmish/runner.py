"""Many battles between computer players, on as many cores as are asked for."""

import gc
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache, partial
from multiprocessing import parent_process
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

from skirmish.ai.players import Player, play_out
from skirmish.battle.engine.state import Result
from skirmish.battle.records.results import Summary, summary_of
from skirmish.battle.records.saves import Recorder
from skirmish.dice.intervals import wilson_interval
from skirmish.dice.streams import derive
from skirmish.files.folders import file_name
from skirmish.files.writing import write_new
from skirmish.processes import worker_pool
from skirmish.scenario.building import Scenario

_BATCH = 10  # the most games that a worker is given at once
_WORTH_A_WORKER = 2.0  # seconds of play; a worker takes about one to start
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
    tally = Tally([0, 0])
    for result, summary in play_all(partial(_play, scenario, levels, seed, records), games, jobs):
        tally.lost.update(dict(enumerate(summary.lost)))
        tally.only = summary if games == 1 else None
        tally.rounds += result.rounds
        tally.endings[result.ending] += 1
        if result.winner is None:
            tally.draws += 1
        else:
            tally.wins[result.winner] += 1
        progress(1)
    return tally


def _play(
    scenario: Scenario, levels: Sequence[str], seed: int, records: Path | None, game: int
) -> tuple[Result, Summary]:
    battle = scenario.begin(derive(seed, "game", game), history=records is not None)
    result = play_out(battle, levels)
    if records:
        players = [asdict(Player.seated(level, battle.seed, side)) for side, level in enumerate(levels)]
        name = f"{file_name(scenario.terms.name)}, seed {seed}, game {game + 1:04}.json"
        write_new(records / name, Recorder(battle).text({"players": players}))
    return result, summary_of(battle.state)


def play_all(play: Callable[[int], _T], games: int, jobs: int | None = None) -> Iterator[_T]:
    """`play(game)` for each game, in any order, in `jobs` processes of which this is one.

    With no `jobs`, workers are started if the first games show that enough work is left. They get none of it
    until they are ready, so a short run never waits for them.
    """
    left, given, pickled = deque(range(games)), list[Future[list[_T]]](), pickle.dumps(play)
    workers, pool, ready = min(jobs or 1, games) - 1, None, None
    with ExitStack() as stack:
        while left:
            if workers and not pool:
                pool = worker_pool(workers)
                stack.callback(pool.shutdown, kill_workers=True)
                ready = pool.submit(_in_a_worker, pickled, [])  # it imports the engine
            if pool and ready and (jobs or (ready.done() and not ready.exception())):
                while len(given) < workers * min(2, len(left) - 1):
                    size = min(_BATCH, 1 + len(left) // (8 * workers))
                    given.append(pool.submit(_in_a_worker, pickled, [left.pop() for _ in range(size)]))
            began, game = perf_counter(), left.popleft()
            with rare_garbage_collection():
                result = play(game)
            if game and not (jobs or workers):  # the first game is slow, since it fills the caches
                workers = min(_workers_for(len(left) * (perf_counter() - began)), len(left) // 2)
            yield result
            for batch in [batch for batch in given if batch.done() or not left]:
                given.remove(batch)
                yield from batch.result()


def _workers_for(seconds: float) -> int:
    """None in another program's worker, since that has shared out the cores already."""
    if seconds < _WORTH_A_WORKER or parent_process():
        return 0
    from joblib import cpu_count

    return min(int(cpu_count()) - 1, int(seconds / _WORTH_A_WORKER))


_unpickled = lru_cache(1)(pickle.loads)  # the opponent's caches are keyed by identity


def _in_a_worker(pickled: bytes, games: list[int]) -> list[Any]:
    with rare_garbage_collection():
        return list(map(_unpickled(pickled), games))


def first_equal(thing: _T) -> _T:
    """The first equal object that this worker saw. The opponent's caches are keyed by identity."""
    if thing not in _seen:
        _seen.append(thing)
    first: _T = _seen[_seen.index(thing)]
    return first


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """A battle makes many small objects and few cycles, so Python's usual search for cycles is wasted."""
    usual, rare = gc.get_threshold(), (50_000, 20, 100)
    gc.set_threshold(*rare)
    try:
        yield
    finally:
        if usual != rare:  # or else another thread is to put it back
            gc.set_threshold(*usual)
