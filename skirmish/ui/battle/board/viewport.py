"""Zooming and panning."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from skirmish.draw.camera import Camera
from skirmish.table.layout import Layout, Point
from skirmish.table.paths import between

_STEP = 1.25
_MARGIN = 0.9  # inches of wood round the whole table
_NEAREST = 8.0  # inches across the window's height
_NEAREST_FRAME = 18.0  # the same limit for automatic framing


class Viewport:
    def __init__(self, layout: Layout) -> None:
        self.start_over(layout)

    def start_over(self, layout: Layout) -> None:
        self._layout, self._level = layout, 0.0
        self.moved_by_player = False  # the player has zoomed or panned
        self.camera = self._whole = Camera.fitting(layout, Rect(0, 0, 100, 100), _MARGIN)
        self._glide_to: Point | None = None

    @property
    def gliding(self) -> bool:
        return self._glide_to is not None

    @property
    def whole(self) -> bool:
        return not self._level

    def fit(self, frame: Rect) -> None:
        if frame != self.camera.rect:
            self._whole = Camera.fitting(self._layout, frame, _MARGIN)
            self._set(replace(self._whole, centre=self.camera.centre, scale=self._scale()))

    def zoom(self, steps: float, pixel: Point | None = None) -> None:
        most = math.log(max(1.0, self.camera.rect.height / _NEAREST / self._whole.scale), _STEP)
        self._level, self._glide_to = max(0, min(math.ceil(most), self._level + steps)), None
        self.moved_by_player = True
        self._set(self.camera.zoomed(self._scale(), pixel or self.camera.rect.center))

    def show_all(self) -> None:
        self.zoom(-self._level)

    def pan(self, dx: float, dy: float) -> None:
        self._glide_to, self.moved_by_player = None, True
        self._set(self.camera.panned(dx, dy))

    def frame(self, places: Sequence[Point], margin: float) -> None:
        """Zooms in as far as still shows all `places`, with `margin` inches around them."""
        (xs, ys), room, layout = zip(*places, strict=True), self.camera.rect, self._layout
        west, east = max(-_MARGIN, min(xs) - margin), min(layout.width + _MARGIN, max(xs) + margin)
        south, north = max(-_MARGIN, min(ys) - margin), min(layout.depth + _MARGIN, max(ys) + margin)
        scale = min(room.width / (east - west), room.height / (north - south), room.height / _NEAREST_FRAME)
        # In half steps, so that the cloth is not painted afresh for every small change.
        self._level = max(0, math.floor(2 * math.log(scale / self._whole.scale, _STEP)) / 2)
        camera = replace(self.camera, scale=self._scale())
        across, down = room.width / camera.scale / 2, room.height / camera.scale / 2
        x = _covering((west + east) / 2, across, layout.width)
        y = _covering((south + north) / 2, down, layout.depth)
        self._glide_to = None
        self._set(replace(camera, centre=(x, y)))

    def bring_into_view(self, *places: Point) -> None:
        frame = self.camera.rect
        inner = frame.inflate(-frame.width // 6, -frame.height // 6)
        if not all(inner.collidepoint(self.camera.pixel(place)) for place in places):
            middle = between(places[0], places[-1], 0.5)
            shows_both = frame.collidepoint(replace(self.camera, centre=middle).pixel(places[-1]))
            self._glide_to = self._kept_on_table(middle if shows_both else places[-1], self.camera)

    def update(self, seconds: float) -> None:
        if self._glide_to is None:
            return
        centre = between(self.camera.centre, self._glide_to, min(1.0, seconds * 7))
        self._set(replace(self.camera, centre=centre))
        inches_to_go = math.dist(self.camera.centre, self._kept_on_table(self._glide_to, self.camera))
        if inches_to_go * self.camera.scale < 2:
            self._glide_to = None

    def _scale(self) -> float:
        return self._whole.scale * math.pow(_STEP, self._level)

    def _set(self, camera: Camera) -> None:
        self.camera = replace(camera, centre=self._kept_on_table(camera.centre, camera))

    def _kept_on_table(self, centre: Point, camera: Camera) -> Point:
        def kept(at: float, span: float, pixels: int) -> float:
            # The panning range grows smoothly from zero, so a zoom keeps its place under the pointer.
            overhang = span / 2 + _MARGIN - pixels / camera.scale / 2
            play = max(0.0, overhang, (span / 2) * (1 - self._whole.scale / camera.scale))
            return max(span / 2 - play, min(span / 2 + play, at))

        (x, y), frame = centre, camera.rect
        return kept(x, self._layout.width, frame.width), kept(y, self._layout.depth, frame.height)


def _covering(middle: float, half: float, span: float) -> float:
    """Clamps the view's centre so that only a rim of wood shows, enough for a click to leave the table."""
    half -= _MARGIN
    return span / 2 if 2 * half >= span else max(half, min(span - half, middle))
