"""Shots, blows and dust, drawn for a moment `t` between 0 and 1."""

import pygame

from skirmish.table.layout import Point


def shot(
    surface: pygame.Surface, start: Point, end: Point, t: float, scale: float, weapon: str, seed: int
) -> None:
    pygame.draw.line(surface, (255, 240, 200), start, end)


def clash(surface: pygame.Surface, at: Point, t: float, scale: float, seed: int) -> None:
    pygame.draw.circle(surface, (255, 240, 200), at, t * scale, 1)


def dust(surface: pygame.Surface, at: Point, t: float, scale: float, seed: int) -> None:
    pygame.draw.circle(surface, (200, 180, 140), at, t * scale, 1)
