"""Which part of the table is on the screen, and how large."""

from dataclasses import dataclass, replace
from functools import cached_property

import pygame

from skirmish.table.layout import Layout, Point


@dataclass(frozen=True)
class Camera:
    frame: tuple[int, int, int, int]  # left, top, width and height of the picture, in pixels
    centre: Point  # the place on the table at the middle of the frame
    scale: float  # pixels to the inch

    @classmethod
    def fitting(cls, layout: Layout, frame: pygame.Rect, margin: float = 0.0) -> "Camera":
        scale = min(frame.width / (layout.width + 2 * margin), frame.height / (layout.depth + 2 * margin))
        return cls((frame.left, frame.top, frame.width, frame.height), layout.centre, scale)

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect(self.frame)

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The pixel of the table's south-west corner, rounded so that cached art never shimmers."""
        left, top, width, height = self.frame
        return (
            round(left + width / 2 - self.centre[0] * self.scale),
            round(top + height / 2 + self.centre[1] * self.scale),
        )

    def pixel(self, place: Point) -> Point:
        x, y = self.origin
        return (x + place[0] * self.scale, y - place[1] * self.scale)

    def place(self, pixel: Point) -> Point:
        x, y = self.origin
        return ((pixel[0] - x) / self.scale, (y - pixel[1]) / self.scale)

    def panned(self, dx: float, dy: float) -> "Camera":
        """With the table dragged by some pixels."""
        return replace(self, centre=(self.centre[0] - dx / self.scale, self.centre[1] + dy / self.scale))

    def zoomed(self, scale: float, pixel: Point) -> "Camera":
        """At another scale, with the same place under `pixel`."""
        x, y = self.place(pixel)
        left, top, width, height = self.frame
        centre = (x - (pixel[0] - left - width / 2) / scale, y + (pixel[1] - top - height / 2) / scale)
        return replace(self, centre=centre, scale=scale)
