"""The temporary file that a save is written to first, and the clean-up of those left by killed saves."""

import os
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skirmish.files.held_files import delete_file
from skirmish.files.locks import holding

_OURS = re.compile(r"(\.[0-9a-f]{32}\.part)(\.lock)?")
_LONGEST_SAVE = 600  # seconds


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yields a temporary path, holding a lock that tells other processes not to clear it."""
    folder.stat()  # taking the lock would make a missing folder
    clear_drafts(folder)
    draft = folder / f".{uuid.uuid4().hex}.part"
    try:
        with holding(_lock_of(draft)):
            yield draft
    finally:
        for path in (draft, _lock_of(draft)):
            with suppress(OSError):  # a later save clears it
                delete_file(path)


def clear_drafts(folder: Path) -> None:
    with suppress(OSError):
        for name in {found[1] for found in map(_OURS.fullmatch, os.listdir(folder)) if found}:
            with suppress(OSError):  # which includes finding it locked
                _clear(folder / name)


def _clear(draft: Path) -> None:
    lock = _lock_of(draft)
    if lock.exists():
        with holding(lock, patience=0) as held:
            if held:
                _remove(draft)
        _remove(lock)
    # Older releases took no lock, and some disks have none, so an old draft is taken to be abandoned.
    if time.time() - draft.stat().st_mtime > _LONGEST_SAVE:
        _remove(draft)


def _lock_of(draft: Path) -> Path:
    return draft.with_name(f"{draft.name}.lock")


def _remove(leftover: Path) -> None:
    """Deletes without retrying, since the next save tries again."""
    with suppress(OSError):
        leftover.unlink()
