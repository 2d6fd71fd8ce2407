"""Text as pictures. It is never parsed, so markup in a name stays text."""

import re
from functools import lru_cache

import pygame

from skirmish.draw.colours import Colour
from skirmish.draw.fonts import Font
from skirmish.ui.kit.text_editing import line_starts


@lru_cache(maxsize=2000)
def rendered(text: str, size: int, colour: Colour, style: str = "regular", width: int = 0) -> pygame.Surface:
    """One line. Given a width, it shrinks a little to fit, and is then cut short."""
    smallest = round(size * 0.84)
    while width and size > smallest and Font(size, style).width(text) > width:
        size -= 1
    face = Font(size, style)
    while width and len(text) > 1 and face.width(text) > width:
        text = text[:-2].rstrip() + "…"
    return face.render(text, colour)


@lru_cache(maxsize=2000)
def wrapped(text: str, size: int, style: str, width: int) -> tuple[str, ...]:
    spaced = " ".join(re.findall(r"[\S\xa0]+", text))
    return tuple(line.rstrip(" ") for _, line in broken_into_lines(spaced, size, style, width))


@lru_cache(maxsize=16)
def broken_into_lines(text: str, size: int, style: str, width: int) -> list[tuple[int, str]]:
    """Each line, with its index in the text."""
    face = Font(size, style)
    starts = line_starts(text, lambda line: face.width(line) <= width)
    return [(start, text[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]


@lru_cache(maxsize=200)
def outlined(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Text with a dark outline, legible over any terrain."""
    dark, edge = rendered(text, size, (20, 14, 10), "bold"), max(1, min(size // 11, 1 + size // 40))
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)] * 2)
    picture.blit(rendered(text, size, colour, "bold"), (edge, edge))
    return picture
