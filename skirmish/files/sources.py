"""A hash of the program's own source, the same for every copy of one release."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import skirmish


def source_hash(*parts: str | Path) -> str:
    """Hashes files, and the modules under folders. Paths are absolute, or relative to the package.

    The system, the folder that it is installed in, and the line endings of a checkout make no difference.
    """
    root, found = Path(skirmish.__file__).parent, hashlib.sha256()
    for part in parts:
        for name, path in sorted(_files(root / part)):
            found.update(repr((name, path.read_bytes().splitlines())).encode())
    return found.hexdigest()


def _files(path: Path) -> Iterator[tuple[tuple[str, ...], Path]]:
    if not path.is_dir():
        yield (path.name,), path
    for file in path.rglob("*.py"):
        names = file.relative_to(path).with_suffix("").parts
        # Only what could be imported: not macOS's ._x.py, an editor's lock or a "x - Copy.py".
        if all(name.isidentifier() for name in names):
            yield names, file
