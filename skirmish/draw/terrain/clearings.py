"""Fades the scenery in front of a figure: the floor shows through it, and it lies thinly over the figure.

Pixels are counted from the table's south-west corner.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from skirmish.draw.camera import Camera, Tilt
from skirmish.draw.terrain.painter import HEIGHT_STEPS, Tile
from skirmish.table.layout import Point

Patch = tuple[Surface, Rect]
_MARGIN = 0.45  # inches round a figure
_TALL, _TALLEST = 1.7, 2.6  # a figure's height: in base widths, and at most in inches
_CLEARED = 0.6  # the opacity of the floor, where it shows most
_MOST_KEPT = 200  # patches for one tile


class Clearing(NamedTuple):
    foot: tuple[int, int]  # the middle of the figure's base
    radius: float  # inches
    ground: float  # the height on which it stands
    scale: float
    tilt: Tilt

    @classmethod
    def about(cls, camera: Camera, place: Point, radius: float) -> "Clearing":
        (x, y), (left, bottom) = camera.pixel(place), camera.origin
        ground = camera.relief.height_at(place) if camera.relief else 0.0
        return cls((round(x) - left, round(y) - bottom), radius, ground, camera.scale, camera.tilt)

    @property
    def box(self) -> Rect:
        (x, y), across = self.foot, round((self.radius + _MARGIN) * self.scale)
        deep = round(across * self.tilt.depth)
        tall = round(min(_TALLEST, 2 * self.radius * _TALL) * self.scale * self.tilt.height)
        return Rect(x - across, y - deep - tall, 2 * across, 2 * deep + tall)


def floor_patch(tile: Tile, clearing: Clearing) -> Patch | None:
    """The bare floor, to be laid on the tile before the figure is."""
    whole = clearing.box
    return _patch(tile, tile.floor, clearing, whole, lambda: _soft(whole.size), clearing)


def veil(tile: Tile, clearing: Clearing, picture: Surface, box: Rect, opacity: float) -> Patch | None:
    """The scenery, to be laid on a picture of the figure or its base."""
    key = (clearing, picture, box.topleft)
    return _patch(
        tile, tile.whole, clearing, box, lambda: pygame.surfarray.array_alpha(picture) * opacity, key
    )


def _patch(
    tile: Tile,
    source: Surface | None,
    clearing: Clearing,
    whole: Rect,
    mask: Callable[[], NDArray[np.floating]],
    key: object,
) -> Patch | None:
    """A part of `source`, as opaque as `mask` where something stands between the figure and the player."""
    if key in tile.patches:
        return tile.patches[key]
    if len(tile.patches) > _MOST_KEPT:
        tile.patches.clear()
    tile.patches[key], box = None, whole.clip(tile.window)
    if source and box and (in_front := _in_front(tile, clearing, box)) is not None:
        patch, part = Surface(box.size, pygame.SRCALPHA), box.move(-whole.left, -whole.top)
        patch.blit(source, area=box.move(-tile.window.left, -tile.window.top))
        alpha = pygame.surfarray.pixels_alpha(patch)
        alpha[:] = np.minimum(alpha, mask()[part.left : part.right, part.top : part.bottom] * in_front)
        tile.patches[key] = patch, box
    return tile.patches[key]


def _in_front(tile: Tile, clearing: Clearing, box: Rect) -> NDArray[np.bool_] | None:
    own, tilt = box.move(-tile.window.left, -tile.window.top), clearing.tilt
    if (
        tile.heights is None
        or not (heights := tile.heights[own.left : own.right, own.top : own.bottom]).any()
    ):
        return None
    if not tilt.height:
        return heights > 0
    # On each row, the height of an upright sheet through the middle of the base.
    sheet = (clearing.foot[1] - np.arange(box.top, box.bottom)) / clearing.scale / tilt.height
    in_front: NDArray[np.bool_] = heights > (np.maximum(0.1, sheet) + clearing.ground) * HEIGHT_STEPS
    return in_front if in_front.any() else None


@lru_cache(maxsize=16)
def _soft(size: tuple[int, int]) -> NDArray[np.floating]:
    xs, ys = np.abs(np.linspace(-1, 1, size[0]))[:, None], np.abs(np.linspace(-1, 1, size[1]))
    soft: NDArray[np.floating] = np.clip((1 - xs**2.5 - ys**2.5) * 1.7, 0, 1) * 255 * _CLEARED
    return soft
