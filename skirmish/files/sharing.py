"""Saving a file that another running copy, or the user's editor, may have changed since we saw it."""

from contextlib import suppress
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.held_files import delete_file
from skirmish.files.locks import user_folder_lock
from skirmish.files.writing import hash_of, hash_of_file, make_folder, replace_file, write_file, write_new


def hash_if_readable(path: Path | None) -> str | None:
    """The file's hash, or None if it cannot be read, for telling later whether it has changed."""
    with suppress(BadInput):
        return hash_of_file(path) if path else None
    return None


def autosave(path: Path, text: str, seen: str | None) -> tuple[Path, str]:
    """Saves, to a new file if another copy has changed this one. Returns the path used and its hash."""
    make_folder(path.parent)
    with user_folder_lock():
        if hash_of_file(path) in (None, seen):
            write_file(path, text)
        else:
            path = write_new(path, text)
    return path, hash_of(text)


def discard(path: Path, seen: str | None) -> None:
    """Deletes the file, unless another copy has since saved its game there."""
    with suppress(BadInput, OSError), user_folder_lock():
        if hash_of_file(path) == seen:
            delete_file(path)


def save_work(path: Path, text: str, seen: str | None) -> Path | None:
    """Saves, and returns the .old backup if the file was edited by hand or has changed since `seen`."""
    make_folder(path.parent)
    with user_folder_lock():
        return replace_file(path, text, "work", keep=hash_of_file(path) != seen)
