"""A sculpt is an array of simple solids, a row each. Lengths are in inches, and z is up.

A row holds the 3×4 matrix that carries a unit shape to its place, then the shape, then the material.
"""

import math
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skirmish.draw.colours import Colour

Vector = tuple[float, float, float]
Part = tuple[float, ...]
Sculpt = NDArray[np.float64]
Matrix = NDArray[np.float64]

SHAPE, DETAIL, COLOUR, SECOND, FINISH, GRAIN, COLUMNS = 12, 13, 14, 17, 20, 21, 22
# A ball is cut off below the height in DETAIL. A cone's top radius is in DETAIL, and its foot's is 1.
BALL, CONE, BOX, TRIANGLE = range(4)


class Finish(IntEnum):
    PLAIN = 0
    METAL = 1
    SKIN = 2
    STREAKS = 3  # folds, fur or the grain of wood
    PATCHES = 4
    SPOTS = 5
    STRIPES = 6
    THATCH = 7
    STONE = 8
    LEAVES = 9
    COURSES = 10  # of bricks or tiles
    PLASTER = 11


class Material(NamedTuple):
    colour: Colour
    finish: Finish = Finish.PLAIN
    grain: float = 0.1  # the size of its pattern
    second: Colour = (0, 0, 0)  # of its patches, spots or stripes

    @property
    def columns(self) -> Part:
        return (*self.colour, *self.second, self.finish, self.grain)


def _part(material: Material, shape: int, detail: float, at: Sequence[float], *axes: Sequence[float]) -> Part:
    x, y, z = axes
    rows = (x[0], y[0], z[0], at[0], x[1], y[1], z[1], at[1], x[2], y[2], z[2], at[2])
    return (*rows, shape, detail, *material.columns)


def _upright(material: Material, shape: int, detail: float, at: Vector, size: Vector, turn: float) -> Part:
    cos, sin, (long, wide, tall) = math.cos(turn), math.sin(turn), size
    axes = (long * cos, long * sin, 0), (-wide * sin, wide * cos, 0), (0, 0, tall)
    return _part(material, shape, detail, at, *axes)


def ball(material: Material, at: Vector, radii: Vector | float, turn: float = 0.0, cut: float = -1.0) -> Part:
    return _upright(material, BALL, cut, at, radii if isinstance(radii, tuple) else (radii,) * 3, turn)


def box(material: Material, at: Vector, halves: Vector, turn: float = 0.0) -> Part:
    return _upright(material, BOX, 0.0, at, halves, turn)


def disc(material: Material, at: Vector, halves: Vector, top: float = 1.0) -> Part:
    """An upright oval drum, whose top is `top` times as wide as its foot."""
    return _upright(material, CONE, top, at, halves, 0.0)


def cone(material: Material, start: Vector, end: Vector, first: float, last: float) -> Part:
    """`first` and `last` are the radii at its ends."""
    if last > first:
        start, end, first, last = end, start, last, first
    x, y, z = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2, (end[2] - start[2]) / 2
    level, long = math.hypot(x, y), math.hypot(x, y, z) or 1.0
    cos, sin = (x / level, y / level) if level > 1e-9 else (1.0, 0.0)
    across = (-sin * first, cos * first, 0.0)
    over = (z * cos * first / long, z * sin * first / long, -level * first / long)
    middle = (start[0] + x, start[1] + y, start[2] + z)
    return _part(material, CONE, last / first, middle, over, across, (x, y, z))


def limb(material: Material, *joints: tuple[Vector, float]) -> list[Part]:
    """Cones between rounded joints, each of which is a place and a radius."""
    bones = [cone(material, a, b, first, last) for (a, first), (b, last) in pairwise(joints)]
    return [*bones, *(ball(material, at, radius) for at, radius in joints)]


def face(material: Material, first: Vector, *others: Vector) -> list[Part]:
    """A convex polygon, as triangles."""
    triangles = []
    for corners in pairwise(others):
        (ax, ay, az), (bx, by, bz) = ([p - q for p, q in zip(at, first, strict=True)] for at in corners)
        normal = (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
        triangles.append(_part(material, TRIANGLE, 0.0, first, (ax, ay, az), (bx, by, bz), normal))
    return triangles


def sculpt_of(parts: Iterable[Part]) -> Sculpt:
    return np.array(list(parts), np.float64).reshape(-1, COLUMNS)


def joined(sculpts: Iterable[Sculpt]) -> Sculpt:
    return np.concatenate([sculpt_of(()), *sculpts])


def moved(sculpt: Sculpt, to: ArrayLike = (0, 0, 0), axes: Matrix | None = None, size: float = 1.0) -> Sculpt:
    """Scales a sculpt, turns it to `axes`, and puts its origin at `to`."""
    matrices = sculpt[:, :SHAPE].reshape(-1, 3, 4) * size
    if axes is not None:
        matrices = axes @ matrices
    matrices[:, :, 3] += np.asarray(to)
    return np.hstack([matrices.reshape(-1, SHAPE), sculpt[:, SHAPE:]])


def turned(yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Matrix:
    """In degrees. For something that faces along x, these turn it left, bow it, and tip it to its right."""
    (cy, sy), (cp, sp), (cr, sr) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (yaw, pitch, roll)))
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr],
            [-sp, cp * sr, cp * cr],
        ]
    )
