"""Shots and blows, drawn in pixels for a moment `t` between 0 and 1."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from skirmish.draw.colours import Colour
from skirmish.table.layout import Point
from skirmish.table.paths import between, polar

_THROWN = {"bow": 0.6, "javelin": 1.0, "spear": 1.2, "axe": 0.5, "club": 0.5}


def shot(
    surface: pygame.Surface, start: Point, end: Point, t: float, scale: float, weapon: str, seed: int
) -> None:
    rng, angle = Random(seed), math.atan2(end[1] - start[1], end[0] - start[0])
    delay = rng.uniform(0, 0.25)  # a volley is a little ragged
    t = (t - delay) / (1 - delay)
    if t <= 0:
        return
    width = max(1, round(scale / 22))
    if weapon in _THROWN:
        tip = between(start, end, min(1.0, t * 1.5))
        _shaft(surface, (244, 230, 190), polar(-_THROWN[weapon] * scale, angle, tip), tip, width)
        return
    muzzle = polar(0.8 * scale, angle, start)
    if t < 0.3:
        streak = between(muzzle, end, t / 0.3 * 0.8), between(muzzle, end, min(1.0, t / 0.3 + 0.15))
        pygame.draw.aaline(surface, (255, 244, 200), *streak, width)
    for k in range(5):
        x, y = polar(scale * (0.15 + k * 0.3) * (0.4 + t**0.5), angle + rng.uniform(-0.25, 0.25), muzzle)
        radius = scale * (0.25 + 0.55 * t**0.6 + k * 0.04)
        puff(surface, (x + t * scale * 0.3, y), radius, (246, 244, 238), 1 - t**1.6)
    if t < 0.18:
        puff(surface, polar(0.2 * scale, angle, muzzle), scale * 0.6, (255, 196, 70), 1.0)
        puff(surface, muzzle, scale * 0.3, (255, 255, 230), 1.0)
    if t > 0.3:
        impact = polar(rng.uniform(0, 0.5) * scale, rng.uniform(0, math.tau), end)
        dust(surface, impact, (t - 0.3) / 0.7, scale)


def burst(surface: pygame.Surface, at: Point, t: float, radius: float, seed: int) -> None:
    rng = Random(seed)
    for _ in range(9):
        where = polar(radius * rng.uniform(0.2, 0.8) * t**0.35, rng.uniform(0, math.tau), at)
        puff(surface, where, radius * (0.35 + 0.4 * t**0.5), (96, 86, 76), 1 - t**2)
        if t < 0.3:
            puff(surface, where, radius * 0.55, (255, 170, 50), 1 - t / 0.3)
    if t < 0.2:
        puff(surface, at, radius * (0.6 + 3 * t), (255, 250, 220), 1 - t / 0.2)


def clash(surface: pygame.Surface, at: Point, t: float, scale: float, seed: int) -> None:
    rng = Random(seed)
    puff(surface, at, scale * 0.55, (255, 244, 200), 1 - t)
    for _ in range(7):
        angle, speed = rng.uniform(0, math.tau), rng.uniform(0.6, 1.1) * scale
        ends = polar(speed * t**1.5, angle, at), polar(speed * t**0.6, angle, at)
        pygame.draw.aaline(surface, (255, 232, 150), *ends, max(1, round(scale / 20)))


def dropped(surface: pygame.Surface, start: Point, end: Point, t: float, scale: float, seed: int) -> None:
    """A weapon that is flung aside, spins, and lies a while."""
    flown = min(1.0, t * 3.5) ** 0.6
    at, angle = between(start, end, flown), seed + 7 * flown
    ends = polar(-0.5 * scale, angle, at), polar(0.5 * scale, angle, at)
    _shaft(surface, (200, 160, 104), *ends, max(1, round(scale / 16)))
    if flown == 1:
        dust(surface, at, (t - 1 / 3.5) / (1 - 1 / 3.5), scale * 0.8)


def dust(surface: pygame.Surface, at: Point, t: float, scale: float) -> None:
    puff(surface, at, scale * (0.3 + 0.6 * t), (214, 192, 146), 0.9 * (1 - t))


def _shaft(surface: pygame.Surface, colour: Colour, start: Point, end: Point, width: int) -> None:
    pygame.draw.aaline(surface, (40, 28, 18), start, end, width + 2)
    pygame.draw.aaline(surface, colour, start, end, width)


def puff(surface: pygame.Surface, at: Point, radius: float, colour: Colour, opacity: float) -> None:
    size = max(2, round(2 * radius))
    cloud = pygame.transform.smoothscale(_cloud(colour), (size, size))
    cloud.set_alpha(round(255 * max(0.0, opacity)))
    surface.blit(cloud, (at[0] - radius, at[1] - radius))


@lru_cache(maxsize=16)
def _cloud(colour: Colour) -> pygame.Surface:
    cloud = pygame.Surface((48, 48), pygame.SRCALPHA)
    cloud.fill(colour)
    from_middle = np.hypot(*np.mgrid[-1:1:48j, -1:1:48j])
    pygame.surfarray.pixels_alpha(cloud)[:] = np.clip(1 - from_middle**2, 0, 1) ** 1.5 * 225
    return cloud
