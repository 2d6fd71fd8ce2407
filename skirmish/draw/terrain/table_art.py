"""The table as a picture, painted for each zoom a tile at a time, on a background thread."""

import math
import threading
from collections import OrderedDict
from functools import cached_property

import numpy as np
import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.colours import PALETTES
from skirmish.draw.pen import Pen, shadow_of
from skirmish.draw.terrain import buildings
from skirmish.draw.terrain.ground import Ground
from skirmish.draw.terrain.planting import plant
from skirmish.draw.terrain.plants import SPAN, sprite
from skirmish.table.layout import Layout

_TILE = 256
_MOST_TILES = 260  # nearly twice what a 4K window shows
_SKETCH = 600  # pixels across the picture that stands in for tiles not yet painted
_Key = tuple[float, int, int]


class Painter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._ground, self._plants = layout, Ground(layout), plant(layout)
        self._reach = np.array([(p.x, p.y, p.radius * SPAN + p.height) for p in self._plants]).reshape(-1, 3)
        self._built = [piece for piece in layout.pieces if piece.kind in buildings.BUILT]

    def paint(self, scale: float, pixels: pygame.Rect) -> pygame.Surface:
        """Part of the whole table's picture, whose top left pixel is the north-west corner."""
        left, top = pixels.left / scale, self._layout.depth - pixels.top / scale
        right, bottom = left + pixels.width / scale, top - pixels.height / scale
        picture = self._ground.paint(left, top, scale, pixels.size)
        xs, ys, reach = self._reach.T
        near = (xs + reach > left) & (xs - reach < right) & (ys + reach > bottom) & (ys - reach < top)
        plants = [self._plants[index] for index in np.flatnonzero(near)]
        for low, high in ((0.0, 0.1), (0.1, 0.2), (0.2, 9.0)):  # tall plants shade short ones
            shadows, bodies = [], []
            for p in (p for p in plants if low <= p.height < high and p.radius * scale >= 1.2):
                body, shade = sprite(p.name, self._layout.region, p.variant, max(2, round(p.radius * scale)))
                x = math.floor(p.x * scale - body.width / 2) - pixels.left
                y = math.floor((self._layout.depth - p.y) * scale - body.height / 2) - pixels.top
                shadows.append((shade, (x + round(p.height * scale * 0.8), y + round(p.height * scale))))
                bodies.append((body, (x, y)))
            picture.fblits(shadows + bodies)
        self._build(picture, scale, (left, bottom, right, top))
        return picture

    def _build(
        self, picture: pygame.Surface, scale: float, bounds: tuple[float, float, float, float]
    ) -> None:
        left, bottom, right, top = bounds
        pieces = []
        for piece in self._built:
            xs, ys = zip(*piece.outline, strict=True)
            if max(xs) + 1 > left and min(xs) - 1 < right and max(ys) + 1 > bottom and min(ys) - 1 < top:
                pieces.append(piece)
        if not pieces:
            return
        pad = math.ceil(scale * 0.15) + 2  # so that a blur is the same on both sides of a tile's edge
        size, origin = (
            (picture.width + 2 * pad, picture.height + 2 * pad),
            (pad - left * scale, pad + top * scale),
        )
        shade, pen = Pen(size, scale, origin, fine=1), Pen(size, scale, origin, fine=2)
        for piece in pieces:
            buildings.shadow(shade, piece)
            buildings.build(pen, piece, PALETTES[self._layout.region].stone)
        picture.blit(shadow_of(shade.surface, scale * 0.08, 255), (-pad, -pad))
        picture.blit(pen.finish(), (-pad, -pad))


class TableArt:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._tiles: OrderedDict[_Key, pygame.Surface] = OrderedDict()
        self._wanted: list[_Key] = []
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None
        self._failure: Exception | None = None  # the worker's error, re-raised in `draw`

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.layout)

    @cached_property
    def _sketch(self) -> pygame.Surface:
        return self.picture(_SKETCH / max(self.layout.width, self.layout.depth))

    def prepare(self) -> "TableArt":
        """Does the slow first work, which a caller may want off the window's thread."""
        _ = self._sketch
        return self

    def picture(self, scale: float) -> pygame.Surface:
        return self._painter.paint(scale, self._whole(scale))

    def paint_view(self, camera: Camera) -> pygame.Surface:
        """Paints a camera's view synchronously. The view must lie wholly over the table."""
        left, top = camera.origin[0], camera.origin[1] - self._whole(camera.scale).height
        return self._painter.paint(camera.scale, camera.rect.move(-left, -top))

    def draw(self, surface: pygame.Surface, camera: Camera) -> bool:
        """Draws what is ready and a sketch of the rest. Says whether all was ready."""
        if self._failure:
            raise self._failure
        whole = self._whole(camera.scale)
        corner = (camera.origin[0], camera.origin[1] - whole.height)
        shown = camera.rect.move(-corner[0], -corner[1]).clip(whole)
        clip, missing = surface.get_clip(), []
        surface.set_clip(shown.move(corner))
        for column in range(shown.left // _TILE, math.ceil(shown.right / _TILE)):
            for row in range(shown.top // _TILE, math.ceil(shown.bottom / _TILE)):
                key, part = (camera.scale, column, row), _part(column, row, whole)
                with self._lock:
                    tile = self._tiles.get(key)
                    if tile:
                        self._tiles.move_to_end(key)
                if tile is None:
                    missing.append((math.dist(part.center, shown.center), key))
                surface.blit(tile or self._sketched(part, whole), part.move(corner))
        surface.set_clip(clip)
        self._ask_for([key for _, key in sorted(missing, reverse=True)])
        return not missing

    def close(self) -> None:
        self._ask_for([])
        if worker := self._worker:
            worker.join()

    def _whole(self, scale: float) -> pygame.Rect:
        return pygame.Rect(0, 0, round(self.layout.width * scale), round(self.layout.depth * scale))

    def _sketched(self, part: pygame.Rect, whole: pygame.Rect) -> pygame.Surface:
        shrink = self._sketch.width / whole.width
        area = pygame.Rect(
            part.x * shrink, part.y * shrink, math.ceil(part.w * shrink), math.ceil(part.h * shrink)
        )
        return pygame.transform.scale(
            self._sketch.subsurface(area.clamp(self._sketch.get_rect()).clip(self._sketch.get_rect())),
            part.size,
        )

    def _ask_for(self, keys: list[_Key]) -> None:
        with self._lock:
            self._wanted = keys
            if keys and self._worker is None:
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def _work(self) -> None:
        while True:
            with self._lock:
                self._wanted = [key for key in self._wanted if key not in self._tiles]
                if not self._wanted:
                    self._worker = None
                    return
                scale, column, row = key = self._wanted.pop()
            try:
                tile = self._painter.paint(scale, _part(column, row, self._whole(scale)))
            except Exception as error:
                self._failure = error
                return
            with self._lock:
                self._tiles[key] = tile
                if len(self._tiles) > _MOST_TILES:
                    self._tiles.popitem(last=False)


def _part(column: int, row: int, whole: pygame.Rect) -> pygame.Rect:
    return pygame.Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole)
