"""Names on the chart, each beside its place and clear of the others."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import pygame
from pygame import Rect

from skirmish.draw.colours import PAPER, Colour
from skirmish.table.layout import Point
from skirmish.ui.kit.lettering import rendered

# Fallback (down, east) offsets for a label: below, above, either side, and then the corners.
_OTHER_PLACES = ((0.52, 0), (-0.52, 0), (0, 1), (0, -1), *product((-0.42, 0.42), (1, -1)))


class Label(NamedTuple):
    words: str
    at: Point
    colour: Colour
    style: str
    down: float  # the preferred offset, in half hexes
    east: int = 0  # 1 to the right of its place, and −1 to the left


def write(surface: pygame.Surface, labels: Iterable[Label], signs: Sequence[Rect], hex_size: int) -> None:
    for label, box in placed(labels, signs, hex_size):
        for nudge in product((-1, 0, 1), repeat=2):
            surface.blit(_rendered(label._replace(colour=PAPER), hex_size), box.move(nudge))
        surface.blit(_rendered(label, hex_size), box)


def placed(labels: Iterable[Label], signs: Sequence[Rect], hex_size: int) -> Iterator[tuple[Label, Rect]]:
    """Each label with its box, off the signs if it can be. Earlier ones choose first; some may not fit."""
    taken: list[Rect] = []
    for label in labels:
        boxes = (_box(label, *place, hex_size) for place in ((label.down, label.east), *_OTHER_PLACES))
        if free := [box for box in boxes if box.collidelist(taken) < 0]:
            box = min(free, key=lambda box: len(box.collidelistall(signs)))
            taken.append(box)
            yield label, box


def _box(label: Label, down: float, east: int, hex_size: int) -> Rect:
    x, y = label.at
    box = _rendered(label, hex_size).get_rect(center=(x, y + down * hex_size / 2))
    return box.move(east * (box.width // 2 + max(8, hex_size // 6)), 0)


def _rendered(label: Label, hex_size: int) -> pygame.Surface:
    return rendered(label.words, max(13, round(hex_size**0.5 * 1.35)), label.colour, label.style)
