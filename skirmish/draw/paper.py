"""Parchment for the panels and wood for the table under the cloth."""

import pygame


def parchment(size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill((236, 223, 190))
    return surface


def wood(size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill((56, 36, 24))
    return surface
