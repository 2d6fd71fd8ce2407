"""Smooth drawing in any units: paints on a larger surface, then shrinks it."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.colours import Tint
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of, in_order

_EDGE = (28, 20, 14)


class Pen:
    """x runs right and y up. `grow`, `turn` and `shift` move what is drawn."""

    def __init__(
        self,
        size: tuple[int, int],
        scale: float,
        origin: Point | None = None,
        blend: Tint = _EDGE,
        fine: int = 0,
    ) -> None:
        self._size, self._fine = size, fine or (4 if max(size) <= 100 else 3 if max(size) <= 200 else 2)
        self.surface = pygame.Surface((size[0] * self._fine, size[1] * self._fine), pygame.SRCALPHA)
        self.surface.fill((*blend[:3], 0))  # what the soft edges are mixed with
        x, y = origin or (size[0] / 2, size[1] / 2)
        self._origin, self._scale = (x * self._fine, y * self._fine), scale * self._fine
        self.turn, self.shift, self.grow = 0.0, (0.0, 0.0), 1.0

    @classmethod
    def square(cls, pixels: float, span: float, blend: Tint = _EDGE) -> "Pen":
        """A square of some pixels that shows `span` units each way from its middle."""
        side = max(2, math.ceil(pixels))
        return cls((side, side), pixels / (2 * span), blend=blend)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.surface, self._size)

    def polygon(self, colour: Tint, corners: Sequence[Point], edge: float = 0.0) -> None:
        pygame.draw.polygon(self.surface, colour, [self._pixel(corner) for corner in corners])
        if edge:
            self.line(_EDGE, [*corners, corners[0]], edge)

    def shape(self, colour: Tint, shape: BaseGeometry) -> None:
        """Fills a shape, which may have holes and several parts."""
        for part in in_order(shape):
            solids = in_order(shapely.constrained_delaunay_triangles(part)) if part.interiors else [part]
            for solid in solids:
                self.polygon(colour, corners_of(solid))

    def line(self, colour: Tint, points: Sequence[Point], width: float, edge: float = 0.0) -> None:
        if edge:
            self.line(_EDGE, points, width + 2 * edge)
        half, pixels = width * self._scale * self.grow / 2, [self._pixel(point) for point in points]
        if half < 1.25:
            pygame.draw.lines(self.surface, colour, False, pixels, max(1, round(2 * half)))
            return
        for (ax, ay), (bx, by) in pairwise(pixels):
            length = math.hypot(bx - ax, by - ay) or 1.0
            dx, dy = (ay - by) * half / length, (bx - ax) * half / length
            corners = [(ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)]
            pygame.draw.polygon(self.surface, colour, corners)
        for pixel in pixels:
            pygame.draw.circle(self.surface, colour, pixel, half)

    def disc(self, colour: Tint, at: Point, radius: float, edge: float = 0.0) -> None:
        if edge:
            self.disc(_EDGE, at, radius + edge)
        pygame.draw.circle(self.surface, colour, self._pixel(at), max(1.0, radius * self._scale * self.grow))

    def oval(
        self, colour: Tint, at: Point, long: float, wide: float, angle: float = 0.0, edge: float = 0.0
    ) -> None:
        if edge:
            self.oval(_EDGE, at, long + edge, wide + edge, angle)
        self.polygon(colour, list(oval_points(at, long, wide, angle)))

    def _pixel(self, point: Point) -> Point:
        x, y = point[0] * self.grow, point[1] * self.grow
        if self.turn:
            cos, sin = math.cos(self.turn), math.sin(self.turn)
            x, y = x * cos - y * sin, x * sin + y * cos
        x, y = x + self.shift[0], y + self.shift[1]
        return (self._origin[0] + x * self._scale, self._origin[1] - y * self._scale)


def oval_points(at: Point, long: float, wide: float, angle: float = 0.0, count: int = 28) -> Iterable[Point]:
    cos, sin = math.cos(angle), math.sin(angle)
    for k in range(count):
        x, y = long * math.cos(k * math.tau / count), wide * math.sin(k * math.tau / count)
        yield (at[0] + x * cos - y * sin, at[1] + x * sin + y * cos)
