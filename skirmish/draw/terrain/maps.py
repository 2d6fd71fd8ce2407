"""Pictures to set a real table up from: an inch grid, numbered edges and a key."""

import math
from collections.abc import Collection
from dataclasses import replace

import pygame

from skirmish.draw.colours import FADED, INK, PAPER
from skirmish.draw.fonts import Font
from skirmish.draw.prints import encoded
from skirmish.draw.terrain.table_art import TableArt
from skirmish.rules.ruleset import Going
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.layout import Layout, Piece, Point

_LONGEST = 1900  # pixels
_MARGIN = 64
_GOINGS = {
    "soft": "soft cover",
    "hard": "hard cover",
    "water": "impassable",
    "solid": "impassable",
    "building": "hard cover inside",
}


def map_picture(
    layout: Layout,
    title: str,
    goings: dict[str, Going],
    tiles: Collection[tuple[int, int]] = (),
    tile: float = 12,
) -> bytes:
    """A PNG. Given `tiles`, counted from the south-west, it shows only those."""
    scale = max(8, min(32, _LONGEST // math.ceil(max(layout.width, layout.depth))))
    cloth = TableArt(layout).picture(scale)
    _grid(cloth, layout, scale)
    for x in range(round(layout.width / tile)) if tiles else ():
        for y in range(round(layout.depth / tile)):
            square = (x * tile * scale, cloth.height - (y + 1) * tile * scale, tile * scale, tile * scale)
            pygame.draw.rect(cloth, *((INK, square, 1) if (x, y) in tiles else (PAPER, square, 0)))
    key = _key(layout, goings)
    width = max(700, cloth.width + 2 * _MARGIN)
    across = (width - 2 * _MARGIN) // 270
    sheet = pygame.Surface((width, cloth.height + 3 * _MARGIN + math.ceil(len(key) / across) * 62))
    sheet.fill(PAPER)
    frame = sheet.blit(cloth, (_MARGIN, _MARGIN + 10))
    pygame.draw.rect(sheet, INK, frame.inflate(4, 4), 2)
    sheet.blit(Font(30, "bold").render(title, INK), (_MARGIN, 20))
    _numbers(sheet, frame, layout, scale)
    for number, ((name, meaning), sample) in enumerate(key.items()):
        x, y = _MARGIN + number % across * 270, frame.bottom + 54 + number // across * 62
        sheet.blit(TableArt(Layout(4, 3, (sample,), layout.region)).picture(17), (x, y))
        sheet.blit(Font(20, "bold").render(name, INK), (x + 78, y + 2))
        sheet.blit(Font(18, "italic").render(meaning, FADED), (x + 78, y + 25))
    return encoded(sheet, "png")


def _key(layout: Layout, goings: dict[str, Going]) -> dict[tuple[str, str], Piece]:
    """A sample of each thing on the table, by its name and meaning."""
    key = {}
    for piece in sorted(layout.pieces, key=lambda piece: piece.level if piece.kind == "hill" else 0):
        name, meaning = (piece.look or piece.kind).replace("-", " "), _GOINGS.get(goings[piece.kind], "")
        sample = Piece(piece.kind, _box(0.3, 0.3, 3.7, 2.7), piece.look, piece.level)
        if piece.kind == "hill":
            name, meaning = f"hill, level {piece.level}", "up to the dark line"
            sample = replace(sample, outline=_box(0, 0.8, 3.1, 3))
        elif piece.kind == "building":
            sample = replace(sample, outline=_box(0.5, 0.5, 3.5, 2.5))
        if piece.kind != "open":
            key[name.capitalize(), meaning] = sample
        if piece.doors:
            key["Door", f'{DOOR_WIDTH:g}" wide'] = Piece("building", _box(-2, 1.8, 6, 6), doors=((2, 1.8),))
    return key


def _box(x0: float, y0: float, x1: float, y1: float) -> tuple[Point, ...]:
    return ((x0, y0), (x1, y0), (x1, y1), (x0, y1))


def _grid(cloth: pygame.Surface, layout: Layout, scale: int) -> None:
    lines = pygame.Surface(cloth.size, pygame.SRCALPHA)
    for every, opacity in ((1, 60), (6, 170)):
        for x in range(0, math.ceil(layout.width), every):
            lines.fill((255, 252, 240, opacity), (x * scale, 0, 1, cloth.height))
        for y in range(0, math.ceil(layout.depth), every):
            lines.fill((255, 252, 240, opacity), (0, cloth.height - y * scale, cloth.width, 1))
    cloth.blit(lines)


def _numbers(sheet: pygame.Surface, frame: pygame.Rect, layout: Layout, scale: int) -> None:
    for inches in range(0, int(max(layout.width, layout.depth)) + 1, 6):
        label = Font(18).render(f'{inches}"', INK)
        if inches <= layout.width:
            sheet.blit(label, label.get_rect(midtop=(frame.left + inches * scale, frame.bottom + 8)))
        if inches <= layout.depth:
            sheet.blit(label, label.get_rect(midright=(frame.left - 8, frame.bottom - inches * scale)))
