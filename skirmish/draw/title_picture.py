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
from skirmish.draw.camera import Camera
from skirmish.draw.figures.miniatures import Look, Pose, miniature
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Layout, Piece, Point

_WIDTH, _DEPTH = 28.0, 16.0
_Figure = tuple[Look, int, Point, float, Pose]  # look, side, place, facing and pose
_FIRING_LINE = [(13.4 + 0.16 * k, 4.6 + 1.12 * k) for k in range(6)]


@lru_cache(maxsize=1)
def title_picture(size: tuple[int, int]) -> pygame.Surface:
    """Fills a window of any shape. The fight is on the right, since the menu covers the left."""
    scale = max(size[0] / _WIDTH, size[1] / _DEPTH)
    camera = Camera((0, 0, *size), (_WIDTH - size[0] / scale / 2, _DEPTH / 2), scale)
    picture = TableArt(_ford()).paint_view(camera)
    for number, (look, side, place, facing, pose) in enumerate(_figures()):
        figure = miniature(look, side, scale, facing, pose, number)
        picture.blit(figure, figure.get_rect(center=camera.pixel(place)))
    for number, (x, y) in enumerate(_FIRING_LINE):
        ends = camera.pixel((x, y)), camera.pixel((x + 6, y - 0.4))
        effects.shot(picture, *ends, 0.28 + 0.09 * (number % 3), scale, "musket", number)
    return picture


def _ford() -> Layout:
    def piece(kind: str, shape: BaseGeometry) -> Piece:
        return Piece(kind, tuple((x, y) for x, y in shape.boundary.coords[:-1]))

    def clump(kind: str, *spine: Point, radius: float) -> Piece:
        return piece(kind, LineString(spine).buffer(radius, 4))

    river = LineString([(20.5 + 1.3 * math.sin(y / 3.2 + 1), y) for y in range(-2, 19)]).buffer(1.9, 4)
    trail = LineString([(x, 7 + 0.9 * math.sin(x / 4.5 + 4)) for x in range(-2, 31)]).buffer(0.9, 4)
    pieces = (
        clump("jungle", (25, 15.5), (28, 13.5), radius=2.6),
        clump("jungle", (0, 15), (7, 16), radius=3),
        clump("tall-grass", (25.2, 1.6), (28, 2.6), radius=2),
        clump("scrub", (14.5, 14.5), (17, 15), radius=1.7),
        clump("rocks", (15.6, 1.4), (16.8, 1.8), radius=1.2),
        clump("scrub", (2, 1), (7, 0.5), radius=2),
        piece("trail", trail),
        piece("river", river),
        piece("ford", river.intersection(shapely.Point(20.5, 7.4).buffer(3.6, 6))),
    )
    return Layout(_WIDTH, _DEPTH, pieces, "veldt")


def _figures() -> Iterator[_Figure]:
    rng, west = Random(4), math.pi
    for place, facing in (((17.3, 8.6), 1), ((17.9, 5.6), 4)):
        yield Look("warrior", "spear"), 1, place, facing, "fallen"
    for place in _FIRING_LINE:
        yield Look("askari", "musket"), 0, place, 0.0, "standing"
    yield Look("explorer", "rifle", True), 0, (12.9, 11.6), -0.4, "standing"
    yield Look("sergeant", "sword", True), 0, (12.6, 3.2), 0.3, "standing"
    for place in ((11.2, 6.2), (10.4, 7.4), (11.4, 8.3), (10.2, 5.2)):
        yield Look("bearer"), 0, place, west + rng.uniform(-0.8, 0.8), "standing"
    for rank, count in enumerate((3, 4, 4, 3, 2)):
        for file in range(count):
            x, y = 19.0 + 1.45 * rank, 7.3 + 1.25 * (file - (count - 1) / 2)
            place = (x + rng.uniform(-0.2, 0.2), y + rng.uniform(-0.1, 0.1))
            yield Look("warrior", "spear"), 1, place, west + rng.uniform(-0.3, 0.3), "standing"
    yield Look("chief", "axe", True), 1, (26.4, 7.6), west, "standing"
    for place in ((24.2, 11.6), (25.3, 10.8), (23.9, 3.4)):
        yield Look("archer", "bow"), 1, place, math.atan2(7.5 - place[1], 14 - place[0]), "standing"
