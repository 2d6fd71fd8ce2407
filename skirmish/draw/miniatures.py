"""Top-down miniatures on rimmed bases."""

from typing import NamedTuple

import pygame

SIDE_COLOURS = ((28, 72, 148), (168, 52, 20))


class Look(NamedTuple):
    figure: str
    weapon: str = ""


def miniature(
    look: Look,
    side: int,
    diameter: float,
    facing: float,
    pose: str = "standing",
    character: bool = False,
    variant: int = 0,
) -> pygame.Surface:
    return blind_marker(side, diameter)


def blind_marker(side: int, diameter: float) -> pygame.Surface:
    surface = pygame.Surface((2 * diameter, 2 * diameter), pygame.SRCALPHA)
    pygame.draw.circle(surface, SIDE_COLOURS[side], (diameter, diameter), diameter / 2)
    return surface


def portrait(look: Look, side: int, size: int, character: bool = False) -> pygame.Surface:
    return blind_marker(side, size / 2)
