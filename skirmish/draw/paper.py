"""Parchment for the panels, and wood for the table under the cloth."""

from functools import lru_cache

import numpy as np
import pygame

# Importing the name loads the module now. pygame would load it on first use, which two threads can race for.
from pygame.surfarray import blit_array

from skirmish.draw.colours import PAPER, Colour
from skirmish.draw.terrain.noise import Field, noise, step

_COARSEST = 900  # pixels; a larger sheet is stretched from this


@lru_cache(maxsize=40)
def parchment(size: tuple[int, int]) -> pygame.Surface:
    xs, ys = _pixels(size)
    stains = noise(xs, ys, 170, 1) * 0.5 + noise(xs, ys, 53, 2) * 0.3 + noise(xs, ys, 13, 3) * 0.14
    fibres = noise(xs, ys, 1.6, 4, stretch=3) * 0.16
    from_edge = np.minimum.outer(np.minimum(xs, xs[::-1]), np.minimum(ys, ys[::-1]))
    age = (1 - step(from_edge + stains * 12, -14, 26)) * 0.75 + (stains + fibres) * 0.13
    return _tinted(PAPER, (196, 164, 110), age, size)


@lru_cache(maxsize=2)
def wood(size: tuple[int, int]) -> pygame.Surface:
    xs, ys = _pixels(size)
    grain = noise(xs, ys, 2.2, 1, stretch=70) * 0.3 + noise(xs, ys, 9, 2, stretch=40) * 0.35
    boards = np.sin(ys // 110 * 12.9) * 0.16 - np.where(ys % 110 < 1.5, 0.7, 0.0)
    return _tinted((52, 34, 24), (82, 54, 34), grain + boards.astype(np.float32), size)


def _pixels(size: tuple[int, int]) -> tuple[Field, Field]:
    stride = max(1.0, (size[0] * size[1]) ** 0.5 / _COARSEST)
    xs, ys = (np.arange(max(1, round(side / stride)), dtype=np.float32) for side in size)
    return xs, ys


def _tinted(plain: Colour, other: Colour, share: Field, size: tuple[int, int]) -> pygame.Surface:
    planes = [np.clip(a + (b - a) * share, 0, 255) for a, b in zip(plain, other, strict=True)]
    sheet = pygame.Surface(share.shape, depth=32)
    blit_array(sheet, np.dstack(planes).astype(np.uint8))
    return sheet if sheet.size == size else pygame.transform.smoothscale(sheet, size)
