"""Dice that tumble and collide, and come to rest each in its own place.

They are scattered from where they will lie, and that is shown backwards, so no throw can end wrongly.
"""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np
import pymunk

from skirmish.table.layout import Point

_STEPS = 30
_BODY = 0.66  # a die's size as a share of its cell, leaving room for its rings
_SPEED = 0.22  # cells per simulation step


def tumble(rests: tuple[Point, ...], tray: Point, seed: int, landed: float) -> list[list[float]]:
    """Each die's x, y and angle when the share `landed` of the throw is done. Lengths are in cells."""
    tracks = _scattered(rests, tray, seed)
    # Ease out, as if slowed by the cloth.
    moment, part = divmod(max(0.0, 1 - landed) ** 2 * (_STEPS - 1), 1)
    before, after = tracks[int(moment) : int(moment) + 2]
    poses: list[list[float]] = (before + (after - before) * part).tolist()
    return poses


@lru_cache(maxsize=4)
def _scattered(rests: tuple[Point, ...], tray: Point, seed: int) -> np.ndarray:
    space, chance, (width, height) = pymunk.Space(), Random(seed), tray
    space.collision_slop = 0.01
    corners = [(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1), (-1, -1)]
    shapes: list[pymunk.Shape] = [pymunk.Segment(space.static_body, a, b, 1) for a, b in pairwise(corners)]
    bodies = [pymunk.Body(1, pymunk.moment_for_box(1, (_BODY, _BODY))) for _ in rests]
    for body, rest in zip(bodies, rests, strict=True):
        body.position, body.angular_velocity = rest, chance.uniform(-0.4, 0.4)
        speed, heading = _SPEED * chance.uniform(0.5, 1.2), chance.uniform(-1, 1) * math.pi / 2
        body.velocity = pymunk.Vec2d(speed, 0).rotated(heading)
        shapes.append(pymunk.Poly.create_box(body, (_BODY, _BODY)))
    for shape in shapes:
        shape.elasticity = 1.0
    space.add(*bodies, *shapes)
    tracks = []
    for _ in range(_STEPS + 1):
        tracks.append([(*body.position, body.angle) for body in bodies])
        space.step(0.5)
        space.step(0.5)
    return np.array(tracks)
