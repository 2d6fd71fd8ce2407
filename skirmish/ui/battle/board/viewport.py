"""Zooming, panning and tilting."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from skirmish.draw.camera import OVERHEAD, TILTED, Camera
from skirmish.draw.terrain.relief import relief_of
from skirmish.table.layout import Layout, Point
from skirmish.table.paths import between

_STEP = 1.25
_MARGIN = 0.9  # inches of wood round the whole table
_STANDING = 2.2  # inches of height to allow for a figure
# These are the inches that the frame's height holds, on a line that is not foreshortened.
_NEAREST = 8.0
_NEAREST_FRAME = 19.0  # the same limit for automatic framing
_ELBOW_ROOM = 4.0  # inches
_GLIDE_RATE = 6.0


class Viewport:
    def __init__(self, layout: Layout, tilted: bool = False) -> None:
        self._tilted = tilted
        self.start_over(layout)

    def start_over(self, layout: Layout) -> None:
        self._layout, self.level = layout, 0.0
        self.moved_by_player = False  # the player has zoomed or panned
        self.camera = self._whole = self._fitting(Rect(0, 0, 100, 100))
        self._glide_to: tuple[Point, float] | None = None  # a centre and a level of zoom

    @property
    def gliding(self) -> bool:
        return self._glide_to is not None

    @property
    def whole(self) -> bool:
        return not self.level

    def fit(self, frame: Rect, tilted: bool = False) -> None:
        """Call before each frame. A change of tilt keeps the size of the figures."""
        if frame != self.camera.rect or tilted != self._tilted:
            before, turns, self._tilted = self.camera.scale, tilted != self._tilted, tilted
            self._whole = self._fitting(frame)
            if turns and self.level:
                self.level, self._glide_to = self._level_for(before), None
            self._set(replace(self._whole, centre=self.camera.centre, scale=self._scale(self.level)))

    def zoom(self, steps: float, pixel: Point | None = None) -> None:
        most = self.level_showing(_NEAREST)
        self.level, self._glide_to = max(0, min(most, self.level + steps)), None
        self.moved_by_player = True
        self._set(self.camera.zoomed(self._scale(self.level), pixel or self.camera.rect.center))

    def show_all(self) -> None:
        self.zoom(-self.level)

    def pan(self, dx: float, dy: float) -> None:
        self._glide_to, self.moved_by_player = None, True
        self._set(self.camera.panned(dx, dy))

    def shows(self, places: Sequence[Point]) -> bool:
        """Whether figures at all these places would be wholly in view."""
        camera = self.camera
        room = camera.rect.inflate(-camera.scale, -camera.scale * camera.tilt.depth)
        return all(room.collidepoint(camera.pixel(at, up)) for at in places for up in (0.0, _STANDING * 0.7))

    def framing(self, places: Sequence[Point], margin: float) -> tuple[Point, float]:
        """The centre and the level of zoom that show `places` largest, with `margin` inches round them."""
        xs, ys = zip(*places, strict=True)
        room = self.camera.rect
        layout = self._layout
        tilt = self.camera.tilt
        headroom = -tilt.slant[1] * (_STANDING + (self.camera.relief.highest if self.camera.relief else 0))
        west, east = max(-_MARGIN, min(xs) - margin), min(layout.width + _MARGIN, max(xs) + margin)
        south = max(-_MARGIN, min(ys) - margin)
        north = max(ys) + max(headroom, min(margin, layout.depth + _MARGIN - max(ys)))
        scale = min(
            room.width / (east - west),
            room.height / (north - south) / tilt.depth,
            room.height / _NEAREST_FRAME,
        )
        # In half steps, so that the cloth is not painted afresh for every small change.
        level = math.floor(2 * self._level_for(scale)) / 2
        across, down = self._halves(level)
        x = _covering((west + east) / 2, across, layout.width)
        return (x, _covering((south + north) / 2, down, max(layout.depth, north - _MARGIN))), level

    def level_showing(self, inches: float) -> float:
        """The level of zoom at which the frame's height holds so many inches."""
        return self._level_for(self.camera.rect.height / inches)

    def centre_near(self, centre: Point, level: float, places: Sequence[Point]) -> Point:
        """The centre nearest to a wanted one that shows `places` at a level of zoom, or else their middle."""

        def kept(at: float, values: Sequence[float], half: float) -> float:
            low, high = max(values) + _ELBOW_ROOM - half, min(values) - _ELBOW_ROOM + half
            return max(low, min(high, at)) if low <= high else (low + high) / 2

        (xs, ys), (across, down) = zip(*places, strict=True), self._halves(level)
        return kept(centre[0], xs, across), kept(centre[1], ys, down)

    def _halves(self, level: float) -> Point:
        """The inches from the frame's middle to its side, and to its top."""
        (width, height), scale = self.camera.rect.size, self._scale(level)
        return width / scale / 2, height / scale / self.camera.tilt.depth / 2

    def glide(self, centre: Point, level: float) -> None:
        self._glide_to = centre, level

    def bring_into_view(self, *places: Point) -> None:
        if not self.shows(places):
            level = self._glide_to[1] if self._glide_to else self.level
            xs, ys = zip(*places, strict=True)
            middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 + 1
            there = replace(self.camera, centre=middle)
            room = there.rect.inflate(-3 * there.scale, -4 * there.scale)
            self._glide_to = (middle if room.collidepoint(there.pixel(places[-1])) else places[-1]), level

    def update(self, seconds: float) -> None:
        if self._glide_to is None:
            return
        (centre, level), share = self._glide_to, min(1.0, seconds * _GLIDE_RATE)
        self.level = level if abs(level - self.level) < 0.04 else self.level + (level - self.level) * share
        camera = replace(self.camera, scale=self._scale(self.level))
        centre = self._kept_on_table(centre, camera)
        self._set(replace(camera, centre=between(camera.centre, centre, share)))
        if self.level == level and math.dist(self.camera.centre, centre) * camera.scale < 2:
            self._glide_to = None

    def _fitting(self, frame: Rect) -> Camera:
        camera = Camera.fitting(self._layout, frame, _MARGIN, TILTED if self._tilted else OVERHEAD)
        return replace(camera, relief=relief_of(self._layout)) if self._tilted else camera

    def _scale(self, level: float) -> float:
        return self._whole.scale * math.pow(_STEP, level)

    def _level_for(self, scale: float) -> float:
        return math.log(max(1.0, scale / self._whole.scale), _STEP)

    def _set(self, camera: Camera) -> None:
        self.camera = replace(camera, centre=self._kept_on_table(camera.centre, camera))

    def _kept_on_table(self, centre: Point, camera: Camera) -> Point:
        def kept(at: float, span: float, pixels: float) -> float:
            # The panning range grows smoothly from zero, so a zoom keeps its place under the pointer.
            overhang = span / 2 + _MARGIN - pixels / camera.scale / 2
            play = max(0.0, overhang, (span / 2) * (1 - self._whole.scale / camera.scale))
            return max(span / 2 - play, min(span / 2 + play, at))

        (x, y), frame, headroom = centre, camera.rect, -camera.tilt.slant[1] * _STANDING * 0.7
        y = kept(y, self._layout.depth + headroom, frame.height / camera.tilt.depth)
        return kept(x, self._layout.width, frame.width), y


def _covering(middle: float, half: float, span: float) -> float:
    """Clamps the view's centre so that only a rim of wood shows, enough for a click to leave the table."""
    half -= _MARGIN
    return span / 2 if 2 * half >= span else max(half, min(span - half, middle))
