"""Text as pictures. It is never parsed, so markup in a name stays text."""

import re
from functools import lru_cache

import pygame

from skirmish.draw.colours import Colour
from skirmish.draw.fonts import Font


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
    face, lines, words = Font(size, style), [""], re.findall(r"[\S\xa0]+", text)
    while words:
        word = words.pop(0)
        if lines[-1] and face.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        fits = len(word)
        while fits > 1 and face.width(word[:fits]) > width:  # such as a file's path
            fits -= 1
        words[:0] = [word[fits:]] * (fits < len(word))
        lines[-1:] = [*filter(None, lines[-1:]), word[:fits]]
    return tuple(lines)


@lru_cache(maxsize=200)
def outlined(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Text with a dark outline, legible over any terrain."""
    dark, edge = rendered(text, size, (20, 14, 10), "bold"), max(1, min(size // 11, 1 + size // 40))
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)] * 2)
    picture.blit(rendered(text, size, colour, "bold"), (edge, edge))
    return picture
