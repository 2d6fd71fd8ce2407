"""Fades the scenery in front of a figure, so that the figure can be seen to stand on the ground."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from skirmish.draw.camera import Camera, Tilt
from skirmish.draw.terrain.painter import HEIGHT_STEPS, Tile
from skirmish.table.layout import Point

Patch = tuple[pygame.Surface, pygame.Rect]
_MARGIN = 0.5  # inches round a figure
_TALL = 1.7  # a figure's height, in base widths
_STRONGEST = 200  # of 255


class Clearing(NamedTuple):
    """In pixels from the table's south-west corner."""

    foot: tuple[int, int]  # the middle of the figure's base
    radius: float  # inches
    ground: float  # the height on which it stands
    scale: float
    tilt: Tilt

    @classmethod
    def round(cls, camera: Camera, place: Point, radius: float) -> "Clearing":
        (x, y), ground = camera.pixel(place), camera.relief.height_at(place) if camera.relief else 0.0
        return cls(
            (round(x) - camera.origin[0], round(y) - camera.origin[1]),
            radius,
            ground,
            camera.scale,
            camera.tilt,
        )

    @property
    def box(self) -> pygame.Rect:
        across, tall = (
            (self.radius + _MARGIN) * self.scale,
            min(2.6, 2 * self.radius * _TALL) * self.scale * self.tilt.height,
        )
        deep = across * self.tilt.depth
        return pygame.Rect(
            self.foot[0] - round(across),
            self.foot[1] - round(deep + tall),
            2 * round(across),
            round(2 * deep + tall),
        )


def patch_for(tile: Tile, window: pygame.Rect, clearing: Clearing) -> Patch | None:
    """The bare floor, to be laid over whatever on a tile stands between the figure and the player."""
    whole, tilt = clearing.box, clearing.tilt
    if tile.floor is None or tile.heights is None or not (box := whole.clip(window)):
        return None
    own, part = box.move(-window.left, -window.top), box.move(-whole.left, -whole.top)
    heights = tile.heights[own.left : own.right, own.top : own.bottom]
    if not heights.any():
        return None
    # On each row, the height of an upright sheet through the back half of the base.
    sheet = (
        clearing.foot[1] - np.arange(box.top, box.bottom)
    ) / clearing.scale - 0.5 * clearing.radius * tilt.depth
    behind = (np.maximum(0.0, sheet / tilt.height) + clearing.ground) * HEIGHT_STEPS if tilt.height else 0.0
    if not (in_front := heights > behind).any():
        return None
    patch = pygame.Surface(box.size, pygame.SRCALPHA)
    patch.blit(tile.floor, area=own)
    alpha = pygame.surfarray.pixels_alpha(patch)
    alpha[:] = np.minimum(alpha, _soft(whole.size)[part.left : part.right, part.top : part.bottom] * in_front)
    return patch, box


@lru_cache(maxsize=16)
def _soft(size: tuple[int, int]) -> NDArray[np.uint8]:
    xs, ys = np.linspace(-1, 1, size[0])[:, None], np.linspace(-1, 1, size[1])
    soft: NDArray[np.uint8] = (
        np.clip((1 - np.abs(xs) ** 2.5 - np.abs(ys) ** 2.5) * 1.7, 0, 1) * _STRONGEST
    ).astype(np.uint8)
    return soft
