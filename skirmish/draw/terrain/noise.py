"""Smooth fields that can be read at any zoom."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
_SIZE = 128
_LATTICE = np.random.default_rng(1871).uniform(-1, 1, (_SIZE, _SIZE)).astype(np.float32)


def noise(xs: Field, ys: Field, wavelength: float, salt: int = 0, stretch: float = 1.0) -> Field:
    """Values between −1 and 1 for each x and y, indexed [x, y] as pygame's arrays are."""
    u, v = xs / (wavelength * stretch) + salt * 17.31, ys / wavelength + salt * 7.77
    i, j = np.floor(u).astype(np.intp), np.floor(v).astype(np.intp)
    return _blend(_LATTICE, i, _eased(u - i), j, _eased(v - j))


def sample(grid: Field, us: Field, vs: Field) -> Field:
    """Interpolates a grid's values between its nodes."""
    us, vs = np.clip(us, 0, grid.shape[0] - 1.001), np.clip(vs, 0, grid.shape[1] - 1.001)
    i, j = us.astype(np.intp), vs.astype(np.intp)
    return _blend(grid, i, (us - i).astype(np.float32), j, (vs - j).astype(np.float32))


def step(field: Field, low: float, high: float) -> Field:
    """0 below `low` and 1 above `high`, and smooth between."""
    return _eased(np.clip((field - low) / (high - low), 0, 1))


def _eased(share: Field) -> Field:
    share = share.astype(np.float32, copy=False)
    eased: Field = share * share * (3 - 2 * share)
    return eased


def _blend(grid: Field, i: NDArray[np.intp], u: Field, j: NDArray[np.intp], v: Field) -> Field:
    """Bilinear interpolation, a share `u` past the nodes `i` and `v` past `j`. The grid wraps round."""
    (i0, i1), (j0, j1) = np.stack([i, i + 1]) % grid.shape[0], np.stack([j, j + 1]) % grid.shape[1]
    columns = grid[i0] + (grid[i1] - grid[i0]) * u[:, None]
    near = columns[:, j0]
    blended: Field = near + (columns[:, j1] - near) * v
    return blended
