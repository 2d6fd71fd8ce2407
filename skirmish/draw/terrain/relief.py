"""The height at which the ground is drawn. The rules know only levels, and never read this."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from skirmish.table.hills import high_ground
from skirmish.table.layout import Layout, Point

LEVEL = 0.85  # inches from one level to the next
# A bank falls away from its contour. It is less steep than a tilted line of sight, so that a hill
# hides no ground, and each pixel shows exactly one place.
_SLOPE = 0.8
_STEPS = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if math.gcd(i, j) == 1]
Floats = NDArray[np.float64]


class Relief:
    def __init__(self, layout: Layout) -> None:
        self.fineness = min(6.0, 300 / max(layout.width, layout.depth))  # nodes to the inch
        xs, ys = (
            np.arange(math.ceil(side * self.fineness) + 2) / self.fineness
            for side in (layout.width, layout.depth)
        )
        inside = np.clip(xs, 0.02, layout.width - 0.02)[:, None], np.clip(ys, 0.02, layout.depth - 0.02)
        levels, grid = high_ground(p for p in layout.pieces if p.kind == "hill"), np.zeros((len(xs), len(ys)))
        for ground in levels:
            grid += LEVEL * shapely.contains_xy(ground.buffer(1.2 / self.fineness, 2), *inside)
        for _ in range(math.ceil(len(levels) * LEVEL / _SLOPE * self.fineness) + 1):
            padded = np.pad(grid, 2)
            for i, j in _STEPS:
                beside = padded[2 + i : 2 + i + len(xs), 2 + j : 2 + j + len(ys)]
                np.maximum(grid, beside - _SLOPE * math.hypot(i, j) / self.fineness, out=grid)
        self.grid = blurred(grid, 1)
        self.highest, self._ys = float(self.grid.max()), ys

    def heights_at(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        grid = self.grid
        us = np.clip(np.multiply(xs, self.fineness), 0, grid.shape[0] - 1.001)
        vs = np.clip(np.multiply(ys, self.fineness), 0, grid.shape[1] - 1.001)
        i, j = us.astype(np.intp), vs.astype(np.intp)
        south, north = (grid[i, k] + (grid[i + 1, k] - grid[i, k]) * (us - i) for k in (j, j + 1))
        heights: Floats = south + (north - south) * (vs - j)
        return heights

    @lru_cache(maxsize=1024)  # noqa: B019, since `relief_of` keeps only a few
    def height_at(self, place: Point) -> float:
        return float(self.heights_at(*place))

    def seen_at(self, x: float, ys: ArrayLike, lean: float) -> Floats:
        """The y of the ground that shows where level ground would be at `ys`.

        An inch of height looks like `lean` inches northwards.
        """
        u = min(max(0.0, x * self.fineness), len(self.grid) - 1.001)
        west, east = self.grid[int(u) : int(u) + 2]
        rises = (west + (east - west) * (u % 1)) * lean
        seen: Floats = np.subtract(ys, np.interp(np.asarray(ys, np.float64), self._ys + rises, rises))
        return seen


def blurred(grid: Floats, reach: int) -> Floats:
    """Each node becomes the mean of those within `reach` each way."""
    window = (2 * reach + 1,) * 2
    means: Floats = sliding_window_view(np.pad(grid, reach, "edge"), window).mean(axis=(2, 3))
    return means


@lru_cache(maxsize=4)
def relief_of(layout: Layout) -> Relief | None:
    """None for a table with no hills."""
    return Relief(layout) if any(piece.kind == "hill" for piece in layout.pieces) else None
