"""The colour and slope of each surface that a ray has met, before any light falls on it."""

import math

import numpy as np

from skirmish.draw.solids.parts import (
    BALL,
    BOX,
    COLOUR,
    CONE,
    DETAIL,
    FINISH,
    GRAIN,
    SECOND,
    SHAPE,
    Finish,
    Sculpt,
    Vector,
)
from skirmish.draw.solids.tracing import Grid, Heights, Owners, Pair
from skirmish.table.kernels import Floats, kernel, leaf_kernel


@leaf_kernel
def _scatter(i: int, j: int, k: int) -> float:
    """A number between −1 and 1 that depends only on three whole numbers."""
    mixed = (i * 73856093 ^ j * 19349663 ^ k * 83492791) & 0xFFFFFFF
    return ((mixed ^ mixed >> 13) * 1274126177 >> 16 & 1023) / 511.5 - 1


@leaf_kernel
def _noise(x: float, y: float, z: float) -> float:
    i, j, k = math.floor(x), math.floor(y), math.floor(z)
    u, v, w, total = x - i, y - j, z - k, 0.0
    for corner in range(8):
        a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
        total += (
            (u if a else 1 - u) * (v if b else 1 - v) * (w if c else 1 - w) * _scatter(i + a, j + b, k + c)
        )
    return total * 1.5


@leaf_kernel
def _outward(shape: float, detail: float, at: Vector) -> Vector:
    """The normal of a unit shape."""
    x, y, z = at
    if shape == BALL:
        return at if x * x + y * y + z * z > 0.98 else (0.0, 0.0, -1.0)
    if shape == CONE:
        return (0.0, 0.0, z) if abs(z) > 0.9995 else (x, y, math.sqrt(x * x + y * y) * (1 - detail) / 2)
    if shape == BOX and max(abs(x), abs(y)) > abs(z):
        return (x, 0.0, 0.0) if abs(x) > abs(y) else (0.0, y, 0.0)
    return (0.0, 0.0, z if shape == BOX else 1.0)


@leaf_kernel
def _pattern(finish: int, own: Vector, place: Vector, normal: Vector) -> tuple[float, float, float]:
    """The brightness, the share of the second colour, and the roughness. Places are in grains."""
    x, y, z = own
    if finish == Finish.STREAKS:
        return 1 + 0.15 * _noise(x, y, z * 0.14), 0.0, 0.0
    if finish == Finish.PATCHES:
        return 1.0, min(1.0, max(0.0, 9 * _noise(x + 0.4, y + 7.3, z + 2.6) - 1.6)), 0.0
    if finish == Finish.SPOTS:
        return 1.0, min(1.0, max(0.0, 7 * _noise(x, y, z) - 1.8)), 0.0
    if finish == Finish.STRIPES:
        return 1 + 0.08 * _noise(x * 2, y * 2, z * 0.2), 1.0 if z % 1 > 0.62 else 0.0, 0.0
    x, y, z = place
    if finish == Finish.STONE:
        fine = _noise(x * 4.3, y * 4.3, z * 6)
        return (
            1 + 0.1 * _noise(x, y, z * 3) + 0.08 * fine,
            min(0.6, max(0.0, _noise(y, z, x) + fine / 2)),
            0.2,
        )
    if finish == Finish.PLASTER:
        return 1 + 0.025 * _noise(x * 7, y * 7, z * 7), min(1.0, max(0.0, _noise(x, y, z))), 0.0
    if finish == Finish.LEAVES:
        return 1 + 0.16 * _noise(x, y, z), 0.0, 0.3
    if finish in (Finish.THATCH, Finish.COURSES):
        along = (y * normal[0] - x * normal[1]) / (math.hypot(normal[0], normal[1]) + 1e-6)
        if finish == Finish.THATCH:
            return 1 + 0.2 * _noise(along, z * 0.12, 0.5) + 0.08 * _noise(x / 9, y / 9, z / 9), 0.0, 0.0
        row = math.floor(z)
        along = along * 0.6 + row * 0.5
        joint = z - row < 0.2 or along % 1 < 0.1
        return (0.74 if joint else 1.02) + 0.08 * _scatter(math.floor(along), row, 0), 0.0, 0.0
    return 1.0, 0.0, 0.0


@kernel
def surfaces(
    sculpt: Sculpt, inverses: Floats, slant: Pair, grid: Grid, tops: Heights, owners: Owners
) -> Heights:
    """For each ray that met a part: red, green and blue, and then the unit normal."""
    (x0, y0, dx, dy), (kx, ky), (rows, columns) = grid, slant, tops.shape
    found = np.empty((rows, columns, 6), np.float32)
    for row in range(rows):
        for column in range(columns):
            number = owners[row, column]
            if number < 0:
                continue
            p, m, z = sculpt[number], inverses[number], float(tops[row, column])
            x, y, grain = x0 + column * dx + kx * z, y0 - row * dy + ky * z, p[GRAIN]
            a, b, c = x - p[3], y - p[7], z - p[11]
            u = m[0] * a + m[1] * b + m[2] * c
            v = m[3] * a + m[4] * b + m[5] * c
            w = m[6] * a + m[7] * b + m[8] * c
            a, b, c = _outward(p[SHAPE], p[DETAIL], (u, v, w))
            nx = m[0] * a + m[3] * b + m[6] * c
            ny = m[1] * a + m[4] * b + m[7] * c
            nz = m[2] * a + m[5] * b + m[8] * c
            long = math.copysign(math.sqrt(nx * nx + ny * ny + nz * nz) + 1e-12, nx * kx + ny * ky + nz)
            nx, ny, nz = nx / long, ny / long, nz / long
            # A pattern is measured along the part's own axes, so that it turns with the figure.
            u *= math.sqrt(p[0] ** 2 + p[4] ** 2 + p[8] ** 2) / grain
            v *= math.sqrt(p[1] ** 2 + p[5] ** 2 + p[9] ** 2) / grain
            w *= math.sqrt(p[2] ** 2 + p[6] ** 2 + p[10] ** 2) / grain
            x, y, z = x / grain, y / grain, z / grain
            bright, second, rough = _pattern(int(p[FINISH]), (u, v, w), (x, y, z), (nx, ny, nz))
            if rough:
                nx, nz = nx + rough * _noise(y * 2, z * 2, x * 2), nz + rough * (bright - 1) * 3
            long = math.sqrt(nx * nx + ny * ny + nz * nz) + 1e-12
            for k in range(3):
                found[row, column, k] = (p[COLOUR + k] + (p[SECOND + k] - p[COLOUR + k]) * second) * bright
            found[row, column, 3] = nx / long
            found[row, column, 4] = ny / long
            found[row, column, 5] = nz / long
    return found
