"""Lets several running copies take turns. The system frees a lock when its holder is killed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder

_TIMEOUT = 10.0  # seconds


@contextmanager
def file_lock(lock: Path, timeout: float = _TIMEOUT) -> Iterator[bool]:
    """Yields False if the disk has no locks. Raises TimeoutError if another process keeps the lock."""
    from filelock import FileLock  # late, since most commands write nothing

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, thread_local=False).acquire(timeout, poll_interval=0.005))
            held = True
        except TimeoutError:
            raise
        except (OSError, NotImplementedError):
            held = False
        yield held


@contextmanager
def user_folder_lock() -> Iterator[None]:
    """Locks the user's folder, so that no other copy writes between our read and our write."""
    with ExitStack() as stack:
        try:
            stack.enter_context(file_lock(user_folder() / ".lock"))
        except TimeoutError:
            raise BadInput(f"{user_folder()}: another open copy of skirmish is writing there.") from None
        yield
