"""Where unfinished battles are kept."""

import os
import time
from contextlib import suppress
from pathlib import Path

from skirmish.files.errors import fold
from skirmish.files.folders import file_called, file_name, find_file, listed, numbered, user_folder
from skirmish.files.temporary import clear_temporary_files
from skirmish.files.writing import make_folder, write_new

UNFINISHED, NAMED, REPLAYS, EXPEDITIONS = "saves", "saves/named", "replays", "expeditions"
HOSTED, ENCOUNTERS = "hosted", "encounters"


def saved_battles(folder: str = UNFINISHED, *more: str) -> list[Path]:
    """The saved battles in these folders, newest first."""
    found = []
    for path in (path for each in (folder, *more) for path in listed(user_folder() / each, "*.json")):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def find_record(name: str) -> Path:
    folders = (saved_battles(folder) for folder in (REPLAYS, UNFINISHED, NAMED))
    return find_file("saved battle", name, {fold(path.stem): path for folder in folders for path in folder})


def named_slot(name: str) -> Path:
    return file_called(name, user_folder() / NAMED, ".json")


def new_slot(title: str, folder: str = UNFINISHED) -> Path:
    """An unused path for a new battle's autosave, so that beginning one never loses another."""
    name = file_name(title)
    return unused(user_folder() / folder / f"{name}, {time.strftime('%d %b %H.%M')}.json")


def keep_replay(title: str, record: str) -> Path:
    make_folder(user_folder() / REPLAYS)
    return write_new(new_slot(title, REPLAYS), record)


def encounter_slots(digest: str) -> list[Path]:
    """The files that an encounter has been kept in, the newest last, and then one that is free."""
    first = user_folder() / ENCOUNTERS / f"{digest[:20]}.json"
    # Glob, since another running copy of the game may have left a gap in the numbering.
    used = sorted(first.parent.glob(f"{first.stem}*.json"), key=lambda path: (len(path.name), path.name))
    return [*used, unused(first)]


def hosted_encounter(digest: str) -> Path:
    return user_folder() / HOSTED / "encounters" / f"{digest[:20]}.json"


def unused(path: Path) -> Path:
    return next(slot for slot in numbered(path) if not os.path.lexists(slot))


def clear_killed_saves() -> None:
    """Deletes temporary files left by interrupted saves, even in folders that are seldom saved to."""
    for folder, _, _ in os.walk(user_folder()):
        clear_temporary_files(Path(folder))
