"""A disk cache of compiled kernels. If it cannot be read or written, they are compiled again."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from skirmish.files.errors import BadInput
from skirmish.files.writing import write_file

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class _CheckedFiles:
    """A file for each signature, which starts with a checksum.

    numba's own files have none, and damaged machine code crashes the program before it can be caught.
    """

    def __init__(self, folder: Path, name: str, origin: object) -> None:
        self._folder, self._name, self._origin = folder, name, repr(origin).encode()

    def load(self, key: object) -> Any:
        stored = self._path(key).read_bytes()
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return pickle.loads(code) if checksum == self._checksum(key, code) else None

    def save(self, key: object, compiled: object) -> None:
        code = dumps(compiled)
        write_file(self._path(key), self._checksum(key, code) + code)

    def _path(self, key: object) -> Path:
        return self._folder / f"{self._name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:12]}.nbc"

    def _checksum(self, key: object, code: bytes) -> bytes:
        return hashlib.sha256(self._origin + repr(key).encode() + code).digest()


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Stored in `folder`, or else where numba can write. Raises RuntimeError if there is nowhere."""

    def __init__(self, function: Callable[..., object], folder: Path, sources: str) -> None:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual
        origin = (numba.__version__, sources, self._impl.locator.get_source_stamp())
        self._cache_file = _CheckedFiles(Path(self.cache_path), self._impl.filename_base, origin)

    def load_overload(self, signature: object, context: object) -> Any:
        """numba's own method first loads its whole compiler, and SciPy, which machine code does not need."""
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # it is missing or unreadable, or the libraries have changed under it
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError, BadInput):
            super().save_overload(signature, compiled)
