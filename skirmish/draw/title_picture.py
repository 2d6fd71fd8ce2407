"""The menu's picture: warriors come over a ford at a line of askaris."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import pygame
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from skirmish.draw import effects
from skirmish.draw.camera import Camera, Tilt
from skirmish.draw.figures.looks import Look, Pose
from skirmish.draw.figures.miniatures import on_base, stand
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Layout, Piece, Point

_WIDTH, _DEPTH, _ACROSS = 28.0, 24.0, 22.0
_TILT = Tilt.of(36)
_Figure = tuple[Look, int, Point, float, Pose]  # look, side, place, facing and pose
_FIRING_LINE = [(14.6 + 0.3 * k, 7.4 + 1.3 * k) for k in range(5)]


@lru_cache(maxsize=1)
def title_picture(size: tuple[int, int]) -> pygame.Surface:
    """Fills a window of any shape. The fight is on the right, since the menu covers the left."""
    scale = max(size[0] / _ACROSS, size[1] / (_DEPTH - 3) / _TILT.depth)
    camera = Camera((0, 0, *size), (_WIDTH - 0.2 - size[0] / scale / 2, _DEPTH / 2), scale, _TILT)
    picture, figures = pygame.Surface(size, depth=32), sorted(_figures(), key=lambda figure: -figure[2][1])
    TableArt(_ford()).paint_view(picture, camera)
    for number, (look, side, place, facing, pose) in enumerate(figures):
        stand(picture, on_base(look, side, facing, pose, number), camera.pixel(place), scale, _TILT)
    for number, (x, y) in enumerate(_FIRING_LINE[::2]):
        ends = camera.pixel((x + 0.5, y), 1.3), camera.pixel((x + 6, y - 0.4), 1.0)
        effects.shot(picture, *ends, 0.26 + 0.1 * number, scale * 0.8, "musket", number)
    return picture


def _ford() -> Layout:
    def piece(kind: str, shape: BaseGeometry) -> Piece:
        return Piece(kind, tuple((x, y) for x, y in shape.boundary.coords[:-1]))

    def clump(kind: str, *spine: Point, radius: float) -> Piece:
        return piece(kind, LineString(spine).buffer(radius, 4))

    river = LineString([(20.8 + 1.3 * math.sin(y / 3.2), y) for y in range(-2, 29)]).buffer(1.7, 4)
    trail = LineString([(x, 10 + 0.9 * math.sin(x / 4.5 + 4)) for x in range(-2, 31)]).buffer(0.9, 4)
    pieces = (
        clump("jungle", (24, 19), (28, 17), radius=2.8),
        clump("jungle", (4, 22), (17, 22), radius=2.6),
        clump("tall-grass", (23.4, 3.4), (28, 4.4), radius=1.8),
        clump("scrub", (16.2, 17.2), (17, 18), radius=1.3),
        clump("rocks", (15.6, 3.4), (16.8, 3.8), radius=1.2),
        clump("scrub", (6, 2), (12, 2.5), radius=2),
        Piece("hut", ((11.6, 16), (14.2, 15.6), (14.5, 17.6), (11.9, 18)), "tent"),
        Piece("hut", ((10, 14.6), (11.4, 14.6), (11.4, 15.6), (10, 15.6)), "stores"),
        piece("trail", trail),
        piece("river", river),
        piece("ford", river.intersection(shapely.Point(20.5, 10.2).buffer(4.2, 6))),
    )
    return Layout(_WIDTH, _DEPTH, pieces, "veldt")


def _figures() -> Iterator[_Figure]:
    rng, west = Random(4), math.pi + 0.4
    yield Look("warrior", "spear"), 1, (17.7, 11.8), 1, "fallen"
    yield Look("askari", "musket"), 0, (16.0, 6.2), 4, "fallen"
    for place in _FIRING_LINE:
        yield Look("askari", "musket"), 0, place, -0.3, "aiming"
    yield Look("explorer", "pistol", True), 0, (14.6, 5.8), -0.2, "aiming"
    yield Look("sergeant", "sword", True), 0, (16.0, 14.4), -0.7, "striking"
    for place in ((12.6, 8.2), (13.2, 10.4), (12.4, 12.0), (13.9, 13.0)):
        yield Look("bearer"), 0, place, west + rng.uniform(-0.2, 0.9), "marching"
    for rank, count in enumerate((3, 4, 3, 3)):
        for file in range(count):
            x, y = 19.2 + 1.65 * rank + 0.3 * file, 10.1 + 1.7 * (file - (count - 1) / 2)
            place = (x + rng.uniform(-0.2, 0.2), y + rng.uniform(-0.1, 0.1))
            pose: Pose = "striking" if rank < 2 else "marching"
            yield (
                Look("senior" if rank % 2 else "cadet", "spear"),
                1,
                place,
                west + rng.uniform(-0.2, 0.4),
                pose,
            )
    yield Look("general", "spear", True), 1, (26.3, 9.6), west + 0.4, "standing"
    for place in ((23.2, 14.2), (24.8, 13.6), (24.2, 6.6)):
        yield Look("archer", "bow"), 1, place, west - 0.2, "aiming"
