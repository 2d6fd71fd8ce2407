"""Finds the top of a sculpt along parallel rays: the eye's for a picture, or the sun's for its shadows.

A ray is named by where it meets the ground. At height z it is `slant` times z from there.
"""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.draw.solids.parts import BALL, BOX, CONE, DETAIL, SHAPE, Sculpt, Vector
from skirmish.table.kernels import Floats, kernel, leaf_kernel

Pair = tuple[float, float]
Grid = tuple[float, float, float, float]  # the first ray's x and y, and the steps to the next column and row
Heights = NDArray[np.float32]
Owners = NDArray[np.int32]
MISS = -1e9


@kernel
def inverses_of(sculpt: Sculpt) -> Floats:
    """For each part, the 3×3 matrix from the sculpt's axes to its unit shape's. All 0 if it is flat."""
    inverses = np.zeros((len(sculpt), 9))
    for number in range(len(sculpt)):
        part, inverse = sculpt[number], inverses[number]
        for row in range(3):
            for column in range(3):
                a, b, c, d = (column + 1) % 3 * 4, (column + 2) % 3 * 4, (row + 1) % 3, (row + 2) % 3
                inverse[3 * row + column] = part[a + c] * part[b + d] - part[a + d] * part[b + c]
        volume = part[0] * inverse[0] + part[1] * inverse[3] + part[2] * inverse[6]
        for k in range(9):
            inverse[k] = inverse[k] / volume if abs(volume) > 1e-18 else 0.0
    return inverses


@leaf_kernel
def _span(shape: float, x: float, y: float, z: float, middle: float) -> Pair:
    """The ends of a shape along a line, given how far its three axes and its middle reach along it."""
    if shape == BALL:
        half = math.sqrt(x * x + y * y + z * z)
    elif shape == CONE:
        half = math.sqrt(x * x + y * y) + abs(z)
    elif shape == BOX:
        half = abs(x) + abs(y) + abs(z)
    else:
        return middle + min(0.0, x, y), middle + max(0.0, x, y)
    return middle - half, middle + half


@kernel
def footprints(sculpt: Sculpt, slant: Pair) -> Floats:
    """For each part, the least and greatest x, and then y, of the rays that may meet it."""
    bounds = np.empty((len(sculpt), 4))
    for number in range(len(sculpt)):
        m = sculpt[number]
        for axis in range(2):
            at, k = 4 * axis, slant[axis]
            bounds[number, 2 * axis], bounds[number, 2 * axis + 1] = _span(
                m[SHAPE], m[at] - k * m[8], m[at + 1] - k * m[9], m[at + 2] - k * m[10], m[at + 3] - k * m[11]
            )
    return bounds


@leaf_kernel
def _slab(start: float, step: float, low: float) -> Pair:
    """The stretch of a ray for which one coordinate is between `low` and 1."""
    step = step if abs(step) > 1e-12 else 1e-12
    a, b = (low - start) / step, (1 - start) / step
    return min(a, b), max(a, b)


@leaf_kernel
def _exit(shape: float, detail: float, start: Vector, step: Vector) -> float:
    """How many steps along it a ray leaves a unit shape."""
    (x, y, z), (dx, dy, dz) = start, step
    if shape == BALL:
        a, b = dx * dx + dy * dy + dz * dz, x * dx + y * dy + z * dz
        root = b * b - a * (x * x + y * y + z * z - 1)
        if root < 0:
            return MISS
        low, high = _slab(z, dz, detail)
        low, high = max(low, (-b - math.sqrt(root)) / a), min(high, (math.sqrt(root) - b) / a)
        return high if low <= high else MISS
    if shape == CONE:
        (low, high), taper = _slab(z, dz, -1.0), (detail - 1) / 2
        radius, growth = (detail + 1) / 2 + taper * z, taper * dz
        a, b = dx * dx + dy * dy - growth * growth, x * dx + y * dy - radius * growth
        c = x * x + y * y - radius * radius
        if (a * high + 2 * b) * high + c <= 0:
            return high
        root = b * b - a * c
        if root < 0:
            return MISS
        side = (math.sqrt(root) - b) / a
        return side if low <= side <= high else MISS
    if shape == BOX:
        (x0, x1), (y0, y1), (z0, z1) = _slab(x, dx, -1.0), _slab(y, dy, -1.0), _slab(z, dz, -1.0)
        high = min(x1, y1, z1)
        return high if max(x0, y0, z0) <= high else MISS
    steps = -z / dz
    u, v = x + steps * dx, y + steps * dy
    return steps if u >= -1e-6 and v >= -1e-6 and u + v <= 1.000001 else MISS


@kernel
def trace(sculpt: Sculpt, slant: Pair, grid: Grid, tops: Heights, owners: Owners) -> None:
    """Raises `tops`, by row and column, to the highest surface on each ray. `owners` gets its part."""
    (x0, y0, dx, dy), (kx, ky), (rows, columns) = grid, slant, tops.shape
    bounds, inverses = footprints(sculpt, slant), inverses_of(sculpt)
    for number in range(len(sculpt)):
        part, m, (west, east, south, north) = sculpt[number], inverses[number], bounds[number]
        step = (m[0] * kx + m[1] * ky + m[2], m[3] * kx + m[4] * ky + m[5], m[6] * kx + m[7] * ky + m[8])
        if step == (0.0, 0.0, 0.0):
            continue
        shape, detail, z = part[SHAPE], part[DETAIL], -part[11]
        first, last = max(0, math.ceil((west - x0) / dx)), min(columns - 1, math.floor((east - x0) / dx))
        for row in range(max(0, math.ceil((y0 - north) / dy)), min(rows - 1, int((y0 - south) / dy)) + 1):
            y = y0 - row * dy - part[7]
            for column in range(first, last + 1):
                x = x0 + column * dx - part[3]
                u, v = m[0] * x + m[1] * y + m[2] * z, m[3] * x + m[4] * y + m[5] * z
                top = _exit(shape, detail, (u, v, m[6] * x + m[7] * y + m[8] * z), step)
                if top > tops[row, column]:
                    tops[row, column], owners[row, column] = top, number
