"""Lets several running copies take turns. The system frees a lock when its holder is killed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder

_PATIENCE = 10.0  # seconds


@contextmanager
def holding(lock: Path, patience: float = _PATIENCE) -> Iterator[bool]:
    """Gives False where the disk has no locks, and raises TimeoutError if another holds this one."""
    from filelock import FileLock  # late, since most commands write nothing

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, thread_local=False).acquire(patience, poll_interval=0.005))
            held = True
        except TimeoutError:
            raise
        except (OSError, NotImplementedError):
            held = False
        yield held


@contextmanager
def our_turn() -> Iterator[None]:
    """For reading a file in the user's folder and writing it back, with no other copy in between."""
    with ExitStack() as stack:
        try:
            stack.enter_context(holding(user_folder() / ".lock"))
        except TimeoutError:
            raise BadInput(f"{user_folder()}: another open copy of skirmish is writing there.") from None
        yield
