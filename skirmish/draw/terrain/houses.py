"""Buildings that figures enter, as models with the roof lifted off."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import compress, pairwise
from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, affinity

from skirmish.draw.colours import Colour, lit
from skirmish.draw.pen import Pen, oval_points, sunlight
from skirmish.draw.terrain.buildings import THATCH, TIMBER, frame_of
from skirmish.table.buildings import DOOR_WIDTH, WALL_THICKNESS, Building, buildings_of
from skirmish.table.layout import Layout, Piece, Point
from skirmish.table.outlines import corners_of, rings_of
from skirmish.table.paths import bearing, between, polar

EAVE = 0.46  # inches from the middle of a wall to the ends of the thatch
_DARK: Colour = (40, 28, 18)
_MUD: Colour = (170, 116, 76)
_WHITEWASH: Colour = (250, 246, 234)


class Doorway(NamedTuple):
    at: Point
    outward: float  # an angle
    posts: list[Point]


def houses_on(layout: Layout) -> list["House"]:
    pieces = [piece for piece in layout.pieces if piece.kind == "building"]
    missions = [Polygon(piece.outline).point_on_surface() for piece in pieces if piece.look == "mission"]
    return [House(each, any(map(each.floor.contains, missions))) for each in buildings_of(pieces)]


def doorways(building: Building) -> Iterator[Doorway]:
    rings = [LineString(ring) for ring in rings_of(building.floor)]
    for door in building.doors:
        ring = min(rings, key=shapely.Point(door).distance)
        along = ring.project(shapely.Point(door))
        a, b = (corners_of(ring.interpolate((along + s * DOOR_WIDTH / 2) % ring.length))[0] for s in (-1, 1))
        yield Doorway(door, bearing(a, b) - math.pi / 2, [a, b])


class House:
    def __init__(self, building: Building, mission: bool) -> None:
        self.floor, self._walls, self._mission = building.floor, building.walls, mission
        self.doors = list(doorways(building))
        porches = [LineString([door.at, polar(EAVE + 0.2, door.outward, door.at)]) for door in self.doors]
        self._gaps = shapely.union_all([porch.buffer(DOOR_WIDTH / 2, 4) for porch in porches] + [Polygon()])
        self._eaves = self.floor.buffer(EAVE - 0.08, 3) - self.floor - self._gaps

    def worn_ground(self) -> Iterator[Piece]:
        for at, outward, _ in self.doors:
            yield Piece("trail", tuple(oval_points(polar(0.8, outward, at), 1.15, 0.95, outward, 12)))

    def shadow(self, pen: Pen) -> None:
        for fall in (0.15, 0.36):
            pen.shape((14, 14, 10, 110), affinity.translate(self._eaves | self._walls, fall * 0.8, -fall))

    def build(self, pen: Pen) -> None:
        self._floor(pen, Random(repr(self.floor.bounds)))
        pen.shape(lit(THATCH, -0.45), self._eaves)
        for colour, ends in self._straws:
            pen.line(colour, ends, 0.045)
        for door in self.doors:
            self._threshold(pen, door)
        pen.shape(_DARK, self._walls.buffer(0.045, 2))
        wall = _WHITEWASH if self._mission else _MUD
        pen.shape(lit(wall, -0.22), self._walls)
        pen.shape(wall, self._walls & affinity.translate(self._walls, -0.05, 0.06))
        for door in self.doors:
            for post in door.posts:
                corners = [polar(0.24, door.outward + (k + 0.5) * math.pi / 2, post) for k in range(4)]
                pen.polygon(lit(TIMBER, -0.4), corners, 0.05)
                pen.polygon(lit(TIMBER, -0.05), [between(corner, post, 0.45) for corner in corners])

    def _floor(self, pen: Pen, rng: Random) -> None:
        """Flagstones or beaten earth, kept plain so that figures show up on it."""
        colour = (196, 188, 170) if self._mission else (204, 172, 128)
        centre, angle, long, wide = frame_of(corners_of(self.floor.exterior))
        sunny = self.floor - shapely.union_all(
            [affinity.translate(self._walls, fall * 0.8, -fall) for fall in (0.1, 0.2, 0.3)]
        )
        pen.shape(lit(colour, -0.32), self.floor)
        pen.shape(colour, sunny)
        shapely.prepare(sunny)
        side = max(0.75, math.sqrt(long * wide / 400))
        for row in range(math.ceil(wide / side) + 1):
            for column in range(math.ceil(long / side) + 1):
                at = polar((column + row % 2 / 2) * side - long / 2, angle, centre)
                x, y = polar(row * side - wide / 2, angle + math.pi / 2, at)
                if self._mission:
                    corners = [polar(side * 0.66, angle + (k + 0.5) * math.pi / 2, (x, y)) for k in range(4)]
                    pen.shape(lit(colour, rng.uniform(0.08, 0.3)), Polygon(corners) & sunny)
                    continue
                for _ in range(2):
                    at = polar(rng.uniform(0, side / 2), rng.uniform(0, math.tau), (x, y))
                    end = polar(0.3, rng.uniform(0, math.tau), at)
                    if shapely.contains_xy(sunny, *at) and shapely.contains_xy(sunny, *end):
                        pen.line(lit(colour, rng.choice((-0.08, -0.04, 0.16))), [at, end], 0.03)
        room, middle = shapely.maximum_inscribed_circle(self.floor, 0.05), self.floor.centroid
        spot = middle if self.floor.contains(middle.buffer(room.length * 0.9)) else room
        (_cross if self._mission else _hearth)(pen, corners_of(spot)[0], min(1.0, room.length / 1.6))

    @cached_property
    def _straws(self) -> list[tuple[Colour, list[Point]]]:
        rng, straws = Random(repr(self.floor.bounds)), []
        for ring in rings_of(self.floor.buffer(WALL_THICKNESS / 2, 3)):
            for a, b in pairwise(ring):
                outward = bearing(a, b) - math.pi / 2
                shades = [lit(THATCH, sunlight(polar(0.22, outward)) + k * 0.08 - 0.2) for k in range(5)]
                count = min(400, math.ceil(math.dist(a, b) * 18) + 1)
                for k in range(count):
                    root = between(a, b, (k + rng.random()) / count)
                    long = EAVE - WALL_THICKNESS / 2 + rng.uniform(-0.08, 0.04)
                    tip = polar(long, outward + rng.uniform(-0.12, 0.12), root)
                    straws.append((rng.choice(shades), [root, tip]))
        hidden = shapely.contains_xy(self._gaps | self.floor, [tip for _, (_, tip) in straws])
        return list(compress(straws, ~hidden))

    def _threshold(self, pen: Pen, door: Doorway) -> None:
        """A sill, and steps down to the yard."""
        step = (232, 224, 204) if self._mission else (240, 214, 160)
        for start, end, half, light in (
            (0.7, 1.0, 0.42, -0.16),
            (0.36, 0.7, 0.56, -0.04),
            (-0.14, 0.36, 0.7, 0.2),
        ):
            corners = [
                polar(across * half, door.outward + math.pi / 2, polar(out, door.outward, door.at))
                for out, across in ((start, -1), (end, -1), (end, 1), (start, 1))
            ]
            pen.polygon(lit(step, light), corners)
            pen.line(lit(step, -0.5), [*corners[:4]], 0.035)


def _cross(pen: Pen, at: Point, size: float) -> None:
    """Laid in the floor in red tiles."""
    for x0, y0, x1, y1 in ((-0.14, -0.95, 0.14, 0.85), (-0.58, 0.14, 0.58, 0.42)):
        corners = ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
        pen.polygon((158, 78, 56), [(at[0] + x * size, at[1] + y * size) for x, y in corners])


def _hearth(pen: Pen, at: Point, size: float) -> None:
    pen.disc((172, 150, 122), at, 0.36 * size)
    pen.disc((112, 100, 90), at, 0.2 * size)
    for k in range(3):
        pen.dome((160, 150, 138), polar(0.25 * size, k * math.tau / 3 + 0.5, at), 0.11 * size)
