"""Arithmetic on points and paths that needs no terrain."""

import math
from collections.abc import Sequence
from itertools import pairwise

from skirmish.table.layout import Path, Point


def length(path: Path) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def between(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def towards(start: Point, aim: Point, inches: float, turned: float = 0.0) -> Point:
    """The place some inches from `start` in the direction of `aim`, turned by some radians."""
    angle = math.atan2(aim[1] - start[1], aim[0] - start[0]) + turned
    return (start[0] + inches * math.cos(angle), start[1] + inches * math.sin(angle))


def middle(places: Sequence[Point]) -> Point:
    return (sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places))


def split(path: Path, share: float) -> tuple[Path, Path]:
    """The path up to a share of its length, and the rest."""
    left = length(path) * share
    for index, (a, b) in enumerate(pairwise(path)):
        leg = math.dist(a, b)
        if left < leg and share < 1:
            place = between(a, b, left / leg)
            return (*path[: index + 1], place), (place, *path[index + 1 :])
        left -= leg
    return path, path[-1:]
