"""Buildings that figures enter, as models with the roof lifted off."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon

from skirmish.draw.colours import lit
from skirmish.draw.pen import Pen, oval_points
from skirmish.draw.solids.parts import Finish, Material, Part, Sculpt, box, sculpt_of
from skirmish.draw.solids.pieces import material
from skirmish.draw.terrain.buildings import (
    DARKNESS,
    FOOTING,
    MUD,
    THATCH,
    TILES,
    WHITEWASH,
    cross,
    frame_of,
    lid,
    walls,
)
from skirmish.table.buildings import DOOR_WIDTH, WALL_THICKNESS, Building, buildings_of
from skirmish.table.layout import Layout, Piece, Point
from skirmish.table.outlines import corners_of, rings_of
from skirmish.table.paths import bearing, between, polar

WALL_HEIGHT = 1.2
_LINTEL = 1.85
_WINDOWS_APART = 1.7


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

    def worn_ground(self) -> Iterator[Piece]:
        for at, outward, _ in self.doors:
            yield Piece("trail", tuple(oval_points(polar(0.8, outward, at), 1.15, 0.95, outward, 12)))

    @property
    def sculpt(self) -> Sculpt:
        """In the table's inches, on level ground."""
        return sculpt_of(self._parts())

    def _parts(self) -> Iterator[Part]:
        timber, coping = material("dark-wood"), self._walls.buffer(0.05, 1)
        cap = TILES if self._mission else Material(THATCH, Finish.THATCH, 0.035)
        yield from walls(WHITEWASH if self._mission else MUD, self._walls, FOOTING, WALL_HEIGHT)
        yield from walls(cap, coping, WALL_HEIGHT - 0.14, WALL_HEIGHT)
        yield from lid(Material(cap.colour, Finish.STONE, 0.1, lit(cap.colour, -0.2)), coping, WALL_HEIGHT)
        for a, b in (wall for ring in rings_of(self.floor) for wall in pairwise(ring)):
            count = int(math.dist(a, b) / _WINDOWS_APART)
            for at in (between(a, b, (k + 0.5) / count) for k in range(count)):
                if all(math.dist(at, door.at) > DOOR_WIDTH * 0.8 for door in self.doors):
                    yield box(DARKNESS, (*at, 0.72), (0.17, WALL_THICKNESS * 0.56, 0.17), bearing(a, b))
                    yield box(timber, (*at, 0.52), (0.23, WALL_THICKNESS * 0.75, 0.03), bearing(a, b))
        for at, outward, posts in self.doors:
            yield from (
                box(timber, (*post, _LINTEL / 2), (0.13, 0.08, _LINTEL / 2), outward) for post in posts
            )
            yield box(timber, (*at, _LINTEL), (0.11, DOOR_WIDTH * 0.62, 0.07), outward)
        if self._mission and self.doors:
            yield from cross(self.doors[0].at, _LINTEL)

    def paint_floor(self, pen: Pen) -> None:
        self._floor(pen, Random(repr(self.floor.bounds)))
        for door in self.doors:
            self._threshold(pen, door)

    def _floor(self, pen: Pen, rng: Random) -> None:
        """Flagstones or beaten earth, kept plain so that figures show up on it."""
        colour = (196, 188, 170) if self._mission else (204, 172, 128)
        centre, angle, long, wide = frame_of(corners_of(self.floor.exterior))
        pen.shape(lit(colour, -0.08), self.floor)
        shapely.prepare(self.floor)
        side = max(0.75, math.sqrt(long * wide / 400))
        for row in range(math.ceil(wide / side) + 1):
            for column in range(math.ceil(long / side) + 1):
                at = polar((column + row % 2 / 2) * side - long / 2, angle, centre)
                x, y = polar(row * side - wide / 2, angle + math.pi / 2, at)
                if self._mission:
                    corners = [polar(side * 0.66, angle + (k + 0.5) * math.pi / 2, (x, y)) for k in range(4)]
                    pen.shape(lit(colour, rng.uniform(0.08, 0.3)), Polygon(corners) & self.floor)
                    continue
                for _ in range(2):
                    at = polar(rng.uniform(0, side / 2), rng.uniform(0, math.tau), (x, y))
                    end = polar(0.3, rng.uniform(0, math.tau), at)
                    if shapely.contains_xy(self.floor, *at) and shapely.contains_xy(self.floor, *end):
                        pen.line(lit(colour, rng.choice((-0.08, -0.04, 0.16))), [at, end], 0.03)
        room, middle = shapely.maximum_inscribed_circle(self.floor, 0.05), self.floor.centroid
        spot = middle if self.floor.contains(middle.buffer(room.length * 0.9)) else room
        (_cross if self._mission else _hearth)(pen, corners_of(spot)[0], min(1.0, room.length / 1.6))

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
        pen.disc((160, 150, 138), polar(0.25 * size, k * math.tau / 3 + 0.5, at), 0.11 * size, 0.015)
