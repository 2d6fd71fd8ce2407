"""Lines and areas in inches, drawn over the table."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.camera import Camera
from skirmish.draw.colours import Colour
from skirmish.draw.pen import Pen
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of, rings_of
from skirmish.table.paths import between

DARK: Colour = (26, 20, 14)
_DRAPING = 0.25  # inches between the corners of a line that follows the hills


class TablePen:
    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self._scale = surface, camera, scale

    def pixels(self, places: Iterable[Point]) -> list[Point]:
        return [self.camera.pixel((x, y)) for x, y in places]

    def _draped(self, places: Sequence[Point]) -> list[Point]:
        """A line's pixels, with enough corners for it to follow the hills."""
        if not self.camera.relief or len(set(map(tuple, places))) < 2:
            return self.pixels(places)
        line = shapely.segmentize(shapely.LineString(places), _DRAPING)
        pixels = shapely.LineString(self.camera.pixels(shapely.get_coordinates(line)))
        return corners_of(shapely.simplify(pixels, 0.3, preserve_topology=False))

    def line(
        self,
        colour: Colour,
        places: Sequence[Point],
        width: float = 1.5,
        edged: bool = False,
        dash: float = 0,
    ) -> None:
        legs = list(pairwise(self._draped(places)))
        legs = list(self._dashes(legs, dash * self._scale)) if dash else legs
        thick, near = max(1, round(width * self._scale)), pygame.FRect(self.camera.rect.inflate(16, 16))
        legs = [leg for ends in legs if (leg := near.clipline(*ends))]
        for ink, pixels in ((DARK, thick + 2), (colour, thick))[not edged :]:
            for start, end in legs:
                pygame.draw.aaline(self.surface, ink, start, end, pixels)

    def outline(
        self, colour: Colour, shape: BaseGeometry, width: float = 1.5, edged: bool = False, dash: float = 0.0
    ) -> None:
        for ring in rings_of(shape):
            self.line(colour, ring, width, edged, dash)

    def ring(self, colour: Colour, place: Point, inches: float, width: float = 2.0) -> None:
        thick, radius = max(1, round(width * self._scale)), inches * self.camera.scale
        ring = _ring(colour, round(radius), round(radius * self.camera.tilt.depth), thick)
        self.surface.blit(ring, ring.get_rect(center=self.camera.pixel(place)))

    def wash(self, colour: Colour, opacity: int, shape: BaseGeometry) -> None:
        rings = [(self._draped(ring), shapely.LinearRing(ring).is_ccw) for ring in rings_of(shape)]
        if not any(pixels for pixels, _ in rings):
            return
        xs, ys = zip(*(pixel for pixels, _ in rings for pixel in pixels), strict=True)
        box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(
            self.camera.rect
        )
        layer = pygame.Surface(box.size, pygame.SRCALPHA)
        for pixels, filled in (ring for ring in rings if len(ring[0]) > 2):
            pygame.draw.polygon(
                layer, (*colour, opacity * filled), [(x - box.left, y - box.top) for x, y in pixels]
            )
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


@lru_cache(maxsize=64)
def _ring(colour: Colour, across: int, down: int, width: int) -> pygame.Surface:
    pen = Pen((2 * (across + width + 1), 2 * (down + width + 1)), 1, blend=colour, fine=2)
    pen.oval(colour, (0, 0), across + width, down + width)
    pen.oval((*colour, 0), (0, 0), across, down)
    return pen.finish()
