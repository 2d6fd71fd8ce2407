"""Writes a file whole or not at all, and keeps whatever of the user's was there."""

import errno
import hashlib
import itertools
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedReader, BytesIO
from pathlib import Path

from skirmish.files.drafts import draft_in
from skirmish.files.errors import BadInput
from skirmish.files.folders import numbered, user_folder
from skirmish.files.held_files import delete_file, when_free

Content = str | bytes


def write_private(path: Path, text: str) -> None:
    """For a file that holds secrets. Its folder is closed to other users, where the system allows."""
    make_folder(path.parent)
    with suppress(OSError):
        path.parent.chmod(0o700)
    write_file(path, text)


def write_file(path: Path, content: Content) -> None:
    """Writes a file atomically, replacing any that is there."""
    with _writing(path):
        if path.exists() and not path.is_file():
            path.write_bytes(_as_bytes(content))  # a rename would replace a pipe or a device
            return
        with draft_in(_real(path).parent) as draft:
            _fill(draft, content)
            when_free(path, partial(draft.replace, _real(path)))


def write_new(path: Path, content: Content) -> Path:
    """Writes to `path`, or to the first free one of "path (2)", "path (3)"… Returns the path used."""
    with _writing(path), draft_in(path.parent) as draft:
        _fill(draft, content)
        return _first_free(draft, numbered(path))


def replace_file(path: Path, content: Content, kind: str, keep: bool = False) -> Path | None:
    """Writes a file, and returns the .old backup of what was there, if it kept one.

    Our own unedited output of the same `kind` is backed up only if `keep` is set.
    """
    with _writing(path):
        there, copy, is_new = mark_of_file(path), None, False
        spare = {None, mark_of(b""), mark_of(content), None if keep else _last_written(path, kind)}
        if there not in spare:
            copy, is_new = _old_copy(path, there)
    try:
        write_file(path, content)
    except BadInput:
        if copy and is_new:  # the file itself is still there
            with suppress(OSError):
                delete_file(copy)
        raise
    with suppress(OSError):  # without the note, the next write just makes a needless backup
        _note_of(path).parent.mkdir(parents=True, exist_ok=True)
        _note_of(path).write_bytes(f"{kind} {mark_of(content)}".encode())
    return copy


def write_output(path: Path, content: Content, kind: str, keep: bool = False) -> None:
    """`replace_file` for the command line, which prints the name of any backup."""
    if copy := replace_file(path, content, kind, keep):
        print(f"skirmish: the earlier {path} is kept as {copy}.", file=sys.stderr)


def write_keeping_the_old(path: Path, text: Content) -> None:
    """Writes a file that people build on, backing up the earlier one even if we wrote it."""
    write_output(path, text, "document", keep=True)


def mark_of(content: Content) -> str:
    return hashlib.sha256(_as_bytes(content)).hexdigest()


def mark_of_file(path: Path) -> str | None:
    """The file's SHA-256, or None if there is no such file."""
    with _writing(path):
        if not path.is_file():
            return None
        with _opened(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def check_writable(path: Path) -> None:
    """Raises `BadInput` now if the path cannot be written, and not after an hour's play."""
    with _writing(path):
        if path.is_dir():
            raise BadInput(f"{path}: cannot be written: it is a folder.")
        if path.exists() and not path.is_file():
            return
        with draft_in(_real(path).parent) as draft:
            draft.touch(exist_ok=False)


def make_folder(folder: Path) -> None:
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _old_copy(path: Path, mark: str | None) -> tuple[Path, bool]:
    """A .old backup of the file, and whether it is new. An identical backup is reused."""

    def names() -> Iterator[Path]:
        return (path.with_name(f"{path.name}.old{number or ''}") for number in itertools.count())

    for copy in itertools.takewhile(os.path.lexists, names()):
        with suppress(BadInput):
            if mark_of_file(copy) == mark:
                return copy, False
    with draft_in(path.parent) as draft:
        with _opened(path) as old:
            _fill(draft, old)
        return _first_free(draft, names()), True


def _first_free(draft: Path, names: Iterable[Path]) -> Path:
    for name in itertools.filterfalse(os.path.lexists, names):
        try:
            os.link(draft, name)  # unlike a rename, it fails if another copy has just taken the name
        except FileExistsError:
            continue
        except OSError:  # a memory stick has no links
            when_free(name, partial(draft.rename, name))
        return name
    raise FileExistsError(errno.EEXIST, "no name is free")


def _note_of(path: Path) -> Path:
    return user_folder() / ".written" / mark_of(os.fsencode(os.path.normcase(_real(path))))[:32]


def _last_written(path: Path, kind: str) -> str | None:
    try:
        noted, _, mark = _note_of(path).read_text("ascii", errors="replace").rpartition(" ")
    except OSError:
        return None
    return mark if noted == kind else None


def _opened(path: Path) -> BufferedReader:
    return when_free(path, lambda: path.open("rb"))


def _fill(draft: Path, content: Content | BufferedReader) -> None:
    with draft.open("xb") as file:
        shutil.copyfileobj(BytesIO(_as_bytes(content)) if isinstance(content, Content) else content, file)
        file.flush()
        os.fsync(file.fileno())


def _as_bytes(content: Content) -> bytes:
    return content.encode("utf-8") if isinstance(content, str) else content


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        advice = ""
        if isinstance(error, PermissionError) and os.path.isfile(path):
            cause = cause or "permission denied"
            advice = " If it is open in Excel or another program, close it."
        raise BadInput(f"{path}: cannot be written: {cause or error}.{advice}") from None
