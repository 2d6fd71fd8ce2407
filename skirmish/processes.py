"""Worker processes that end with the program. This imports little, so they ignore Ctrl+C from the start."""

import os
import signal
import threading
import time
from contextlib import suppress
from typing import Any

_IDLE_SECONDS = 30  # an idle worker then exits
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def worker_pool(workers: int) -> Any:
    """These workers do not import the main module, so a user's program needs no `__main__` guard."""
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, env=_ONE_THREAD, initializer=_prepare, initargs=(os.getpid(),)
    )


def _prepare(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """If the parent is killed, a worker would wait for ever to hand in its results."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
