"""A valley's tiles on the screen."""

import math
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache

import pygame
from pygame import Rect

from skirmish.battlefields.generate import tile_layout
from skirmish.draw.colours import INK, IVORY, PALETTES, SIDE_COLOURS
from skirmish.draw.terrain.table_art import TableArt
from skirmish.river.laying import Valley
from skirmish.river.tiles import INCHES, Cell, Laid, Tile
from skirmish.table.layout import Point, Region

MISFIT = (255, 96, 72)  # the outline of a tile that does not fit
_PIXELS = 216
_LEAST_ACROSS, _MARGIN = 5, 1  # tiles in view, and free squares round the valley
_EDGES = {"W": (70, 150, 220), "R": (240, 214, 160), "C": (170, 70, 40)}


@lru_cache(maxsize=64)
def _picture(tile: Tile, region: Region) -> pygame.Surface:
    return TableArt(tile_layout(tile, region)).picture(_PIXELS / INCHES)


class TileBoard:
    """Keeps every tile in view, so there is no camera to manage."""

    def __init__(self, region: Region) -> None:
        self._region, self._painter = region, ThreadPoolExecutor(1)
        self._painted: dict[Tile, Future[pygame.Surface]] = {}
        self._fitted: dict[tuple[Tile, int, int], pygame.Surface] = {}
        self._centre, self._middle, self.size = (0.0, 0.0), (0, 0), 100

    @property
    def painting(self) -> bool:
        return not all(future.done() for future in self._painted.values())

    def yield_to_painter(self) -> None:
        """Waits briefly for the painting thread, which constant redrawing would starve."""
        wait(self._painted.values(), timeout=0.05)

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def prepare(self, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            if tile not in self._painted:
                self._painted[tile] = self._painter.submit(_picture, tile, self._region)

    def fit(self, frame: Rect, cells: list[Cell]) -> None:
        xs, ys = zip(*cells, strict=True)
        across, up = (max(_LEAST_ACROSS, max(each) - min(each) + 1 + 2 * _MARGIN) for each in (xs, ys))
        self.size, self._middle = max(8, min(frame.width // across, frame.height // up)), frame.center
        self._centre = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)

    def pixel(self, at: Point) -> Point:
        (left, top), (x, y) = self._middle, self._centre
        return left + (at[0] - x) * self.size, top - (at[1] - y) * self.size

    def place(self, pixel: Point) -> Point:
        (left, top), (x, y) = self._middle, self._centre
        return x + (pixel[0] - left) / self.size, y - (pixel[1] - top) / self.size

    def cell_at(self, pixel: Point) -> Cell:
        x, y = self.place(pixel)
        return (math.floor(x + 0.5), math.floor(y + 0.5))

    def square(self, cell: Cell) -> Rect:
        return Rect(self.pixel((cell[0] - 0.5, cell[1] + 0.5)), (self.size, self.size))

    def draw_tile(
        self, surface: pygame.Surface, laid: Laid, square: Rect | None = None, marked: bool = False
    ) -> None:
        """Draws a tile. If it is `marked`, a bar on each edge says what that edge must meet."""
        square = square or self.square(laid.cell)
        self.prepare([laid.tile])
        key, painted = (laid.tile, laid.turns, square.width), self._painted[laid.tile]
        if key not in self._fitted and painted.done():
            if len(self._fitted) > 150:
                self._fitted.clear()
            turned = pygame.transform.rotate(painted.result(), -90 * laid.turns)
            self._fitted[key] = pygame.transform.smoothscale(turned, square.size)
        if key in self._fitted:
            surface.blit(self._fitted[key], square)
        else:
            surface.fill(PALETTES[self._region].ground, square)
        pygame.draw.rect(surface, INK, square, 1)
        long, thick = square.width // 3, max(3, square.width // 22)
        for edge, side in zip(laid.edges, ("midtop", "midright", "midbottom", "midleft"), strict=True):
            if key not in self._fitted and edge in _EDGES:  # a sketch, until it is painted
                pygame.draw.line(surface, _EDGES[edge], square.center, getattr(square, side), 3 * thick)
            if marked and edge in _EDGES:
                size = (long, thick) if side in ("midtop", "midbottom") else (thick, long)
                bar = Rect((0, 0), size).move_to(**{side: getattr(square, side)})
                surface.fill(_EDGES[edge], bar)
                pygame.draw.rect(surface, INK, bar, 1)

    def draw_valley(self, surface: pygame.Surface, valley: Valley) -> None:
        for laid in valley.laid:
            self.draw_tile(surface, laid)
        radius = max(5, self.size // 11)
        for claim in valley.claims:
            pygame.draw.aacircle(surface, IVORY, self.pixel(claim.at), radius + 2)
            pygame.draw.aacircle(surface, SIDE_COLOURS[claim.player], self.pixel(claim.at), radius)
