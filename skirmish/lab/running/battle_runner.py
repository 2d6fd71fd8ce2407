"""Runs an experiment's pairs of battles within its limits, and caches their results."""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skirmish import __version__
from skirmish.files.errors import BadInput
from skirmish.lab.running.battle_pairs import BattlePair, Pair, PairResult
from skirmish.lab.running.fingerprints import ENGINE, digest, fingerprint
from skirmish.lab.running.result_cache import ResultCache
from skirmish.lab.running.workers import OtherRelease, Workers
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted

_MOST_IN_A_TASK = 3  # pairs per task, which limits the work lost if a worker dies
_MOST_FAILURES = 5  # consecutive worker failures allowed
_USUAL_PACE = 4.0  # battles a second per worker, assumed until measured
_POLL_SECONDS = 0.1  # seconds between looks at the clock
_REPORT_SECONDS = 3.0  # seconds kept for the report, or a tenth of the time if that is less


@dataclass(frozen=True)
class Settings:
    rules: Rules
    level: str = "veteran"
    seed: int = 1
    games: int | None = None
    minutes: float | None = None
    jobs: int | None = None
    scheduler: str | None = None
    fresh: bool = False


@dataclass
class Progress:
    """A run's progress, shared with the terminal or window, which can also stop the run."""

    began: float = field(default_factory=time.monotonic)
    games: int = 0
    resumed: int = 0  # games taken from an earlier run's cache
    planned: float = math.inf
    seconds: float = math.inf  # the time limit
    so_far: dict[str, Any] | None = None  # an audit's results after its latest stage
    stop: threading.Event = field(default_factory=threading.Event)

    @property
    def seconds_left(self) -> float:
        """An upper estimate, since an audit may settle sooner. Infinite while unknown."""
        spent, played = time.monotonic() - self.began, self.games - self.resumed
        by_games = (self.planned - self.games) * spent / played if played else math.inf
        return max(0.0, min(self.seconds - spent, by_games))

    @property
    def words(self) -> str:
        if not self.games:
            return "Getting ready…"
        left = self.seconds_left
        clock = f", at most {int(left // 60)}:{int(left % 60):02} left" if math.isfinite(left) else ""
        return f"{counted(self.games, 'battle')}{clock}"

    @property
    def share_done(self) -> float:
        return min(1.0, max(self.games / self.planned, (time.monotonic() - self.began) / self.seconds))


class BattleRunner:
    def __init__(self, settings: Settings, folder: Path, progress: Progress) -> None:
        self.settings, self.progress = settings, progress
        self.rules, self.seed = settings.rules, settings.seed
        progress.seconds = 60 * settings.minutes if settings.minutes else math.inf
        self._ends = progress.began + progress.seconds - min(_REPORT_SECONDS, progress.seconds / 10)
        self._context = digest(settings.rules.model_dump(), settings.level, fingerprint(*ENGINE))
        self._cache = ResultCache(folder / "battles.jsonl", settings.fresh)
        self._workers = Workers(settings.jobs, settings.scheduler)
        self._timed_out, self._may_fight = False, True
        self._tables: set[int] = set()  # the tables used so far

    def close(self) -> None:
        self._workers.close()

    @property
    def stopped(self) -> bool:
        return self.progress.stop.is_set() or time.monotonic() >= self._ends

    def plan(self, usual: int, more: int = 0) -> float:
        """The pairs that the main experiment may fight. `usual` games apply if no limit was set."""
        games, minutes = self.settings.games, self.settings.minutes
        pairs = math.inf if minutes and not games else math.ceil((games or usual) / 2)
        self.progress.planned = 2 * pairs + more
        return pairs

    @property
    def pairs_left(self) -> float:
        """The pairs left in the plan, or as many as the time limit allows at this pace, if fewer."""
        progress, now = self.progress, time.monotonic()
        if math.isinf(self._ends):
            return (progress.planned - progress.games) / 2
        played = progress.games - progress.resumed
        pace = played / (now - progress.began) if played else _USUAL_PACE * self._workers.count
        return max(0.0, min(progress.planned - progress.games, pace * (self._ends - now))) / 2

    @contextmanager
    def for_a_share(self, share: float) -> Iterator[None]:
        """Limits the enclosed block to `share` of the remaining time."""
        ends, now = self._ends, time.monotonic()
        self._ends = now + share * (ends - now)
        try:
            yield
        finally:
            self._ends = ends

    @contextmanager
    def only_kept(self) -> Iterator[None]:
        """Within the block nothing is fought, and the run stops at the first pair that the cache lacks."""
        ends, self._may_fight = self._ends, False
        try:
            yield
        finally:
            self._ends, self._may_fight = ends, True

    def conditions(self) -> dict[str, Any]:
        """The run's settings and how it stopped, for inclusion in its results."""
        settings, progress = self.settings, self.progress
        stopped = "interrupted" if progress.stop.is_set() else "time" if self._timed_out else None
        return {
            "games": progress.games,
            "seed": settings.seed,
            "player": settings.level,
            "rules": settings.rules.name,
            "version": __version__,
            "tables": len(self._tables),
            "stopped": stopped,
            "resumed": progress.resumed,
            "seconds": round(time.monotonic() - progress.began, 1),
        }

    def fight(self, pairs: Sequence[BattlePair]) -> list[tuple[int, PairResult]]:
        return [(index, PairResult(*result)) for index, result in self.results(pairs)]

    def results(self, pairs: Sequence[Pair]) -> list[tuple[int, Any]]:
        """Each result with its pair's place in the list. Some are missing if the run was stopped."""
        keys, known = [digest(self._context, pair) for pair in pairs], self._cache.known
        waiting = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
        self.progress.games += 2 * (len(keys) - len(waiting))
        self.progress.resumed += 2 * sum(key in known for key in keys)
        if waiting and self._may_fight:
            self._play(waiting)
        elif waiting:
            self._ends = -math.inf
        self._timed_out |= self.stopped
        self._tables.update(pair.table for key, pair in zip(keys, pairs, strict=True) if key in known)
        return [(index, known[key]) for index, key in enumerate(keys) if key in known]

    def _play(self, waiting: dict[str, Pair]) -> None:
        tasks, running, losses = _in_tasks(waiting), dict[Future[list[Any]], list[str]](), 0
        most = 2 * self._workers.count
        while (tasks or running) and not self.stopped:
            try:
                while tasks and len(running) < most:
                    pairs = [waiting[key] for key in tasks[0]]
                    future = self._workers.submit(pairs, self.rules, self.settings.level)
                    running[future] = tasks.popleft()
                done = wait(running, _POLL_SECONDS, FIRST_COMPLETED).done
                for future in sorted(done, key=lambda each: each.exception() is not None):  # failures last
                    self._cache.keep(dict(zip(running[future], future.result(), strict=True)))
                    self.progress.games, losses = self.progress.games + 2 * len(running.pop(future)), 0
            except OtherRelease:
                advice = f"Install this one ({__version__}) on all of them."
                raise BadInput(f"a worker has another release of skirmish. {advice}") from None
            except BrokenExecutor:
                if (losses := losses + 1) > _MOST_FAILURES:
                    cause = "the workers keep being stopped, perhaps for want of memory. Try fewer --jobs."
                    raise BadInput(f"{cause} The battles so far are kept.") from None
                self._workers.terminate()
                tasks.extendleft(running.values())
                running.clear()
        if running:
            self._workers.terminate()


def _in_tasks(waiting: dict[str, Pair]) -> deque[list[str]]:
    """Batches pairs by table, so a task prepares one table. Each table gets a task before any gets two."""
    tasks, seen = dict[tuple[int, int], list[str]](), Counter[int]()
    for key, pair in waiting.items():
        tasks.setdefault((seen[pair.table] // _MOST_IN_A_TASK, pair.table), []).append(key)
        seen[pair.table] += 1
    return deque(tasks[turn] for turn in sorted(tasks))
