"""Arithmetic on points and paths that needs no terrain."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from skirmish.arithmetic import atan2
from skirmish.table.kernels import rushes
from skirmish.table.kernels.angles import cos_sin
from skirmish.table.layout import Path, Point


def length(path: Path) -> float:
    return math.dist(*path) if len(path) == 2 else math.fsum(map(math.dist, path, path[1:]))


def between(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def polar(radius: float, angle: float, around: Point = (0.0, 0.0)) -> Point:
    east, north = cos_sin(float(angle))
    return (around[0] + radius * east, around[1] + radius * north)


def bearing(start: Point, end: Point) -> float:
    return atan2(end[1] - start[1], end[0] - start[0])


def towards(start: Point, aim: Point, inches: float, turned: float = 0.0) -> Point:
    """The place some inches from `start` in the direction of `aim`, turned by some radians."""
    apart, (ahead, aside) = math.dist(start, aim), polar(inches, turned) if turned else (inches, 0.0)
    east, north = ((aim[0] - start[0]) / apart, (aim[1] - start[1]) / apart) if apart else (1.0, 0.0)
    return (start[0] + ahead * east - aside * north, start[1] + ahead * north + aside * east)


def middle(places: Sequence[Point]) -> Point:
    if len(places) == 1:
        return places[0]
    xs, ys = zip(*places, strict=True)
    return (math.fsum(xs) / len(xs), math.fsum(ys) / len(ys))


def split(path: Path, share: float) -> tuple[Path, Path]:
    """The path up to a share of its length, and the rest."""
    left = length(path) * share if share < 1 else math.inf
    for index, (a, b) in enumerate(pairwise(path)):
        leg = math.dist(a, b)
        if left < leg:
            place = between(a, b, left / leg)
            return (*path[: index + 1], place), (place, *path[index + 1 :])
        left -= leg
    return path, path[-1:]


def places_along(paths: Sequence[Path], shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """The place at each fraction of the way along each path, indexed by fraction and then path."""
    places = np.empty((len(shares), len(paths), 2))
    for index, path in enumerate(paths):
        places[:, index] = rushes.places_along(np.array(path, np.float64), shares)
    return places
