"""Paints any part of a table, at any zoom and tilt. Pixels are counted from its south-west corner."""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from skirmish.draw.camera import Tilt
from skirmish.draw.colours import PALETTES
from skirmish.draw.pen import Pen
from skirmish.draw.solids.parts import Sculpt
from skirmish.draw.solids.rendering import (
    SHADOW_COLOUR,
    SHADOW_OPACITY,
    Picture,
    bounds_of,
    render,
    surface_of,
)
from skirmish.draw.terrain import buildings
from skirmish.draw.terrain.ground import Ground
from skirmish.draw.terrain.hills import Hills, draw_mark, draw_rims
from skirmish.draw.terrain.houses import houses_on
from skirmish.draw.terrain.planting import plant
from skirmish.draw.terrain.plants import TALLEST, plant_picture
from skirmish.draw.terrain.relief import Floats, relief_of
from skirmish.table.layout import Layout, Point
from skirmish.table.outlines import corners_of

OVERHANG, HEADROOM = 1.5, 4.5  # inches that scenery may reach past the table's edge, and above the ground
HEIGHT_STEPS = 24  # to the inch
_THICKNESS = 0.7  # of the board
_EDGE = (40, 62, 92)  # blue, green and red
_LOW = 0.28  # the radius of a plant that is too small to hide anything
_SEAM = 8  # pixels rendered beyond a tile, so that its creases match its neighbour's


@dataclass(frozen=True)
class Tile:
    window: pygame.Rect
    whole: pygame.Surface
    # With these, scenery can be faded away from a figure. Both are None if nothing here is tall.
    floor: pygame.Surface | None = None  # the same picture without what is tall
    heights: NDArray[np.uint8] | None = None  # of what is tall, by column and row
    patches: dict[object, tuple[pygame.Surface, pygame.Rect] | None] = field(default_factory=dict)  # a cache


class _Model(NamedTuple):
    sculpt: Sculpt
    ground: float
    tall: bool


class _Stamp(NamedTuple):
    picture: Picture
    left: int
    top: int
    ground: float
    tall: bool


class Painter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._relief = layout, relief_of(layout)
        self._hills, self._houses = Hills(layout), houses_on(layout)
        self._ground = Ground(layout, (patch for house in self._houses for patch in house.worn_ground()))
        self._plants = plant(layout, self._hills.banks())
        xs, ys, radii = np.array([(p.x, p.y, p.radius) for p in self._plants]).reshape(-1, 3).T
        self._roots = np.array([xs, ys, self._heights_at(xs, ys), radii])
        built = [
            (buildings.sculpt_for(piece, PALETTES[layout.region]), piece.outline, piece.kind != "bridge")
            for piece in layout.pieces
            if piece.kind in buildings.BUILT
        ]
        built += [(house.sculpt, tuple(corners_of(house.floor.exterior)), True) for house in self._houses]
        self._models = [
            _Model(sculpt, self._site(outline), tall) for sculpt, outline, tall in built if len(sculpt)
        ]
        self._lock = threading.Lock()  # two threads cannot use one of shapely's shapes at once
        self._bounds: dict[tuple[float, Tilt], list[pygame.Rect]] = {}

    def _heights_at(self, xs: Floats, ys: Floats) -> Floats:
        return self._relief.heights_at(xs, ys) if self._relief else xs * ys * 0

    def _site(self, outline: tuple[Point, ...]) -> float:
        return float(np.median(self._heights_at(*np.array(outline).T)))

    def paint(self, scale: float, tilt: Tilt, window: pygame.Rect) -> Tile:
        from skirmish.draw.terrain.stamping import cast, stamp  # numba is slow to import

        pixels, heights, on_table = self._cloth(scale, tilt, window)
        stamps = [*self._built(scale, tilt, window), *self._grown(scale, tilt, window)]
        shade = np.zeros(heights.shape, np.uint8)
        for picture, left, top, _, tall in stamps:
            if tall or picture.shadow.size < scale * scale:  # a bridge would darken its own planks
                cast(shade, picture.shadow, left, top)
        for picture, left, top, ground, _ in (each for each in stamps if not each.tall):
            stamp(pixels, heights, picture.pixels, picture.heights, left, top, ground)
        dark = (shade * on_table * np.float32(SHADOW_OPACITY / 255))[..., None]
        pixels[..., :3] = pixels[..., :3] * (1 - dark) + dark * np.array(SHADOW_COLOUR[::-1], np.float32)
        floor, low = _surface(pixels), heights.copy()
        for picture, left, top, ground, _ in (each for each in stamps if each.tall):
            stamp(pixels, heights, picture.pixels, picture.heights, left, top, ground)
        standing = np.where(heights > low, heights * HEIGHT_STEPS, 0).clip(0, 255).astype(np.uint8)
        return Tile(window, _surface(pixels), floor, standing.T) if standing.any() else Tile(window, floor)

    def _cloth(
        self, scale: float, tilt: Tilt, window: pygame.Rect
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_]]:
        """The bare ground's pixels and heights, and where the window shows any ground."""
        from skirmish.draw.terrain.stamping import drape

        layout, lean = self._layout, -tilt.slant[1]
        xs = (np.arange(window.left, window.right) + 0.5) / scale
        level = -(np.arange(window.top, window.bottom) + 0.5) / scale / tilt.depth
        ys = np.repeat(level[:, None], len(xs), axis=1)
        if self._relief and lean:
            ys = np.column_stack([self._relief.seen_at(x, level, lean) for x in xs.tolist()])
        across = (xs > 0) & (xs < layout.width)
        on_table, pixels = across & (ys > 0) & (ys < layout.depth), np.zeros((*ys.shape, 4), np.uint8)
        if on_table.any():
            north = math.ceil(ys[on_table].max() * scale) + 1
            south = math.floor(ys[on_table].min() * scale) - 1
            flat = self._plan(scale, pygame.Rect(window.left, -north, window.width, north - south))
            drape(
                np.frombuffer(pygame.image.tobytes(flat, "BGRA"), np.uint8).reshape(flat.height, -1, 4),
                north - ys * scale - 0.5,
                pixels,
            )
        edge = across & (ys <= 0) & (level[:, None] > -_THICKNESS * lean)
        pixels[edge, :3], pixels[..., 3] = _EDGE, 255 * (on_table | edge)
        return pixels, self._heights_at(xs, ys).astype(np.float32), on_table

    def _plan(self, scale: float, window: pygame.Rect) -> pygame.Surface:
        """All that lies flat, seen from above."""
        left = window.left / scale
        top = -window.top / scale
        right = window.right / scale
        bottom = -window.bottom / scale
        picture = self._ground.paint(left, top, scale, window.size)
        self._hills.shade(picture, left, top, scale)
        with self._lock:
            self._draw_lines(picture, scale, window, (left, bottom, right, top))
        return picture

    def _draw_lines(
        self, picture: pygame.Surface, scale: float, window: pygame.Rect, bounds: tuple[float, ...]
    ) -> None:
        """The contours, the marks of height, and the floors of buildings."""
        left, bottom, right, top = bounds
        view = shapely.box(left - 2, bottom - 2, right + 2, top + 2)
        houses = [house for house in self._houses if view.intersects(house.floor)]
        marks = [mark for mark in self._hills.marks if shapely.contains_xy(view, *mark[0])]
        if (rims := self._hills.rims_in(left, bottom, right, top)) or houses or marks:
            pen = Pen(window.size, scale, (-window.left, -window.top), fine=2)
            draw_rims(pen, rims, scale)
            for house in houses:
                house.paint_floor(pen)
            for at, level in marks:
                draw_mark(pen, at, level, scale)
            picture.blit(pen.finish())

    def _built(self, scale: float, tilt: Tilt, window: pygame.Rect) -> Iterator[_Stamp]:
        if (bounds := self._bounds.get((scale, tilt))) is None:
            bounds = [bounds_of(model.sculpt, scale, tilt) for model in self._models]
            self._bounds = {(scale, tilt): bounds}
        for (sculpt, ground, tall), box in zip(self._models, bounds, strict=True):
            raised = window.move(0, round(ground * tilt.height * scale))
            if part := raised.inflate(2 * _SEAM, 2 * _SEAM).clip(box):
                picture = render(sculpt, scale, tilt, part, crease=0.1)
                yield _Stamp(picture, part.left - raised.left, part.top - raised.top, ground, tall)

    def _grown(self, scale: float, tilt: Tilt, window: pygame.Rect) -> Iterator[_Stamp]:
        xs, ys, grounds, radii = self._roots
        columns, rows = np.floor(xs * scale), np.floor(-(ys * tilt.depth + grounds * tilt.height) * scale)
        spread, reach = 1.5 * radii * scale + 4, (TALLEST + 0.4) * radii * scale + 4
        near = (columns + reach > window.left) & (columns - spread < window.right) & (radii * scale >= 1.2)
        for k in np.flatnonzero(
            near & (rows + spread > window.top) & (rows - reach < window.bottom)
        ).tolist():
            name, variant, radius, *_ = self._plants[k]
            picture = plant_picture(name, self._layout.region, variant, radius, scale, tilt)
            left, top = int(columns[k]) + picture.left - window.left, int(rows[k]) + picture.top - window.top
            yield _Stamp(picture, left, top, float(grounds[k]), radius > _LOW or name == "maize")


def extent_of(layout: Layout, scale: float, tilt: Tilt) -> pygame.Rect:
    """The pixels that hold the table and all that stands on it."""
    relief, rim = relief_of(layout), OVERHANG * scale
    top = (layout.depth * tilt.depth + (HEADROOM + (relief.highest if relief else 0)) * tilt.height) * scale
    return pygame.Rect(-rim, -top - rim, layout.width * scale + 2 * rim, top + 2 * rim)


def _surface(pixels: NDArray[np.uint8]) -> pygame.Surface:
    """With no alpha if it needs none, since it is then quicker to draw."""
    if pixels[..., 3].min() < 255:
        return surface_of(pixels)
    opaque = pygame.Surface(pixels.shape[1::-1], depth=32)
    opaque.blit(surface_of(pixels))
    return opaque
