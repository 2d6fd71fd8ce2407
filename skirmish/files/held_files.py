"""Waits for a file that another program has open. On Windows, a virus scanner opens each one we write."""

import errno
from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import TypeVar

_Result = TypeVar("_Result")
_SHORT_WAIT = (0.01, 0.02, 0.04, 0.08)  # seconds between tries
_FULL_WAIT = (*_SHORT_WAIT, *[0.15] * 19)
_given_up_on: set[Path] = set()  # these get the short wait, so that a held save does not stall a game


def retry_while_held(path: Path, operation: Callable[[], _Result]) -> _Result:
    """Retries for three seconds, then raises. A permanent refusal cannot be told from a held file."""
    pauses = list(_SHORT_WAIT if path in _given_up_on else _FULL_WAIT)
    while True:
        try:
            result = operation()
        except OSError as error:
            if not (isinstance(error, PermissionError) or error.errno == errno.EBUSY) or path.is_dir():
                raise
            if not pauses:
                _given_up_on.add(path)
                raise
            sleep(pauses.pop(0))
        else:
            _given_up_on.discard(path)
            return result


def delete_file(path: Path) -> None:
    retry_while_held(path, lambda: path.unlink(missing_ok=True))
