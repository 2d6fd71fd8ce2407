"""Dice as they fell. One that scores is bright, and ringed once for each goal."""

from functools import lru_cache

import pygame

from skirmish.draw.colours import GOLD, INK, IVORY, SIDE_COLOURS, Colour, lit, mix
from skirmish.draw.pen import Pen
from skirmish.table.paths import polar

_CORNERS = ((-1, 1), (1, -1), (1, 1), (-1, -1), (-1, 0), (1, 0))


@lru_cache(maxsize=512)
def die(face: int, goals: int | None, size: int, side: int, tilt: float = 0.0) -> pygame.Surface:
    """`goals` is None while the die is rolling. Face 0 is a die rolled in secret."""
    pen = Pen.square(size, 1.0)
    pen.turn = tilt
    body = mix(SIDE_COLOURS[side], (206, 194, 166), 0.68) if goals == 0 else SIDE_COLOURS[side]
    for ring in range(goals or 0, 0, -1):
        _rounded(pen, INK, 0.74 + ring * 0.125)
        _rounded(pen, GOLD, 0.71 + ring * 0.125)
    _rounded(pen, lit(body, -0.5), 0.74)
    _rounded(pen, lit(body, 0.22), 0.69)
    _rounded(pen, body, 0.63)
    for x, y in [*_CORNERS[: face - 1], (0, 0)] if face % 2 else _CORNERS[:face]:
        pen.disc(IVORY, (x * 0.35, y * 0.37), 0.135)
    return pen.finish()


def _rounded(pen: Pen, colour: Colour, half: float) -> None:
    corners = [(x * 0.45, y * 0.45) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    arcs = [polar(half - 0.45, (k + t / 4) * 1.5708, at) for k, at in enumerate(corners) for t in range(5)]
    pen.polygon(colour, arcs)
