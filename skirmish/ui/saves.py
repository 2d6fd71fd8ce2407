"""Where unfinished battles are kept."""

import itertools
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from skirmish.files.folders import user_folder


def saved_battles() -> list[Path]:
    """The newest first."""
    found = []
    for path in (user_folder() / "saves").glob("*.json"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def new_slot(title: str) -> Path:
    """Each battle has a file of its own, so that beginning one never loses another."""
    name = re.sub(r"[^\w\- ]+", "", title).strip()[:40] or "Battle"
    return unused(user_folder() / "saves" / f"{name}, {time.strftime('%d %b %H.%M')}.json")


def encounter_slots(digest: str) -> list[Path]:
    """The files that an encounter has been kept in, the newest last, and then one that is free."""
    first = user_folder() / "encounters" / f"{digest[:20]}.json"
    return [*itertools.takewhile(Path.is_file, _numbered(first)), unused(first)]


def unused(path: Path) -> Path:
    return next(slot for slot in _numbered(path) if not slot.is_file())


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem} ({number})")
