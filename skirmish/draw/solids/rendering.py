"""Pictures of sculpts. All are lit by the same sun, so any of them can stand together."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from skirmish.draw.camera import Tilt
from skirmish.draw.solids.parts import Sculpt

if TYPE_CHECKING:
    from skirmish.draw.solids.lighting import Sunlight

SUN = (-0.6, -0.42)  # how far the sun's rays lean for each inch of height: it is behind the player's left
SHADOW_COLOUR, SHADOW_OPACITY = (16, 18, 30), 0.42
_SOFTNESS = 0.05  # inches of blur on a shadow
_MARGIN = 3  # pixels
_MOST_SUN_RAYS = 1400  # each way


class Picture(NamedTuple):
    """The arrays are indexed by row and column."""

    pixels: NDArray[np.uint8]  # blue, green, red and alpha
    heights: NDArray[np.float32]  # of the surface that each pixel shows
    shadow: NDArray[np.uint8]  # on level ground at height 0
    left: int  # in pixels from the sculpt's origin
    top: int

    @property
    def surface(self) -> pygame.Surface:
        return surface_of(self.pixels)

    @property
    def shadow_surface(self) -> pygame.Surface:
        shadow = pygame.Surface(self.shadow.shape[::-1], pygame.SRCALPHA)
        shadow.fill(SHADOW_COLOUR)
        pygame.surfarray.pixels_alpha(shadow)[:] = self.shadow.T * SHADOW_OPACITY
        return shadow


def surface_of(pixels: NDArray[np.uint8]) -> pygame.Surface:
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "BGRA")


def bounds_of(sculpt: Sculpt, scale: float, tilt: Tilt, shadow: bool = True) -> pygame.Rect:
    """The pixels that a sculpt may cover, counted from its origin."""
    from skirmish.draw.solids.tracing import footprints  # numba is slow to import

    slants = (tilt.slant, SUN) if shadow else (tilt.slant,)
    west, east, south, north = np.vstack([footprints(sculpt, slant) for slant in slants]).T * scale
    left, top = math.floor(west.min()), math.floor(-north.max() * tilt.depth)
    size = math.ceil(east.max()) - left, math.ceil(-south.min() * tilt.depth) - top
    return pygame.Rect((left, top), size).inflate(*[2 * (_MARGIN + round(_SOFTNESS * scale * shadow))] * 2)


def render(
    sculpt: Sculpt,
    scale: float,
    tilt: Tilt,
    window: pygame.Rect | None = None,
    crease: float = 0.05,
    outline: float = 0.0,
    smooth: bool = True,
) -> Picture:
    """At `scale` pixels to the inch. `crease` is in inches, and `outline` is an opacity.

    A `smooth` picture has several rays to a pixel, and takes as many times the work and memory.
    """
    from skirmish.draw.solids import finishes, lighting, tracing

    window = window or bounds_of(sculpt, scale, tilt)
    fine = 1 if not smooth else 3 if scale < 28 and window.width * window.height < 8000 else 2

    def rays(to_a_pixel: int) -> tuple[float, float, float, float]:
        step, middle = 1 / (scale * to_a_pixel), 0.5 / to_a_pixel
        return (
            (window.left + middle) / scale,
            -(window.top + middle) / scale / tilt.depth,
            step,
            step / tilt.depth,
        )

    grid, shape = rays(fine), (window.height * fine, window.width * fine)
    tops, owners = np.full(shape, tracing.MISS, np.float32), np.full(shape, -1, np.int32)
    tracing.trace(sculpt, tilt.slant, grid, tops, owners)
    sun = _sunlight(sculpt, scale, tilt, window, max(0.0, float(tops.max())))
    found = finishes.surfaces(sculpt, tracing.inverses_of(sculpt), tilt.slant, grid, tops, owners)
    lit = lighting.light(sculpt, found, tilt.slant, grid, tops, owners, sun, crease)
    pixels, heights = lighting.shrink(lit, tops, owners, fine, outline)
    shadow = lighting.ground_shadow(
        sun, rays(1), window.height, window.width, max(1.2, _SOFTNESS / sun[1][2])
    )
    return Picture(pixels, heights, shadow, window.left, window.top)


def _sunlight(sculpt: Sculpt, scale: float, tilt: Tilt, window: pygame.Rect, tallest: float) -> "Sunlight":
    """Traces those of the sun's rays that reach anything in the window."""
    from skirmish.draw.solids import tracing

    wests, easts, souths, norths = tracing.footprints(sculpt, SUN).T
    rise = (tilt.slant[1] - SUN[1]) * tallest
    west = max(wests.min(), window.left / scale) - _SOFTNESS
    east = min(easts.max(), window.right / scale - SUN[0] * tallest) + _SOFTNESS
    south = max(souths.min(), -window.bottom / scale / tilt.depth + min(0.0, rise)) - _SOFTNESS
    north = min(norths.max(), -window.top / scale / tilt.depth + max(0.0, rise)) + _SOFTNESS
    step = max(1 / (1.5 * scale), max(east - west, north - south) / _MOST_SUN_RAYS)
    # On a fixed lattice, so that two windows on one sculpt agree where they meet.
    grid = (math.floor(west / step) * step, math.ceil(north / step) * step, step, step)
    shape = (max(0, math.ceil((north - south) / step)) + 2, max(0, math.ceil((east - west) / step)) + 2)
    tops = np.full(shape, tracing.MISS, np.float32)
    tracing.trace(sculpt, SUN, grid, tops, np.empty(shape, np.int32))
    return SUN, grid, tops
