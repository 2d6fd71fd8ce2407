"""Burning thatch, from a few cached sprites, so that it can be drawn in every frame."""

import math
from functools import lru_cache
from random import Random

import pygame
import shapely

from skirmish.draw.camera import Camera
from skirmish.draw.effects import puff
from skirmish.draw.pen import Pen
from skirmish.draw.terrain.houses import WALL_HEIGHT
from skirmish.table.buildings import Building
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of

_MOST_FLAMES = 48
_FLICKERS = 6
_TONGUES = (((170, 44, 16), 1.06), ((236, 96, 24), 0.94), ((255, 168, 40), 0.7), ((255, 240, 160), 0.4))


def draw_fire(
    surface: pygame.Surface, camera: Camera, building: Building, ablaze: bool, seconds: float
) -> None:
    """Draw the figures afterwards, so that it hides none of them."""
    size = max(8, round(camera.scale * (1.05 if ablaze else 0.8)))
    frame = camera.rect.inflate(8 * size, 8 * size)
    pixels = (camera.pixel(place, WALL_HEIGHT) for place in _seats(building, ablaze))
    seats = [(k, pixel) for k, pixel in enumerate(pixels) if frame.collidepoint(pixel)]
    smoke, flames = [], []
    for k, (x, y) in seats:
        for rise in range(3) if k % 2 == 0 or not ablaze else ():
            cloud, sway = _smoke(size, rise, ablaze), 0.15 * math.sin(seconds * 2 + k + rise)
            middle = (x + size * (0.3 + 0.55 * rise + sway), y - size * (0.9 + 0.8 * rise))
            smoke.append((cloud, cloud.get_rect(center=middle)))
        flame = _flame(size, (k * 5 + int(seconds * 9)) % _FLICKERS)
        flames.append((flame, flame.get_rect(center=(x, y - size * 0.35))))
    surface.fblits(smoke + flames)


@lru_cache(maxsize=32)
def _seats(building: Building, ablaze: bool) -> list[Point]:
    """Places along the walls, from north to south: a few, or all the way round but for the doors."""
    eaves, rng = shapely.get_rings(building.floor.buffer(0.1, 2))[0], Random(1)
    count = min(_MOST_FLAMES, round(eaves.length / 0.85)) if ablaze else 4 + min(3, int(eaves.length / 14))
    shares = ((k + rng.uniform(0.2, 0.8)) / count for k in range(count))
    places = (corners_of(eaves.interpolate(share, normalized=True))[0] for share in shares)
    clear = (at for at in places if all(math.dist(at, door) > 1.05 for door in building.doors))
    return sorted(clear, key=lambda at: -at[1])


@lru_cache(maxsize=12)
def _smoke(size: int, rise: int, black: bool) -> pygame.Surface:
    radius, colour = size * (0.8 + 0.3 * rise), (38, 32, 30) if black else (232, 230, 226)
    cloud = pygame.Surface((2 * radius + 1, 2 * radius + 1), pygame.SRCALPHA)
    puff(cloud, (radius, radius), radius, colour, 0.55 - 0.1 * rise if black else 0.85 - 0.15 * rise)
    return cloud


@lru_cache(maxsize=4 * _FLICKERS)
def _flame(size: int, flicker: int) -> pygame.Surface:
    rng, pen = Random(flicker), Pen.square(2.2 * size, 1.1, (232, 84, 22))
    tongues = [
        (x, rng.uniform(0.6, 1.25) * tall, rng.uniform(0, 6))
        for x, tall in ((-0.24, 0.7), (0.24, 0.8), (0, 1.1))
    ]
    for colour, share in _TONGUES:
        for x, tall, wave in tongues:
            sides: list[list[Point]] = [[], []]
            for t in (step / 12 for step in range(13)):
                half = 0.27 * share * math.sin(math.pi * t**0.5) * (1 - 0.3 * t)
                middle = x * share**0.5 + t * (0.16 + 0.12 * math.sin(wave + t * 6))
                for side, sign in zip(sides, (-1, 1), strict=True):
                    side.append((middle + sign * half, (t * tall - 0.12) * share - 0.42))
            pen.polygon(colour, sides[0] + sides[1][::-1])
    picture = pygame.Surface((math.ceil(2.2 * size),) * 2, pygame.SRCALPHA)
    puff(picture, (1.1 * size, 1.35 * size), 0.85 * size, (255, 150, 40), 0.6)
    picture.blit(pen.finish())
    return picture
