"""Kernels that put a tile together: the ground draped over its hills, and then what stands on it."""

from skirmish.draw.solids.lighting import Bytes
from skirmish.draw.solids.tracing import Heights
from skirmish.table.kernels import Floats, kernel, leaf_kernel


@kernel
def drape(flat: Bytes, sources: Floats, pixels: Bytes) -> None:
    """Takes each pixel from its own column of `flat`, at the fractional row in `sources`."""
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            source = min(max(0.0, sources[row, column]), len(flat) - 1.001)
            upper, lower, share = flat[int(source), column], flat[int(source) + 1, column], source % 1
            for k in range(3):
                pixels[row, column, k] = upper[k] * (1 - share) + lower[k] * share + 0.5


@leaf_kernel
def stamp(
    pixels: Bytes, heights: Heights, body: Bytes, tops: Heights, left: int, top: int, ground: float
) -> None:
    """Lays a body over a tile, except where the tile already shows something higher, and so nearer."""
    for row in range(max(0, -top), min(body.shape[0], pixels.shape[0] - top)):
        for column in range(max(0, -left), min(body.shape[1], pixels.shape[1] - left)):
            new, height = body[row, column], tops[row, column] + ground
            if new[3] and height > heights[row + top, column + left] - 0.04:
                old, share = pixels[row + top, column + left], new[3] / 255
                kept = old[3] / 255 * (1 - share)
                for k in range(3):
                    old[k] = (new[k] * share + old[k] * kept) / (share + kept) + 0.5
                old[3] = 255 * (share + kept) + 0.5
                if share > 0.4:
                    heights[row + top, column + left] = height


@leaf_kernel
def cast(shade: Bytes, shadow: Bytes, left: int, top: int) -> None:
    """Shadows that overlap are no darker, since there is one sun."""
    for row in range(max(0, -top), min(shadow.shape[0], shade.shape[0] - top)):
        for column in range(max(0, -left), min(shadow.shape[1], shade.shape[1] - left)):
            shade[row + top, column + left] = max(shade[row + top, column + left], shadow[row, column])
