"""Games that are shared between this process and its workers."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import psutil
import pytest

from skirmish import api, runner
from skirmish.files.folders import shipped


class Pool:
    """Stands in for workers that start at once, never, or with an error."""

    def __init__(self, start):
        self.start, self.games, self.workers, self.shut = start, [], 0, False

    def __call__(self, workers):
        self.workers = workers
        return self

    def submit(self, call, *arguments):
        future = Future()
        if arguments[-1]:
            self.games += arguments[-1]
            future.set_result(call(*arguments))
        else:
            self.start(future)
        return future

    def shutdown(self, kill_workers):
        self.shut = True


@pytest.fixture
def pool(monkeypatch):
    """On eight cores, where a game takes a tenth of a second."""
    monkeypatch.setattr(runner, "worker_pool", pool := Pool(lambda ready: ready.set_result(0)))
    monkeypatch.setattr(runner, "perf_counter", partial(next, (tick / 10 for tick in range(10**6))))
    monkeypatch.setattr("joblib.cpu_count", lambda: 8)
    return pool


@pytest.mark.parametrize(
    ("games", "jobs", "workers"),
    [
        (1, None, 0),
        (15, None, 0),
        (70, None, 3),
        (999, None, 7),
        (999, 1, 0),
        (1, 4, 0),
        (2, 4, 1),
        (9, 4, 3),
    ],
)
def test_each_game_is_played_once_by_as_many_workers_as_are_worth_starting(pool, games, jobs, workers):
    assert sorted(runner.play_all(abs, games, jobs)) == list(range(games))
    assert pool.workers == workers and bool(pool.games) == pool.shut == bool(workers)


@pytest.mark.parametrize("start", [lambda ready: None, lambda ready: ready.set_exception(OSError())])
def test_nothing_waits_for_workers_that_do_not_start(pool, start):
    pool.start = start
    assert list(runner.play_all(abs, 100)) == list(range(100))
    assert pool.workers and not pool.games


def test_another_programs_worker_starts_none_of_its_own(pool, monkeypatch):
    monkeypatch.setattr(runner, "parent_process", object)
    assert len(list(runner.play_all(abs, 999))) == 999 and not pool.workers


def test_the_workers_stop_when_nobody_wants_the_rest(pool):
    games = runner.play_all(abs, 999, jobs=2)
    next(games), games.close()
    assert pool.shut and len(pool.games) < 99


def test_a_program_with_no_main_guard_gets_the_same_forecast_from_two_cores(tmp_path):
    sample = shipped("scenarios", "encounters", "veldt-charge.json")
    alone = api.forecast(json.loads(sample.read_bytes()), games=3, seed=1, jobs=1)
    (program := tmp_path / "program.py").write_text(
        "import json, sys; from skirmish import api; print('Once')\n"
        "print(json.dumps(api.forecast(json.load(open(sys.argv[1], 'rb')), games=3, seed=1, jobs=2)))",
        "utf-8",
    )
    env = os.environ | {"PYTHONPATH": str(shipped())}
    once, shared = subprocess.check_output([sys.executable, program, sample], env=env, text=True).splitlines()
    assert once == "Once" and json.loads(shared) == alone


def test_a_busy_worker_ends_when_the_program_is_killed():
    program = (
        "import os, time; from skirmish.processes import worker_pool; pool = worker_pool(1)\n"
        "print(os.getpid(), pool.submit(os.getpid).result(), flush=True)\n"
        "pool.submit(time.sleep, 99).result()"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=shipped(), stdout=subprocess.PIPE) as started:
        parent, worker = (psutil.Process(int(pid)) for pid in started.stdout.readline().split())
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        for _ in range(200):
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.1)
        worker.kill()
        pytest.fail("The worker outlived the program.")
