"""Where shipped data and the user's own files are."""

import os
import re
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
    """A stem that any system accepts."""
    stem = re.sub(r"[^\w\- ',()]+", "", title).strip()[:60].strip() or "Untitled"
    return f"{stem}_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE) else stem


def files_in(folder: Path, suffix: str) -> dict[str, Path]:
    return {fold(path.stem): path for path in sorted(folder.glob(f"*{suffix}"))}


def find_file(what: str, name: str, known: dict[str, Path], beside: Path = Path()) -> Path:
    """`name` as the path of a file, or else as the name of a shipped one."""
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
