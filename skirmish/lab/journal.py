"""Keeps each bout's result as it comes, so that the same command carries on where it stopped."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import skirmish
from skirmish.files.errors import BadInput
from skirmish.files.folders import shipped
from skirmish.files.writing import make_folder


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()[:16]


@cache
def fingerprint(*packages: str) -> str:
    """Of the code and data that decide a result, so that one from another release is never reused."""
    root = Path(skirmish.__file__).parent
    code = [path for name in packages for path in sorted((root / name).rglob("*.py")) or [root / name]]
    data = [shipped("profiles", f"{name}.toml") for name in ("regions", "river-tiles")]
    data += [shipped("profiles", "veteran.toml")] * ("ai" in packages)
    return digest(*(path.read_text("utf-8") for path in (*code, *data)))


class Journal:
    """A line of JSON for each bout. One torn by a crash is skipped, and its bout is played again."""

    def __init__(self, path: Path, fresh: bool) -> None:
        self._path, self.known = path, dict[str, Any]()
        make_folder(path.parent)
        self._write(b"\n", "wb" if fresh else "ab")
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                key, result = json.loads(line)
                self.known[key] = result

    def keep(self, results: dict[str, Any]) -> None:
        self.known |= results
        self._write("".join(json.dumps(pair) + "\n" for pair in results.items()).encode("utf-8"), "ab")

    def _write(self, data: bytes, mode: str) -> None:
        try:
            with self._path.open(mode) as file:
                file.write(data)
        except OSError as error:
            raise BadInput(f"{self._path}: cannot be written: {error.strerror}.") from None
