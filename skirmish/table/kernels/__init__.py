"""Compiled geometry. Only `skirmish.table` imports these; they take and give plain arrays.

Other packages may make kernels of their own with `kernel`, which call only these and their own file's.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from skirmish.files.folders import cache_folder
from skirmish.files.sources import source_hash
from skirmish.table.kernels.caching import KernelCache

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., object])

# numba misses a change to a kernel that another file calls, so each state of this folder has its own cache.
_SOURCES = source_hash("table/kernels", "arithmetic.py")[:16]
_KERNELS: list[Any] = []


def share_compiled() -> float:
    """The fraction of imported kernels that are ready. Loading a cached one does not load its callees."""
    return sum(bool(compiled.overloads) for compiled in _KERNELS) / max(1, len(_KERNELS))


def kernel(function: _Function, allocates: bool = True) -> _Function:
    """Compile on first use, and cache the machine code on disk if a folder can be written."""
    compiled = numba.njit(nogil=allocates, error_model="numpy", _nrt=allocates)(function)
    with suppress(RuntimeError, OSError):
        compiled._cache = KernelCache(function, cache_folder() / "kernels" / _SOURCES, _SOURCES)
    _KERNELS.append(compiled)
    return cast(_Function, compiled)


def leaf_kernel(function: _Function) -> _Function:
    """A kernel that makes and returns no array. It is brief, so it keeps the GIL and counts no references."""
    return kernel(function, allocates=False)
