"""Where shipped data and the user's own files are."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs

from skirmish.files.errors import BadInput, fold, unknown

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    """A path under assets/, profiles/ or scenarios/, in a wheel or in a checkout."""
    root = _PACKAGE if (_PACKAGE / "profiles").is_dir() else _PACKAGE.parent
    return root.joinpath(*parts)


def user_folder() -> Path:
    return Path(os.environ.get("SKIRMISH_HOME") or platformdirs.user_data_dir("skirmish", appauthor=False))


def cache_folder() -> Path:
    return Path(platformdirs.user_cache_dir("skirmish", appauthor=False))


def file_name(title: str) -> str:
    """A file stem, made from the title, that is valid on every system."""
    stem = re.sub(r"[^\w\- ',()]+", "", title).strip()[:60].strip() or "Untitled"
    return f"{stem}_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE) else stem


def listed(folder: Path, pattern: str) -> list[Path]:
    """The matching files, sorted, without hidden ones such as ._army.toml from macOS."""
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith((".", "~$")))


def files_in(folder: Path, suffix: str) -> dict[str, Path]:
    """The files by normalised name. Names that collide, as "My force" and "my-force" do, are numbered."""
    paths = listed(folder, f"*{suffix}")
    known = {fold(path.stem): path for path in paths}
    for path in paths:
        if known[fold(path.stem)] != path:
            known[next(key for other in numbered(path) if (key := fold(other.stem)) not in known)] = path
    return known


def file_called(name: str, folder: Path, suffix: str) -> Path:
    """The path to save under a name: an existing file of that name in any spelling, or else a new one."""
    path = folder / f"{file_name(name)}{suffix}"
    return path if os.path.exists(path) else files_in(folder, suffix).get(fold(path.stem), path)


def is_one_of(path: Path, others: Iterable[Path | None]) -> bool:
    """Whether the path is an existing file that is also among `others`, under any name."""
    return os.path.exists(path) and any(
        other and os.path.exists(other) and path.samefile(other) for other in others
    )


def numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem} ({number})")


def find_file(what: str, name: str, known: dict[str, Path], beside: Path = Path()) -> Path:
    """Resolves `name` as a path, or else as a key of `known`."""
    path = beside / name
    if os.path.isfile(path):
        return path
    if fold(name) in known:
        return known[fold(name)]
    if os.path.exists(path):
        return path
    if path.suffix or len(Path(name).parts) > 1:
        raise BadInput(f"{path}: there is no such file.")
    raise unknown(what, name, known)
