"""What a scene is painted on: 700 by 300 units, with y up, whatever its size in pixels."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import pairwise

import numpy as np
import pygame

from skirmish.draw.colours import Colour, Tint, mix
from skirmish.draw.pen import Pen, oval_points
from skirmish.draw.plates.inks import BLACK, PALE
from skirmish.draw.terrain.noise import Field
from skirmish.table.layout import Point
from skirmish.table.paths import between

WIDTH, HEIGHT = 700, 300
_DUSK = (46, 26, 8)  # warm, or white cloth would turn grey
_WASH_STRIDE = 1.5  # units between the values of a wash, which is soft enough to be stretched


class Hatch(IntEnum):
    """The direction of a shape's engraved lines. It is stored in the sheet's unused alpha channel."""

    LEVEL = 0
    RISING = 1
    FALLING = 2
    UPRIGHT = 3
    ROLLING = 4
    PLAIN = 5


class PlateSheet:
    def __init__(self, size: tuple[int, int], seed: str) -> None:
        self.size, self.zoom = size, max(size[0] / WIDTH, size[1] / HEIGHT)
        origin = ((size[0] - WIDTH * self.zoom) / 2, (size[1] + HEIGHT * self.zoom) / 2)
        self._pen = Pen(size, self.zoom, origin, blend=PALE, fine=2)
        self.surface = self._pen.surface
        self.rng = random.Random(seed)
        self.uniform = self.rng.uniform
        self.air = PALE  # what distant things fade into
        self.gloom = 0.0  # how far the dusk has darkened whatever is drawn next
        self._at, self._scale, self._facing, self._haze = (0.0, 0.0), 1.0, 1, 0.0
        self._tip = 0.0
        self.wash_xs, self.wash_ys = self.axes([math.ceil(side / self.zoom / _WASH_STRIDE) for side in size])

    def axes(self, counts: Sequence[int]) -> tuple[Field, Field]:
        """Evenly spaced places across and down what can be seen of the scene."""
        across, down = (side / self.zoom for side in self.size)
        xs = np.linspace((WIDTH - across) / 2, (WIDTH + across) / 2, counts[0], dtype=np.float32)
        ys = np.linspace((HEIGHT + down) / 2, (HEIGHT - down) / 2, counts[1], dtype=np.float32)
        return xs, ys

    @contextmanager
    def placed(self, at: Point, scale: float = 1.0, facing: int = 1, haze: float = 0.0) -> Iterator[None]:
        """Moves, scales, mirrors and fades the shapes drawn inside, but not washes."""
        before = self._at, self._scale, self._facing, self._haze
        self._at = self._moved([at])[0]
        self._scale, self._facing = self._scale * scale, self._facing * facing
        self._haze += haze * (1 - self._haze)
        yield
        self._at, self._scale, self._facing, self._haze = before

    @contextmanager
    def tipped(self, angle: float) -> Iterator[None]:
        """Tilts the shapes drawn inside the block forwards, as for a bowed head."""
        self._tip = angle
        yield
        self._tip = 0.0

    def shape(
        self, colour: Colour, corners: Sequence[Point], hatch: Hatch = Hatch.PLAIN, edge: float = 0.0
    ) -> None:
        self._pen.polygon(self._tint(colour, hatch), self._moved(corners))
        if edge:
            self.line(mix(colour, BLACK, 0.8), [*corners, corners[0]], edge)

    def box(
        self, colour: Colour, low: Point, high: Point, hatch: Hatch = Hatch.PLAIN, edge: float = 0.0
    ) -> None:
        self.shape(colour, [low, (high[0], low[1]), high, (low[0], high[1])], hatch, edge)

    def oval(
        self,
        colour: Colour,
        at: Point,
        long: float,
        wide: float,
        hatch: Hatch = Hatch.PLAIN,
        edge: float = 0.0,
    ) -> None:
        self.shape(colour, list(oval_points(at, long, wide, count=18)), hatch, edge)

    def line(self, colour: Colour, points: Sequence[Point], width: float = 0.5) -> None:
        self._pen.line(self._tint(colour, Hatch.PLAIN), self._moved(points), width * self._scale)

    def wash(self, colour: Colour, share: Field) -> None:
        """A translucent colour over all drawn so far. `share` is its opacity at `wash_xs` × `wash_ys`."""
        film = pygame.Surface(share.shape, pygame.SRCALPHA)
        film.fill(colour)
        pygame.surfarray.pixels_alpha(film)[:] = np.clip(share, 0, 1) * 255
        hatches = pygame.surfarray.array_alpha(self.surface)
        pygame.surfarray.pixels_alpha(self.surface)[:] = 255
        self.surface.blit(pygame.transform.smoothscale(film, self.surface.size))
        pygame.surfarray.pixels_alpha(self.surface)[:] = hatches

    def _moved(self, points: Sequence[Point]) -> list[Point]:
        (left, foot), across = self._at, self._scale * self._facing
        if self._tip:
            cos, sin = math.cos(self._tip), math.sin(self._tip)
            points = [(x * cos + y * sin, y * cos - x * sin) for x, y in points]
        return [(left + x * across, foot + y * self._scale) for x, y in points]

    def _tint(self, colour: Colour, hatch: Hatch) -> Tint:
        if self.gloom:
            colour = mix(colour, _DUSK, self.gloom)
        return (*(mix(colour, self.air, self._haze) if self._haze else colour), hatch)


def rounded(points: Sequence[Point], times: int = 2) -> list[Point]:
    """A path with its corners cut off. Its two ends stay where they are."""
    path = list(points)
    for _ in range(times):
        cuts = [between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts[1:-1], path[-1]]
    return path


def tapered(path: Sequence[Point], widths: Sequence[float]) -> list[Point]:
    """The outline of a limb or a bough, whose widths are spread evenly along its path."""
    left, right, last = [], [], len(path) - 1
    for k, (x, y) in enumerate(path):
        (ax, ay), (bx, by) = path[max(0, k - 1)], path[min(last, k + 1)]
        place = k / last * (len(widths) - 1)
        index = min(int(place), len(widths) - 2)
        width = widths[index] + (widths[index + 1] - widths[index]) * (place - index)
        reach = width / 2 / (math.hypot(bx - ax, by - ay) or 1.0)
        left.append((x + (ay - by) * reach, y + (bx - ax) * reach))
        right.append((x - (ay - by) * reach, y - (bx - ax) * reach))
    return left + right[::-1]
