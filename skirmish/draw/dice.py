"""Dice as they fell."""

import pygame


def die(face: int, goals: int, size: float, side: int) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    surface.fill((240, 230, 200))
    return surface
