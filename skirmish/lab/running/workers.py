"""Where battles are fought: in processes on this computer, or on a Dask cluster."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from joblib import cpu_count

from skirmish.files.errors import BadInput, shorten
from skirmish.lab.running.battle_pairs import Pair
from skirmish.lab.running.fingerprints import ENGINE, fingerprint
from skirmish.processes import worker_pool
from skirmish.rules.ruleset import Rules

_CONNECT_SECONDS = 10


class OtherRelease(Exception):
    """A worker's code is not the same as ours."""


def _work(pairs: list[Pair], rules: Rules, level: str, release: str) -> list[Any]:
    from skirmish.lab.running.worker_task import fight

    if release != fingerprint(*ENGINE):
        raise OtherRelease
    return fight(pairs, rules, level)


class Workers:
    def __init__(self, count: int | None, scheduler: str | None) -> None:
        self._client: Any = _connect(scheduler) if scheduler else None
        self._count, self._pool = count or cpu_count(), None

    @property
    def count(self) -> int:
        return max(1, sum(self._client.nthreads().values())) if self._client else int(self._count)

    def submit(self, pairs: list[Pair], rules: Rules, level: str) -> "Future[list[Any]]":
        if self._pool is None:
            self._pool = self._client.get_executor(pure=False) if self._client else worker_pool(self._count)
        submit: Callable[..., Future[list[Any]]] = self._pool.submit
        return submit(_work, pairs, rules, level, fingerprint(*ENGINE))

    def terminate(self) -> None:
        """Stops the workers at once, even in mid-task. New ones start when next needed."""
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.shutdown(wait=False) if self._client else pool.shutdown(kill_workers=True)

    def close(self) -> None:
        self.terminate()
        if self._client:
            self._client.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            "--scheduler needs Dask. In skirmish's folder, run: pip install '.[cluster]'"
        ) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TimeoutError):
        raise BadInput(f'--scheduler: no Dask scheduler answers at "{shorten(address, 80)}".') from None
