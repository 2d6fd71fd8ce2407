"""Which part of the table is on the screen, how large, and from what angle."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from skirmish.draw.terrain.relief import Relief
from skirmish.table.layout import Layout, Point


class Tilt(NamedTuple):
    """The angle from which the table is seen. There is no perspective, so an inch is the same everywhere."""

    depth: float  # how far up the screen an inch northwards goes
    height: float  # and an inch upwards

    @classmethod
    def of(cls, degrees: float) -> "Tilt":
        """Looking down by some degrees from the level."""
        return cls(math.sin(math.radians(degrees)), math.cos(math.radians(degrees)))

    @property
    def slant(self) -> Point:
        """How far a line of sight leans for each inch of height."""
        return 0.0, -self.height / self.depth


OVERHEAD, TILTED = Tilt(1.0, 0.0), Tilt.of(42)


@dataclass(frozen=True)
class Camera:
    frame: tuple[int, int, int, int]  # left, top, width and height of the picture, in pixels
    centre: Point  # the place on level ground at the middle of the frame
    scale: float  # pixels to the inch
    tilt: Tilt = OVERHEAD
    relief: Relief | None = None  # the hills, if they show as height

    @classmethod
    def fitting(
        cls, layout: Layout, frame: pygame.Rect, margin: float = 0.0, tilt: Tilt = OVERHEAD
    ) -> "Camera":
        across, down = layout.width + 2 * margin, layout.depth * tilt.depth + 2 * margin * (1 + tilt.height)
        scale = min(frame.width / across, frame.height / down)
        return cls((frame.left, frame.top, frame.width, frame.height), layout.centre, scale, tilt)

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect(self.frame)

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The pixel of the table's south-west corner, rounded so that cached art never shimmers."""
        left, top, width, height = self.frame
        return (
            round(left + width / 2 - self.centre[0] * self.scale),
            round(top + height / 2 + self.centre[1] * self.scale * self.tilt.depth),
        )

    def pixel(self, place: Point, up: float = 0.0) -> Point:
        """Where a place shows, or the point `up` inches above it."""
        (x, y), (depth, height) = self.origin, self.tilt
        up += self.relief.height_at(place) if self.relief else 0.0
        return (x + place[0] * self.scale, y - (place[1] * depth + up * height) * self.scale)

    def pixels(self, places: ArrayLike) -> NDArray[np.float64]:
        xs, ys = np.asarray(places, np.float64).reshape(-1, 2).T
        rise = ys * self.tilt.depth + (
            self.relief.heights_at(xs, ys) * self.tilt.height if self.relief else 0
        )
        return np.column_stack([self.origin[0] + xs * self.scale, self.origin[1] - rise * self.scale])

    def place(self, pixel: Point) -> Point:
        """The ground that shows at a pixel."""
        x, y = self._on_the_level(pixel)
        return (x, float(self.relief.seen_at(x, y, -self.tilt.slant[1]))) if self.relief else (x, y)

    def _on_the_level(self, pixel: Point) -> Point:
        x, y = self.origin
        return ((pixel[0] - x) / self.scale, (y - pixel[1]) / self.scale / self.tilt.depth)

    def panned(self, dx: float, dy: float) -> "Camera":
        """With the table dragged by some pixels."""
        x, y = self.centre
        return replace(self, centre=(x - dx / self.scale, y + dy / self.scale / self.tilt.depth))

    def zoomed(self, scale: float, pixel: Point) -> "Camera":
        """At another scale, with the same place under `pixel`."""
        left, top, width, height = self.frame
        centred = replace(self, centre=self._on_the_level(pixel), scale=scale)
        return centred.panned(pixel[0] - left - width / 2, pixel[1] - top - height / 2)
