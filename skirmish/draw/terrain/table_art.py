"""The table as a picture, painted for each zoom a tile at a time, on a background thread."""

import math
from collections import OrderedDict
from collections.abc import Container
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property

import numpy as np
import pygame
import shapely

from skirmish.draw.camera import Camera
from skirmish.draw.colours import PALETTES
from skirmish.draw.pen import Pen, shadow_of
from skirmish.draw.terrain import buildings
from skirmish.draw.terrain.ground import Ground
from skirmish.draw.terrain.hills import Hills, draw_mark, draw_rims
from skirmish.draw.terrain.houses import houses_on
from skirmish.draw.terrain.planting import plant
from skirmish.draw.terrain.plants import SPAN, sprite
from skirmish.table.layout import Layout

_TILE = 256
_MOST_TILES = 260  # nearly twice what a 4K window shows
_SKETCH = 600  # pixels across the picture that stands in for tiles not yet painted
_Key = tuple[float, int, int]


class Painter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._hills, self._houses = layout, Hills(layout), houses_on(layout)
        self._ground = Ground(layout, (patch for house in self._houses for patch in house.worn_ground()))
        self._plants = plant(layout, self._hills.banks())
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
        self._hills.shade(picture, left, top, scale)
        self._build(picture, scale, (left, bottom, right, top))
        return picture

    def _build(
        self, picture: pygame.Surface, scale: float, bounds: tuple[float, float, float, float]
    ) -> None:
        left, bottom, right, top = bounds
        view = shapely.box(left - 2, bottom - 2, right + 2, top + 2)
        pieces = [
            piece for piece in self._built if view.intersects(shapely.MultiPoint(piece.outline).envelope)
        ]
        houses = [house for house in self._houses if view.intersects(house.floor)]
        marks = [mark for mark in self._hills.marks if shapely.contains_xy(view, *mark[0])]
        rims = self._hills.rims_in(*bounds)
        if not (pieces or houses or rims or marks):
            return
        pad = math.ceil(scale * 0.15) + 2  # so that a blur is the same on both sides of a tile's edge
        size = (picture.width + 2 * pad, picture.height + 2 * pad)
        origin = (pad - left * scale, pad + top * scale)
        pen = Pen(size, scale, origin, fine=2)
        draw_rims(pen, rims, scale)
        if pieces or houses:
            shade = Pen(size, scale, origin, fine=1)
            for piece in pieces:
                buildings.shadow(shade, piece)
                buildings.build(pen, piece, PALETTES[self._layout.region].stone)
            for house in houses:
                house.shadow(shade)
                house.build(pen)
            picture.blit(shadow_of(shade.surface, scale * 0.08, 255), (-pad, -pad))
        for at, level in marks:
            draw_mark(pen, at, level, scale)
        picture.blit(pen.finish(), (-pad, -pad))


class TableArt:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._tiles: OrderedDict[_Key, pygame.Surface] = OrderedDict()
        self._jobs: dict[_Key, Future[pygame.Surface]] = {}  # tiles that are queued or being painted
        self._worker = ThreadPoolExecutor(1)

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
        for key in [key for key, job in self._jobs.items() if job.done()]:
            self._tiles[key] = self._jobs.pop(key).result()
        while len(self._tiles) > _MOST_TILES:
            self._tiles.popitem(last=False)
        whole = self._whole(camera.scale)
        corner = (camera.origin[0], camera.origin[1] - whole.height)
        shown = camera.rect.move(-corner[0], -corner[1]).clip(whole)
        clip, missing = surface.get_clip(), {}
        surface.set_clip(shown.move(corner))
        for column in range(shown.left // _TILE, math.ceil(shown.right / _TILE)):
            for row in range(shown.top // _TILE, math.ceil(shown.bottom / _TILE)):
                key = (camera.scale, column, row)
                part = pygame.Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole)
                if tile := self._tiles.get(key):
                    self._tiles.move_to_end(key)
                else:
                    missing[key] = part
                surface.blit(tile or self._sketched(part, whole), part.move(corner))
        surface.set_clip(clip)
        self._cancel_jobs(keep=missing)
        new = missing.keys() - self._jobs
        for key in sorted(new, key=lambda key: math.dist(missing[key].center, shown.center)):
            self._jobs[key] = self._worker.submit(self._painter.paint, camera.scale, missing[key])
        return not missing

    def close(self) -> None:
        self._cancel_jobs()
        wait(self._jobs.values())

    def _cancel_jobs(self, keep: Container[_Key] = ()) -> None:
        """A job that has begun cannot be cancelled, and stays."""
        self._jobs = {key: job for key, job in self._jobs.items() if key in keep or not job.cancel()}

    def _whole(self, scale: float) -> pygame.Rect:
        return pygame.Rect(0, 0, round(self.layout.width * scale), round(self.layout.depth * scale))

    def _sketched(self, part: pygame.Rect, whole: pygame.Rect) -> pygame.Surface:
        shrink, bounds = self._sketch.width / whole.width, self._sketch.get_rect()
        size = math.ceil(part.w * shrink), math.ceil(part.h * shrink)
        area = pygame.Rect((part.x * shrink, part.y * shrink), size).clamp(bounds).clip(bounds)
        return pygame.transform.scale(self._sketch.subsurface(area), part.size)
