"""The temporary file that a save is written to first, and the clean-up of those left by killed saves."""

import os
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skirmish.files.held_files import delete_file
from skirmish.files.locks import file_lock

_OURS = re.compile(r"(\.[0-9a-f]{32}\.part)(\.lock)?")
_LONGEST_SAVE = 600  # seconds


@contextmanager
def temporary_file_in(folder: Path) -> Iterator[Path]:
    """Yields a temporary path, holding a lock that tells other processes not to clear it."""
    folder.stat()  # taking the lock would make a missing folder
    clear_temporary_files(folder)
    temporary = folder / f".{uuid.uuid4().hex}.part"
    try:
        with file_lock(_lock_of(temporary)):
            yield temporary
    finally:
        for path in (temporary, _lock_of(temporary)):
            with suppress(OSError):  # a later save clears it
                delete_file(path)


def clear_temporary_files(folder: Path) -> None:
    with suppress(OSError):
        for name in {found[1] for found in map(_OURS.fullmatch, os.listdir(folder)) if found}:
            with suppress(OSError):  # which includes finding it locked
                _clear(folder / name)


def _clear(temporary: Path) -> None:
    lock = _lock_of(temporary)
    if lock.exists():
        with file_lock(lock, timeout=0) as held:
            if held:
                _remove(temporary)
        _remove(lock)
    # Older releases took no lock, and some disks have none, so an old file is taken to be abandoned.
    if time.time() - temporary.stat().st_mtime > _LONGEST_SAVE:
        _remove(temporary)


def _lock_of(temporary: Path) -> Path:
    return temporary.with_name(f"{temporary.name}.lock")


def _remove(leftover: Path) -> None:
    """Deletes without retrying, since the next save tries again."""
    with suppress(OSError):
        leftover.unlink()
