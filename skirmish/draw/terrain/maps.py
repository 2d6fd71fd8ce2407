"""Pictures to set a real table up from: an inch grid, numbered edges and a key."""

import math
from collections.abc import Collection

import pygame

from skirmish.draw.colours import FADED, INK, PAPER
from skirmish.draw.fonts import Font
from skirmish.draw.prints import encoded
from skirmish.draw.terrain.table_art import TableArt
from skirmish.rules.ruleset import Going
from skirmish.table.layout import Layout, Piece

_LONGEST = 1900  # pixels
_MARGIN = 64
_GOINGS = {"soft": "soft cover", "hard": "hard cover", "water": "impassable", "solid": "impassable"}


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
    kinds = list(dict.fromkeys((piece.kind, piece.look) for piece in layout.pieces if piece.kind != "open"))
    width = max(700, cloth.width + 2 * _MARGIN)
    across = (width - 2 * _MARGIN) // 270
    sheet = pygame.Surface((width, cloth.height + 3 * _MARGIN + math.ceil(len(kinds) / across) * 62))
    sheet.fill(PAPER)
    frame = sheet.blit(cloth, (_MARGIN, _MARGIN + 10))
    pygame.draw.rect(sheet, INK, frame.inflate(4, 4), 2)
    sheet.blit(Font(30, "bold").render(title, INK), (_MARGIN, 20))
    _numbers(sheet, frame, layout, scale)
    for number, (kind, look) in enumerate(kinds):
        x, y = _MARGIN + number % across * 270, frame.bottom + 54 + number // across * 62
        sample = Piece(kind, ((0.3, 0.3), (3.7, 0.3), (3.7, 2.7), (0.3, 2.7)), look)
        sheet.blit(TableArt(Layout(4, 3, (sample,), layout.region)).picture(17), (x, y))
        name = (look or kind).replace("-", " ").capitalize()
        sheet.blit(Font(20, "bold").render(name, INK), (x + 78, y + 2))
        if goings[kind] in _GOINGS:
            sheet.blit(Font(18, "italic").render(_GOINGS[goings[kind]], FADED), (x + 78, y + 25))
    return encoded(sheet, "png")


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
