"""Caches each pair's result on disk, so that a repeated command resumes where it stopped."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from skirmish.files.errors import BadInput
from skirmish.files.held_files import retry_while_held
from skirmish.files.writing import make_folder


class ResultCache:
    """A line of JSON for each pair. One torn by a crash is skipped, and its pair is played again."""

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
        self._write("".join(json.dumps(entry) + "\n" for entry in results.items()).encode("utf-8"), "ab")

    def _write(self, data: bytes, mode: str) -> None:
        try:
            with retry_while_held(self._path, lambda: self._path.open(mode)) as file:
                file.write(data)
        except OSError as error:
            raise BadInput(f"{self._path}: cannot be written: {error.strerror}.") from None
