"""Finishes traced surfaces as a painter would: sun, a dark wash in the creases, and an outline."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.draw.solids.parts import COLOUR, FINISH, Finish, Sculpt, Vector
from skirmish.draw.solids.tracing import MISS, Grid, Heights, Owners, Pair
from skirmish.table.kernels import kernel, leaf_kernel

Bytes = NDArray[np.uint8]
Sunlight = tuple[Pair, Grid, Heights]  # the sun's slant, its rays, and the top of the sculpt on each
_AROUND = tuple((math.cos(k * 2.4) * (k + 1.5) / 9, math.sin(k * 2.4) * (k + 1.5) / 9) for k in range(8))
_SUN, _SKY, _INK = (0.62, 0.585, 0.5), (0.97, 1.0, 1.06), (24.0, 18.0, 14.0)


@leaf_kernel
def _shaded(sunlight: Sunlight, at: Vector, blur: float) -> float:
    """The share of the sun that is hidden from a place. `blur` is in the sun's rays."""
    (kx, ky), (x0, y0, dx, dy), tops = sunlight
    column, row, hidden = (at[0] - kx * at[2] - x0) / dx + 0.5, (y0 - at[1] + ky * at[2]) / dy + 0.5, 0
    for across, down in _AROUND:
        i, j = math.floor(row + down * blur), math.floor(column + across * blur)
        if 0 <= i < tops.shape[0] and 0 <= j < tops.shape[1]:
            hidden += tops[i, j] > at[2] + dx * (1 + blur)
    return hidden / len(_AROUND)


@leaf_kernel
def _unit(x: float, y: float, z: float) -> Vector:
    long = math.sqrt(x * x + y * y + z * z) + 1e-12
    return x / long, y / long, z / long


@leaf_kernel
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def light(
    sculpt: Sculpt,
    found: Heights,
    slant: Pair,
    grid: Grid,
    tops: Heights,
    owners: Owners,
    sun: Sunlight,
    crease: float,
) -> Heights:
    """Red, green and blue for each ray that met a part. `crease` is the width of the wash, in inches."""
    (x0, y0, dx, dy), (kx, ky), (rows, columns) = grid, slant, tops.shape
    lit, reach, lift = np.empty((rows, columns, 3), np.float32), max(2.0, crease / dx), 1.5 * sun[1][2]
    eye, to_sun = _unit(kx, ky, 1.0), _unit(sun[0][0], sun[0][1], 1.0)
    halfway = _unit(eye[0] + to_sun[0], eye[1] + to_sun[1], eye[2] + to_sun[2])
    for row in range(rows):
        for column in range(columns):
            number = owners[row, column]
            if number < 0:
                continue
            z, finish, own = float(tops[row, column]), int(sculpt[number, FINISH]), found[row, column]
            normal, wash = (float(own[3]), float(own[4]), float(own[5])), 0.0
            nx, ny, nz = normal
            for across, down in _AROUND:
                i, j = row + round(down * reach), column + round(across * reach)
                if not (0 <= i < rows and 0 <= j < columns and owners[i, j] >= 0):
                    continue
                rise, other = tops[i, j] - z, owners[i, j]
                to = ((j - column) * dx + kx * rise, (row - i) * dy + ky * rise, rise)
                apart = math.sqrt(_dot(to, to)) / (reach * dx) + 1e-6
                if finish == Finish.SKIN and apart < 1.5 and sculpt[other, COLOUR] == sculpt[number, COLOUR]:
                    # Skin takes the slope of the skin beside it, which hides the joins.
                    nx, ny, nz = nx + found[i, j, 3], ny + found[i, j, 4], nz + found[i, j, 5]
                else:
                    wash += max(0.0, _dot(normal, to) / (apart * reach * dx) - 0.1) / (1 + apart * apart / 60)
            leafy = finish == Finish.LEAVES  # light comes through leaves, so they have softer shade
            normal, wash = _unit(nx, ny, nz + 0.7 * leafy), wash * (1 - 0.5 * leafy)
            x, y = x0 + column * dx + kx * z, y0 - row * dy + ky * z
            sunny = 1 - (0.85 - 0.2 * leafy) * _shaded(
                sun, (x + lift * normal[0], y + lift * normal[1], z + lift * normal[2]), 1.6
            )
            direct = sunny * max(0.0, _dot(normal, to_sun) * 0.85 + 0.15)
            gloss = max(0.0, _dot(normal, halfway))
            ambient = 0.3 + 0.3 * _dot(normal, eye) + 0.05 * normal[2]
            shine = 150.0 if finish == Finish.METAL else 34.0 if finish == Finish.SKIN else 7.0
            shine, clean = shine * gloss**12 * sunny, max(0.35, 1 - wash / 4.5)
            for k in range(3):
                lit[row, column, k] = min(
                    255.0, (own[k] * (ambient * _SKY[k] + direct * _SUN[k]) + shine) * clean
                )
    return lit


@kernel
def shrink(lit: Heights, tops: Heights, owners: Owners, fine: int, outline: float) -> tuple[Bytes, Heights]:
    """Averages `fine` × `fine` rays to a pixel. Gives blue, green, red and alpha, and each pixel's height."""
    rows, columns = tops.shape
    pixels = np.zeros((rows // fine, columns // fine, 4), np.uint8)
    heights = np.full((rows // fine, columns // fine), MISS, np.float32)
    for row in range(rows // fine):
        for column in range(columns // fine):
            red = green = blue = cover = 0.0
            for i in range(row * fine, (row + 1) * fine):
                for j in range(column * fine, (column + 1) * fine):
                    if owners[i, j] >= 0:
                        red, green, blue = red + lit[i, j, 0], green + lit[i, j, 1], blue + lit[i, j, 2]
                        cover, heights[row, column] = cover + 1, max(heights[row, column], tops[i, j])
                    elif outline and 0 < i < rows - 1 and 0 < j < columns - 1:
                        beside = max(tops[i - 1, j], tops[i + 1, j], tops[i, j - 1], tops[i, j + 1])
                        ink = outline if beside > MISS else 0.0
                        red, green, blue = red + ink * _INK[0], green + ink * _INK[1], blue + ink * _INK[2]
                        cover, heights[row, column] = cover + ink, max(heights[row, column], beside)
            if cover:
                pixel = pixels[row, column]
                pixel[0], pixel[1], pixel[2] = blue / cover, green / cover, red / cover
                pixel[3] = 255 * cover / fine**2
    return pixels, heights


@kernel
def ground_shadow(sun: Sunlight, grid: Grid, rows: int, columns: int, blur: float) -> Bytes:
    (x0, y0, dx, dy), shadow = grid, np.empty((rows, columns), np.uint8)
    for row in range(rows):
        for column in range(columns):
            shadow[row, column] = 255 * _shaded(sun, (x0 + column * dx, y0 - row * dy, 0.0), blur)
    return shadow
