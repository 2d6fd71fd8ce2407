"""Hills as a wargamer stacks them: flat tops, each with a crisp rim and a bank that falls away from it."""

import math
from collections.abc import Iterator

import numpy as np
import pygame
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.draw.colours import INK, IVORY, PALETTES, mix
from skirmish.draw.pen import Pen
from skirmish.draw.solids.rendering import SUN
from skirmish.draw.terrain.noise import Field, noise, sample, step
from skirmish.draw.terrain.relief import LEVEL, Relief, blurred, relief_of
from skirmish.table.hills import high_ground
from skirmish.table.layout import Layout, Point
from skirmish.table.outlines import clipped, corners_of, in_order, rings_of
from skirmish.table.paths import between, polar

_BANK = 1.0  # inches of slope outside a contour
_MARKS_APART = 26.0
_EARTH, _SUNLIT, _SHADED = (160, 112, 66), (255, 246, 208), (24, 18, 16)
# Drawn as strokes, since fonts cannot be used on the thread that paints.
_NUMERALS = (
    ((-0.35, 0.6), (0.1, 1), (0.1, -1)),
    ((-0.55, 0.6), (-0.3, 0.95), (0.2, 1), (0.55, 0.65), (0.45, 0.15), (-0.55, -1), (0.6, -1)),
    ((-0.5, 1), (0.5, 1), (-0.1, 0.2), (0.4, 0.05), (0.6, -0.45), (0.3, -0.93), (-0.2, -1), (-0.6, -0.7)),
)


class Hills:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._relief = layout, relief_of(layout)
        self._table = shapely.box(0, 0, layout.width, layout.depth)
        self._levels = _levels_on(layout)
        self._rims = np.array(list(self._stretches())).reshape(-1, 4)
        self._fields = _lighting(self._relief) if self._relief else None
        self.marks = list(level_marks(layout))

    def banks(self) -> BaseGeometry:
        """A strip along each contour, which tall plants must not hide."""
        inside = self._table.buffer(-0.05)
        return shapely.union_all(
            [(ground.buffer(0.25, 2).boundary & inside).buffer(0.35, 2) for ground in self._levels]
        )

    def shade(self, picture: pygame.Surface, left: float, top: float, scale: float) -> None:
        """Lights the ground, seen from above."""
        if self._fields is None or self._relief is None:
            return
        xs, ys = ((np.arange(pixels, dtype=np.float32) + 0.5) / scale for pixels in picture.size)
        us, vs = (left + xs) * self._relief.fineness, (top - ys) * self._relief.fineness
        light, bank = (sample(field, us, vs) for field in self._fields)
        wash = pygame.Surface(picture.size, pygame.SRCALPHA)

        def lay(opacity: Field) -> None:
            pygame.surfarray.pixels_alpha(wash)[:] = np.clip(opacity, 0, 255)
            picture.blit(wash)

        if bank.any():
            wash.fill(mix(PALETTES[self._layout.region].bare, _EARTH, 0.5))
            lay(bank * (0.62 + 0.3 * noise(left + xs, top - ys, 0.9, 13, stretch=0.22)))
        if light.max() > 0:
            # The picture added to itself is brighter, but no paler.
            wash.blit(picture)
            wash.blit(picture, special_flags=pygame.BLEND_RGB_ADD)
            lay(light * 0.6)
            wash.fill(_SUNLIT)
            lay(light * 0.5)
        wash.fill(_SHADED)
        lay(-light)

    def rims_in(self, left: float, bottom: float, right: float, top: float) -> list[list[float]]:
        xs, ys = self._rims.T[:2]
        near = (xs + 2 > left) & (xs - 2 < right) & (ys + 2 > bottom) & (ys - 2 < top)
        return list(self._rims[near].tolist())

    def _stretches(self) -> Iterator[tuple[float, float, float, float]]:
        """The contours in short stretches, with the higher ground on their left."""
        inside = self._table.buffer(-0.02)
        for ground in self._levels:
            for ring in rings_of(ground.simplify(0.01)):
                line = shapely.LineString(ring)
                places = np.array(corners_of(line.segmentize(0.36)))
                shown = shapely.contains_xy(inside, *((places[1:] + places[:-1]) / 2).T)
                yield from np.hstack([places[:-1], places[1:]])[shown].tolist()


def _lighting(relief: Relief) -> tuple[Field, Field]:
    """The light, from −255 in shade to 255 in sun, and the bare banks. Indexed east and north."""
    east, north = np.gradient(blurred(relief.grid, 2), 1 / relief.fineness)
    steep = np.hypot(*np.gradient(relief.grid, 1 / relief.fineness))
    # The bank that faces the player is kept dark, or the hill would look like a hollow.
    light = (
        -0.4 * east * SUN[0]
        - 0.2 * step(_in_shadow(relief), 0.0, 0.25)
        - 0.3 * np.maximum(0, north)
        - 0.1 * steep
        + relief.grid / LEVEL * 0.125
        - 0.05
    )
    return (light.clip(-0.55, 0.6) * 255).astype(np.float32), step(steep, 0.1, 0.5) * 255


def _in_shadow(relief: Relief) -> Field:
    """How far below a hill's shadow each node is. The shadow is longer than a figure's, so that it shows."""
    grid, reach = relief.grid, math.ceil(2.2 * relief.highest * relief.fineness)
    padded, below = np.pad(grid, ((reach, 0), (reach, 0)), "edge"), np.zeros_like(grid)
    for nodes in range(1, reach + 1):
        x, y = reach - nodes, reach - round(nodes * SUN[1] / SUN[0])
        over = padded[x : x + grid.shape[0], y : y + grid.shape[1]] - nodes / relief.fineness / 1.7
        np.maximum(below, over - grid, out=below)
    return below


def _levels_on(layout: Layout) -> list[BaseGeometry]:
    table = shapely.box(0, 0, layout.width, layout.depth)
    levels = high_ground(piece for piece in layout.pieces if piece.kind == "hill")
    return [ground for level in levels if (ground := clipped(level, table)).area]


def level_marks(layout: Layout) -> Iterator[tuple[Point, int]]:
    """Places just inside the rim of every terrace, with its level."""
    levels = _levels_on(layout)
    solid = (p for p in layout.pieces if p.kind in ("hut", "building", "cliff"))
    built = shapely.union_all([Polygon(piece.outline).buffer(0.5, 1) for piece in solid])
    for level, ground in enumerate(levels, 1):
        above = levels[level] if level < len(levels) else Polygon()
        for terrace in (part for part in in_order(ground - above) if part.area > 1):
            free = terrace - built - above.buffer(0.5, 2)
            rooms = (free.buffer(-0.85, 2), free.buffer(-0.4, 2), free, terrace)
            room = max(next(filter(None, map(in_order, rooms))), key=lambda part: part.area)
            ring, (x0, y0, x1, _) = room.exterior, room.bounds
            start = ring.project(shapely.Point((x0 + x1) / 2, y0 - 2))
            count = max(1, round(ring.length / _MARKS_APART - 0.3))
            for k in range(count):
                along = (start + k * ring.length / count) % ring.length
                yield corners_of(ring.interpolate(along))[0], level


def draw_rims(pen: Pen, rims: list[list[float]], scale: float) -> None:
    """The contours, with hachures that point downhill."""
    width, lines = max(0.045, 1.1 / scale), []
    for ax, ay, bx, by in rims:
        a, b, down = (ax, ay), (bx, by), math.atan2(ax - bx, by - ay)
        sun, jitter = math.cos(down - math.atan2(SUN[1], SUN[0])), (ax * 37.7 + ay * 91.3) % 1
        lines.append((a, b, down, sun))
        for share, long in ((0.25, 0.65 + 0.35 * jitter), (0.75, 0.55 - 0.25 * jitter)):
            at = between(a, b, share)
            root = [polar(side * 0.045, down + math.pi / 2, at) for side in (-1, 1)]
            if math.dist(a, b) > 0.3 * share and (share < 0.5 or scale > 20):
                pen.polygon((58, 38, 20, round(72 - 12 * sun)), [*root, polar(_BANK * long, down, at)])
    for a, b, down, sun in lines:
        pen.line((*_SUNLIT, round(110 + 50 * sun)), [polar(-width, down, at) for at in (a, b)], width)
    for a, b, _, _ in lines:
        pen.line((66, 48, 28), [a, b], width)


def draw_mark(pen: Pen, at: Point, level: int, scale: float) -> None:
    """A peak and a numeral, as for a spot height."""
    size = min(0.5, max(0.24, 5.5 / scale))

    def placed(points: tuple[Point, ...], east: float) -> list[Point]:
        return [(at[0] + (x + east) * size, at[1] + y * size) for x, y in points]

    peak = placed(((-0.65, -0.75), (0.65, -0.75), (0, 0.55), (-0.65, -0.75)), -0.95)
    for colour, width in ((INK, 0.78), (IVORY, 0.34)):
        pen.line(colour, placed(_NUMERALS[level - 1], 0.95), width * size)
        pen.line(colour, peak, (width - 0.2) * size)
        pen.polygon(colour, peak)
