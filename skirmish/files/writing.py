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

from skirmish.files.errors import BadInput
from skirmish.files.folders import numbered, user_folder
from skirmish.files.held_files import delete_file, retry_while_held
from skirmish.files.temporary import temporary_file_in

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
        with temporary_file_in(_real(path).parent) as temporary:
            _fill(temporary, content)
            retry_while_held(path, partial(temporary.replace, _real(path)))


def write_new(path: Path, content: Content) -> Path:
    """Writes to `path`, or to the first free one of "path (2)", "path (3)"… Returns the path used."""
    with _writing(path), temporary_file_in(path.parent) as temporary:
        _fill(temporary, content)
        return _first_free(temporary, numbered(path))


def replace_file(path: Path, content: Content, kind: str, keep: bool = False) -> Path | None:
    """Writes a file, and returns the .old backup of what was there, if it kept one.

    Our own unedited output of the same `kind` is backed up only if `keep` is set.
    """
    with _writing(path):
        there, copy, is_new = hash_of_file(path), None, False
        spare = {None, hash_of(b""), hash_of(content), None if keep else _last_written(path, kind)}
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
        _note_of(path).write_bytes(f"{kind} {hash_of(content)}".encode())
    return copy


def write_output(path: Path, content: Content, kind: str, keep: bool = False) -> None:
    """`replace_file` for the command line, which prints the name of any backup."""
    if copy := replace_file(path, content, kind, keep):
        print(f"skirmish: the earlier {path} is kept as {copy}.", file=sys.stderr)


def write_with_backup(path: Path, text: Content) -> None:
    """Writes a file that people build on, backing up the earlier one even if we wrote it."""
    write_output(path, text, "document", keep=True)


def hash_of(content: Content) -> str:
    return hashlib.sha256(_as_bytes(content)).hexdigest()


def hash_of_file(path: Path) -> str | None:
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
        with temporary_file_in(_real(path).parent) as temporary:
            temporary.touch(exist_ok=False)


def make_folder(folder: Path) -> None:
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _old_copy(path: Path, digest: str | None) -> tuple[Path, bool]:
    """A .old backup of the file, and whether it is new. An identical backup is reused."""

    def names() -> Iterator[Path]:
        return (path.with_name(f"{path.name}.old{number or ''}") for number in itertools.count())

    for copy in itertools.takewhile(os.path.lexists, names()):
        with suppress(BadInput):
            if hash_of_file(copy) == digest:
                return copy, False
    with temporary_file_in(path.parent) as temporary:
        with _opened(path) as old:
            _fill(temporary, old)
        return _first_free(temporary, names()), True


def _first_free(temporary: Path, names: Iterable[Path]) -> Path:
    for name in itertools.filterfalse(os.path.lexists, names):
        try:
            os.link(temporary, name)  # unlike a rename, it fails if another copy has just taken the name
        except FileExistsError:
            continue
        except OSError:  # a memory stick has no links
            retry_while_held(name, partial(temporary.rename, name))
        return name
    raise FileExistsError(errno.EEXIST, "no name is free")


def _note_of(path: Path) -> Path:
    return user_folder() / ".written" / hash_of(os.fsencode(os.path.normcase(_real(path))))[:32]


def _last_written(path: Path, kind: str) -> str | None:
    try:
        noted, _, digest = _note_of(path).read_text("ascii", errors="replace").rpartition(" ")
    except OSError:
        return None
    return digest if noted == kind else None


def _opened(path: Path) -> BufferedReader:
    return retry_while_held(path, lambda: path.open("rb"))


def _fill(temporary: Path, content: Content | BufferedReader) -> None:
    with temporary.open("xb") as file:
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
