"""The table as a picture, painted for each zoom and tilt a tile at a time, on background threads."""

import math
import os
from collections import OrderedDict
from collections.abc import Container, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from itertools import product

import pygame
from pygame import Rect

from skirmish.draw.camera import OVERHEAD, TILTED, Camera, Tilt
from skirmish.draw.figures.miniatures import Blit
from skirmish.draw.terrain.clearings import Clearing, Patch, floor_patch, veil
from skirmish.draw.terrain.painter import Painter, Tile, extent_of
from skirmish.table.layout import Layout

_TILE = 256
_SPARE_TILES = 14  # kept besides twice those on show
_SKETCH = 560  # pixels across the picture that stands in for tiles not yet painted
_WORKERS = max(1, min(3, (os.cpu_count() or 1) - 1))
_Key = tuple[float, Tilt, int, int]


class TableArt:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._tiles: OrderedDict[_Key, Tile] = OrderedDict()
        self._jobs: dict[_Key, Future[Tile]] = {}  # tiles that are queued or being painted
        self._sketches: dict[Tilt, Future[Tile]] = {}
        self.tiles_painted = 0
        self._worker = ThreadPoolExecutor(_WORKERS)
        self._last_scale = self._sharp_scale = 0.0

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.layout)

    def prepare(self, tilt: Tilt = TILTED) -> "TableArt":
        """Does the slow first work, which a caller may want off the window's thread."""
        self._sketch(tilt).result()
        return self

    def picture(self, scale: float) -> pygame.Surface:
        """The whole table from above, cut off at its edges."""
        width, depth = round(self.layout.width * scale), round(self.layout.depth * scale)
        picture = pygame.Surface((width, depth), depth=32)
        picture.blit(self._painter.paint(scale, OVERHEAD, Rect(0, -depth, width, depth)).whole)
        return picture

    def paint_view(self, surface: pygame.Surface, camera: Camera, clearings: Sequence[Clearing] = ()) -> None:
        """As `draw`, but it paints everything at once."""
        window = camera.rect.move(-camera.origin[0], -camera.origin[1])
        tile = self._painter.paint(camera.scale, camera.tilt, window)
        surface.blit(tile.whole, camera.rect)
        surface.fblits(_placed(camera, (floor_patch(tile, clearing) for clearing in clearings)))

    def draw(self, surface: pygame.Surface, camera: Camera) -> bool:
        """Draws what is ready and a stand-in for the rest. Says whether all was ready."""
        for key in [key for key, job in self._jobs.items() if job.done()]:
            self._tiles[key], self.tiles_painted = self._jobs.pop(key).result(), self.tiles_painted + 1
        shown = dict(self._shown(camera))
        missing = {key: part for key, part in shown.items() if key not in self._tiles}
        if missing:  # before the tiles, which cover any overlap
            self._draw_stand_ins(surface, camera, missing.values())
        for key in shown.keys() - missing:
            self._tiles.move_to_end(key)
            surface.blit(self._tiles[key].whole, shown[key].move(camera.origin))
        while len(self._tiles) > 2 * len(shown) + _SPARE_TILES:
            self._tiles.popitem(last=False)
        self._ask_for(camera)
        self._sharp_scale = self._sharp_scale if missing else camera.scale
        return not missing

    def floors(self, camera: Camera, clearings: Sequence[Clearing]) -> list[Blit]:
        """The floor that shows through the scenery in front of figures, to be drawn over the table."""
        patches = (floor_patch(tile, each) for each in clearings for tile in self._tall(camera, each.box))
        return _placed(camera, patches)

    def veils(self, camera: Camera, clearing: Clearing, blit: Blit, opacity: float) -> list[Blit]:
        """The scenery that stands in front of a picture of a figure, to be drawn faintly over it."""
        (picture, (x, y)), (left, bottom) = blit, camera.origin
        box = picture.get_rect(topleft=(x - left, y - bottom))
        return _placed(
            camera, (veil(tile, clearing, picture, box, opacity) for tile in self._tall(camera, box))
        )

    def _tall(self, camera: Camera, box: Rect) -> list[Tile]:
        """The painted tiles that a box touches, and that hold anything tall."""
        tiles = (self._tiles.get((camera.scale, camera.tilt, *cell)) for cell in _cells(box))
        return [tile for tile in tiles if tile and tile.floor]

    def close(self) -> None:
        self._cancel_jobs()
        wait([*self._jobs.values(), *self._sketches.values()])

    def _ask_for(self, camera: Camera) -> None:
        """Once the zoom has stopped changing, paints from the middle to a little beyond the frame."""
        missing = {key: part for key, part in self._shown(camera, _TILE) if key not in self._tiles}
        self._cancel_jobs(keep=missing)
        middle = camera.rect.move(-camera.origin[0], -camera.origin[1]).center
        new = missing.keys() - self._jobs if camera.scale == self._last_scale else set()
        for key in sorted(new, key=lambda key: math.dist(missing[key].center, middle)):
            self._jobs[key] = self._worker.submit(
                self._painter.paint, camera.scale, camera.tilt, missing[key]
            )
        self._last_scale = camera.scale

    def _shown(self, camera: Camera, margin: int = 0) -> Iterator[tuple[_Key, Rect]]:
        whole = extent_of(self.layout, camera.scale, camera.tilt)
        shown = (
            camera.rect.move(-camera.origin[0], -camera.origin[1]).inflate(2 * margin, 2 * margin).clip(whole)
        )
        for column, row in _cells(shown):
            if part := Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole):
                yield (camera.scale, camera.tilt, column, row), part

    def _cancel_jobs(self, keep: Container[_Key] = ()) -> None:
        """A job that has begun cannot be cancelled, and stays."""
        self._jobs = {key: job for key, job in self._jobs.items() if key in keep or not job.cancel()}

    @property
    def _sketch_scale(self) -> float:
        return _SKETCH / max(self.layout.width, self.layout.depth)

    def _sketch(self, tilt: Tilt) -> Future[Tile]:
        if tilt not in self._sketches:
            scale = self._sketch_scale
            self._sketches[tilt] = self._worker.submit(
                lambda: self._painter.paint(scale, tilt, extent_of(self.layout, scale, tilt))
            )
        return self._sketches[tilt]

    def _draw_stand_ins(self, surface: pygame.Surface, camera: Camera, missing: Iterable[Rect]) -> None:
        """Stretches the sketch, and over it the tiles of the last zoom that was wholly painted."""
        sketch, scale = self._sketch(camera.tilt), self._sharp_scale
        older = [(sketch.result(), self._sketch_scale)] if sketch.done() else []
        if self._sketch_scale < scale < 2 * camera.scale and scale != camera.scale:
            older += [(tile, scale) for key, tile in self._tiles.items() if key[:2] == (scale, camera.tilt)]
        frame = camera.rect.move(-camera.origin[0], -camera.origin[1])
        for needed in (box.clip(frame) for box in missing):
            for tile, scale in older:
                if part := _scaled(needed, scale / camera.scale).clip(tile.window):
                    target = _scaled(part, camera.scale / scale)
                    source = tile.whole.subsurface(part.move(-tile.window.left, -tile.window.top))
                    surface.blit(pygame.transform.scale(source, target.size), target.move(camera.origin))


def _cells(box: Rect) -> Iterable[tuple[int, int]]:
    """The column and row of each tile that a box touches."""
    columns = range(box.left // _TILE, math.ceil(box.right / _TILE))
    return product(columns, range(box.top // _TILE, math.ceil(box.bottom / _TILE)))


def _placed(camera: Camera, patches: Iterable[Patch | None]) -> list[Blit]:
    return [(picture, box.move(camera.origin).topleft) for picture, box in filter(None, patches)]


def _scaled(box: Rect, by: float) -> Rect:
    left, top = math.floor(box.left * by), math.floor(box.top * by)
    return Rect(left, top, math.ceil(box.right * by) - left, math.ceil(box.bottom * by) - top)
