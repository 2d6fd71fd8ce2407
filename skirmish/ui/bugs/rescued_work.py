"""Where a screen puts its unsaved work when the window has met a bug. No earlier file is replaced."""

from collections.abc import Callable, Iterable
from pathlib import Path

from skirmish.files.folders import file_name, user_folder
from skirmish.files.held_files import delete_file
from skirmish.files.writing import make_folder, write_file
from skirmish.ui.matches.slots import unused

REPORTS = "bug-reports"


def free_path(folder: str, name: str, suffix: str) -> Path:
    make_folder(parent := user_folder() / folder)
    return unused(parent / f"{file_name(name[:40])} (rescued){suffix}")


def kept(what: str, path: Path) -> str:
    return f"{what} is kept as {path}"


def keep_file(what: str, folder: str, name: str, text: Callable[[str], str]) -> str:
    """Saves work under a free name and says where. `text` makes the file's content from that name."""
    path = free_path(folder, name, ".toml")
    write_file(path, text(path.stem))
    return kept(what, path)


def keep_notes(what: str, name: str, lines: Iterable[str]) -> str:
    """Saves a half-filled form as plain text, so that it can be typed in again."""
    path = free_path(REPORTS, name, ".txt")
    write_file(path, "\n".join([name, *lines, ""]))
    return kept(what, path)


def keep_game(
    what: str, slot: Path, folder: str, save: Callable[[Path], object], load: Callable[[Path], object]
) -> str:
    """Saves a copy of a game whose autosave has been failing. A copy that does not load is deleted."""
    path = free_path(folder, slot.stem, ".json")
    save(path)
    try:
        load(path)
    except Exception:
        delete_file(path)
        raise
    return kept(what, path)
