"""A character's head and shoulders: its miniature, seen from close to. Its name seeds its features."""

from functools import lru_cache
from random import Random

import numpy as np
import pygame

from skirmish.draw.camera import Tilt
from skirmish.draw.colours import GOLD, INK, IVORY, SIDE_COLOURS, mix
from skirmish.draw.figures.looks import BEASTS, Look
from skirmish.draw.figures.outfits import outfit_of
from skirmish.draw.figures.people import person
from skirmish.draw.solids.parts import moved, turned
from skirmish.draw.solids.rendering import render

_TILT = Tilt.of(6)
_TOP, _SHOWN = 1.8, 0.7  # in inches: the height of the frame's top, and how much it holds


def has_a_face(look: Look) -> bool:
    return look.character and not look.crew and look.figure not in (*BEASTS, "canoe")


@lru_cache(maxsize=64)
def portrait(look: Look, side: int, name: str, size: int) -> pygame.Surface:
    rng, scale = Random(name), size / _SHOWN
    outfit = outfit_of(look, name=name)._replace(shield="", holds="", load="")
    build = np.diag([1.0, rng.uniform(0.94, 1.08), 1.0])
    sitter = moved(person(outfit, "", "standing", "standing"), axes=turned(-90 - rng.uniform(8, 26)) @ build)
    window = pygame.Rect(-size // 2, -round(_TOP * scale), size, size)
    picture = pygame.Surface((size, size))
    picture.fill(mix(SIDE_COLOURS[side], IVORY, 0.62))
    pygame.draw.aacircle(picture, mix(SIDE_COLOURS[side], IVORY, 0.76), (size / 2, size / 2), size * 0.43)
    picture.blit(render(sitter, scale, _TILT, window, crease=0.022, outline=0.7).surface)
    edge = max(1, round(size / 40))
    pygame.draw.rect(picture, GOLD, picture.get_rect(), 2 * edge)
    pygame.draw.rect(picture, INK, picture.get_rect(), edge)
    return picture
