"""Writes a file whole or not at all."""

import itertools
import os
import sys
import uuid
from contextlib import suppress
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.reading import read_bytes


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode("utf-8") if isinstance(content, str) else content
    draft = _draft_beside(path)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a rename would replace a pipe or a device
            return
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path.resolve())
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise _cannot_write(path, error) from None


def write_keeping_the_old(path: Path, text: str | bytes) -> None:
    """For a file that people edit, and that may hold an evening's work."""
    data = text.encode("utf-8") if isinstance(text, str) else text
    if path.is_file() and (old := read_bytes(path)) not in (b"", data):
        copies = (path.with_name(f"{path.name}.old{number or ''}") for number in itertools.count())
        write_file(kept := next(copy for copy in copies if not copy.exists()), old)
        print(f"skirmish: the earlier {path} is kept as {kept}.", file=sys.stderr)
    write_file(path, text)


def check_writable(path: Path) -> None:
    """Fail now, and not after an hour's play."""
    if path.is_dir():
        raise BadInput(f"{path}: cannot be written: it is a folder.")
    if path.exists() and not path.is_file():
        return
    draft = _draft_beside(path)
    try:
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(folder, error) from None


def _draft_beside(path: Path) -> Path:
    return path.resolve().parent / f".{uuid.uuid4().hex}.part"


def _cannot_write(path: Path, error: OSError) -> BadInput:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
    return BadInput(f"{path}: cannot be written: {cause}.")
