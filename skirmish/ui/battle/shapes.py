"""Lines and areas in inches, drawn over the table."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.camera import Camera
from skirmish.draw.colours import Colour
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.outlines import rings_of
from skirmish.table.paths import between

DARK: Colour = (26, 20, 14)


class Chalk:
    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self._scale = surface, camera, scale

    def pixels(self, places: Iterable[Point]) -> list[Point]:
        (left, bottom), scale = self.camera.origin, self.camera.scale
        return [(left + x * scale, bottom - y * scale) for x, y in places]

    def line(
        self,
        colour: Colour,
        places: Sequence[Point],
        width: float = 1.5,
        edged: bool = False,
        dash: float = 0.0,
    ) -> None:
        legs = list(pairwise(self.pixels(places)))
        legs = list(self._dashes(legs, dash * self._scale)) if dash else legs
        thick = max(1, round(width * self._scale))
        for ink, pixels in ((DARK, thick + 2), (colour, thick))[not edged :]:
            for start, end in legs:
                pygame.draw.aaline(self.surface, ink, start, end, pixels)

    def outline(
        self, colour: Colour, shape: BaseGeometry, width: float = 1.5, edged: bool = False, dash: float = 0.0
    ) -> None:
        for ring in rings_of(shape):
            self.line(colour, ring, width, edged, dash)

    def ring(self, colour: Colour, place: Point, inches: float, width: float = 2.0) -> None:
        thick = max(1, round(width * self._scale))
        pygame.draw.aacircle(
            self.surface, colour, self.camera.pixel(place), inches * self.camera.scale + thick, thick
        )

    def wash(self, colour: Colour, opacity: int, shape: BaseGeometry) -> None:
        if shape.is_empty:
            return
        x0, y0, x1, y1 = shape.bounds
        box = pygame.Rect(
            self.camera.pixel((x0, y1)),
            ((x1 - x0) * self.camera.scale + 2, (y1 - y0) * self.camera.scale + 2),
        )
        box = box.clip(self.camera.rect)
        layer = pygame.Surface(box.size, pygame.SRCALPHA)
        for ring in rings_of(shape):
            corners = [(x - box.left, y - box.top) for x, y in self.pixels(ring)]
            pygame.draw.polygon(layer, (*colour, opacity if shapely.LinearRing(ring).is_ccw else 0), corners)
        self.surface.blit(layer, box)

    def _dashes(self, legs: list[tuple[Point, Point]], dash: float) -> Iterable[tuple[Point, Point]]:
        gone, frame = 0.0, self.camera.rect
        for start, end in legs:
            long = math.dist(start, end)
            if long and frame.clipline(start, end):
                for k in range(math.floor(gone / dash / 2), math.ceil((gone + long) / dash / 2)):
                    low, high = max(0.0, 2 * k * dash - gone), min(long, (2 * k + 1.15) * dash - gone)
                    if high > low:
                        yield between(start, end, low / long), between(start, end, high / long)
            gone += long


def contour(costs: Floats, step: float, level: float) -> BaseGeometry:
    """Where a lattice of costs is at most some level, with its edge found between the nodes."""
    over = np.pad(np.minimum(costs, level + 1.0) - level - 1e-9, 1, constant_values=1.0)
    inside = over < 0
    corners = inside[:-1, :-1].astype(int) + inside[1:, :-1] + inside[:-1, 1:] + inside[1:, 1:]
    lines = []
    for j, i in np.argwhere((corners > 0) & (corners < 4)).tolist():
        crossings = []
        for a, b in (
            ((i, j), (i + 1, j)),
            ((i + 1, j), (i + 1, j + 1)),
            ((i, j + 1), (i + 1, j + 1)),
            ((i, j), (i, j + 1)),
        ):
            here, there = over[a[1], a[0]], over[b[1], b[0]]
            if (here < 0) != (there < 0):
                x, y = between(a, b, min(0.999, max(0.001, here / (here - there))))
                crossings.append(((x - 1) * step, (y - 1) * step))
        lines += [crossings[k : k + 2] for k in range(0, len(crossings), 2)]
    if not lines:
        return shapely.Polygon()
    area: BaseGeometry = shapely.build_area(shapely.MultiLineString(lines))
    return area.simplify(0.02)
