"""The table as a picture, painted for each zoom and tilt a tile at a time, on a background thread."""

import math
from collections import OrderedDict
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property

import pygame
from pygame import Rect

from skirmish.draw.camera import OVERHEAD, TILTED, Camera, Tilt
from skirmish.draw.terrain.clearings import Clearing, Patch, patch_for
from skirmish.draw.terrain.painter import Painter, Tile, extent_of
from skirmish.table.layout import Layout

_TILE = 256
_SPARE_TILES = 70  # kept besides those on show
_SKETCH = 560  # pixels across the picture that stands in for tiles not yet painted
_Key = tuple[float, Tilt, int, int]


class TableArt:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._tiles: OrderedDict[_Key, Tile] = OrderedDict()
        self._jobs: dict[_Key, Future[Tile]] = {}  # tiles that are queued or being painted
        self._sketches: dict[Tilt, Future[Tile]] = {}
        self._patches: dict[tuple[_Key, Clearing], Patch | None] = {}
        self._worker = ThreadPoolExecutor(1)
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
        patches = filter(None, (patch_for(tile, window, clearing) for clearing in clearings))
        surface.fblits([(picture, box.move(camera.origin)) for picture, box in patches])

    def draw(self, surface: pygame.Surface, camera: Camera, clearings: Sequence[Clearing] = ()) -> bool:
        """Draws what is ready and a stand-in for the rest. Says whether all was ready."""
        for key in [key for key, job in self._jobs.items() if job.done()]:
            self._tiles[key] = self._jobs.pop(key).result()
        shown = dict(self._shown(camera))
        missing = {key: part for key, part in shown.items() if key not in self._tiles}
        if missing:
            self._draw_stand_in(
                surface, camera, Rect.unionall(next(iter(missing.values())), [*missing.values()])
            )
        ready = {key: part for key, part in shown.items() if key not in missing}
        for key, part in ready.items():
            self._tiles.move_to_end(key)
            surface.blit(self._tiles[key].whole, part.move(camera.origin))
        self._clear(surface, camera, ready, clearings)
        while len(self._tiles) > len(shown) + _SPARE_TILES:
            self._tiles.popitem(last=False)
        self._cancel_jobs(keep=missing)
        zooming, self._last_scale = camera.scale != self._last_scale, camera.scale
        middle = camera.rect.move(-camera.origin[0], -camera.origin[1]).center
        for key in (
            ()
            if zooming
            else sorted(missing.keys() - self._jobs, key=lambda key: math.dist(missing[key].center, middle))
        ):
            self._jobs[key] = self._worker.submit(
                self._painter.paint, camera.scale, camera.tilt, missing[key]
            )
        self._sharp_scale = self._sharp_scale if missing else camera.scale
        return not missing

    def close(self) -> None:
        self._cancel_jobs()
        wait([*self._jobs.values(), *self._sketches.values()])

    def _shown(self, camera: Camera) -> Iterator[tuple[_Key, Rect]]:
        whole = extent_of(self.layout, camera.scale, camera.tilt)
        shown = camera.rect.move(-camera.origin[0], -camera.origin[1]).clip(whole)
        for column in range(shown.left // _TILE, math.ceil(shown.right / _TILE)):
            for row in range(shown.top // _TILE, math.ceil(shown.bottom / _TILE)):
                if part := Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole):
                    yield (camera.scale, camera.tilt, column, row), part

    def _clear(
        self, surface: pygame.Surface, camera: Camera, tiles: dict[_Key, Rect], clearings: Sequence[Clearing]
    ) -> None:
        known, self._patches, boxes = self._patches, {}, [clearing.box for clearing in clearings]
        for key, part in tiles.items():
            for number in part.collidelistall(boxes) if self._tiles[key].floor else ():
                wanted = key, clearings[number]
                self._patches[wanted] = (
                    known[wanted] if wanted in known else patch_for(self._tiles[key], part, wanted[1])
                )
        surface.fblits(
            [(picture, box.move(camera.origin)) for picture, box in filter(None, self._patches.values())]
        )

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

    def _draw_stand_in(self, surface: pygame.Surface, camera: Camera, needed: Rect) -> None:
        """Stretches the sketch, and over it the tiles of the last zoom that was wholly painted."""
        sketch, older = self._sketch(camera.tilt), []
        if sketch.done():
            older.append(
                (
                    sketch.result().whole,
                    extent_of(self.layout, self._sketch_scale, camera.tilt),
                    self._sketch_scale,
                )
            )
        if 0.5 < (scale := self._sharp_scale) / camera.scale < 2 and scale != camera.scale:
            whole = extent_of(self.layout, scale, camera.tilt)
            older += [
                (tile.whole, Rect(key[2] * _TILE, key[3] * _TILE, _TILE, _TILE).clip(whole), scale)
                for key, tile in self._tiles.items()
                if key[:2] == (scale, camera.tilt)
            ]
        needed = needed.clip(camera.rect.move(-camera.origin[0], -camera.origin[1]))
        for picture, box, scale in older:
            if part := _scaled(needed, scale / camera.scale).clip(box):
                target = _scaled(part, camera.scale / scale)
                stretched = pygame.transform.scale(picture.subsurface(part.move(-box.x, -box.y)), target.size)
                surface.blit(stretched, target.move(camera.origin))


def _scaled(box: Rect, by: float) -> Rect:
    left, top = math.floor(box.left * by), math.floor(box.top * by)
    return Rect(left, top, math.ceil(box.right * by) - left, math.ceil(box.bottom * by) - top)
