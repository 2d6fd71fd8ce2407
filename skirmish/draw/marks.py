"""Badges for a unit's state, and objective flags."""

import pygame


def mark(name: str, size: float) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.circle(surface, (240, 230, 200), (size / 2, size / 2), size / 2)
    return surface


def flag(side: int | None, size: float) -> pygame.Surface:
    return mark("leader", size)
