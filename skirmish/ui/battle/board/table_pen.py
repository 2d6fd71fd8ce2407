"""Lines and areas in inches, drawn over the table."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.camera import Camera
from skirmish.draw.colours import Colour
from skirmish.table.layout import Point
from skirmish.table.outlines import rings_of
from skirmish.table.paths import between

DARK: Colour = (26, 20, 14)


class TablePen:
    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self._scale = surface, camera, scale

    def pixels(self, places: Iterable[Point]) -> list[Point]:
        (left, bottom), scale = self.camera.origin, self.camera.scale
        return [(left + x * scale, bottom - y * scale) for x, y in places]

    def box_of(self, shape: BaseGeometry, spare: int = 0) -> pygame.Rect:
        """A shape's bounds in pixels, with `spare` more to the right and below."""
        (x0, y0, x1, y1), scale = shape.bounds, self.camera.scale
        return pygame.Rect(
            self.camera.pixel((x0, y1)), ((x1 - x0) * scale + spare, (y1 - y0) * scale + spare)
        )

    def line(
        self,
        colour: Colour,
        places: Sequence[Point],
        width: float = 1.5,
        edged: bool = False,
        dash: float = 0,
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
        thick, centre = max(1, round(width * self._scale)), self.camera.pixel(place)
        pygame.draw.aacircle(self.surface, colour, centre, inches * self.camera.scale + thick, thick)

    def wash(self, colour: Colour, opacity: int, shape: BaseGeometry) -> None:
        if shape.is_empty:
            return
        box = self.box_of(shape, 2).clip(self.camera.rect)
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
