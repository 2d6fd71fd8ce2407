"""The walls and doors of buildings. Pieces that touch make one building, with no wall between them."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.files.errors import BadInput
from skirmish.table.layout import Piece, Point
from skirmish.table.outlines import corners_of, grown, in_order, whole, without
from skirmish.wording import format_number

DOOR_WIDTH = 1.5
WALL_THICKNESS = 0.2
_ON_WALL = 0.3  # inches by which a door may miss its wall
_PASSAGE = 0.7  # half the width that a way in must have, so that routes are sure to find it
_ROOM = 0.9  # and half the width that a room must have


class Building(NamedTuple):
    floor: Polygon
    doors: tuple[Point, ...]  # exactly on its outline

    @property
    def walls(self) -> BaseGeometry:
        openings = grown(shapely.MultiPoint(self.doors), DOOR_WIDTH / 2, 4)
        return without(grown(self.floor.boundary, WALL_THICKNESS / 2, 2), openings)


def buildings_of(pieces: Iterable[Piece]) -> list[Building]:
    """`pieces` are those that are buildings."""
    pieces = list(pieces)
    doors = [door for piece in pieces for door in piece.doors]
    tree, buildings = shapely.STRtree([shapely.Point(door) for door in doors]), []
    for floor in in_order(whole(Polygon(piece.outline) for piece in pieces)):
        own = sorted(tree.query(floor.boundary, "dwithin", _ON_WALL))
        buildings.append(Building(floor, tuple(nearest_on_wall(floor, doors[k]) for k in own)))
    return buildings


def nearest_on_wall(floor: Polygon, place: Point) -> Point:
    x, y = corners_of(shapely.shortest_line(floor.boundary, shapely.Point(place)))[0]
    return (round(x, 6), round(y, 6))


def _is_on_wall(floor: Polygon, door: Point) -> bool:
    return bool(floor.boundary.dwithin(shapely.Point(door), _ON_WALL))


def check_doors(outline: Sequence[Point], doors: Iterable[Point]) -> None:
    floor = Polygon(outline)
    for door in doors:
        if not _is_on_wall(floor, door):
            nearest = nearest_on_wall(floor, door)
            raise BadInput(
                f'the door at {_told(door)} is {format_number(math.dist(door, nearest))}" off its wall. '
                f"The nearest place on the outline is {_told(nearest)}."
            )


def check_ways_in(pieces: Iterable[Piece]) -> None:
    """Raises `BadInput` unless each building has a door, and a figure can walk in by each."""
    for building in buildings_of(pieces):
        check_building(building)


def check_building(building: Building) -> None:
    floor, name = building.floor, f"the building at {_told(corners_of(building.floor.centroid)[0])}"
    room = grown(floor, -_ROOM)
    if room.is_empty:
        raise BadInput(f'{name} is too narrow to stand in. Make it 2" across or more, or make it a hut.')
    if not building.doors:
        raise BadInput(
            f"{name} has no door in an outside wall. Give it one, as in "
            f"doors = [{_told(_middle_of_longest_wall(floor))}], or make it a hut, which is solid."
        )
    blocked, sharp = grown(building.walls, _PASSAGE, 4), _sharp_corners(floor)
    for door in building.doors:
        ways = in_order(grown(shapely.Point(door), DOOR_WIDTH, 4) - blocked)
        clear = all(math.dist(door, corner) >= _ROOM for corner in sharp)
        faces_room = clear and room.dwithin(shapely.Point(door), _ROOM + 0.1)
        if not (faces_room and any(way.intersects(room) and not floor.contains(way) for way in ways)):
            raise BadInput(
                f"no base can pass the door at {_told(door)}. Move it further from the corner, "
                f'to where the wall has {DOOR_WIDTH:g}" for it.'
            )


def _sharp_corners(floor: Polygon) -> list[Point]:
    """Where the outside wall turns by more than 60°."""
    ring = corners_of(floor.exterior)[:-1]
    return [
        b
        for a, b, c in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        if (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1])
        < math.dist(a, b) * math.dist(b, c) / 2
    ]


def _middle_of_longest_wall(floor: Polygon) -> Point:
    corners = corners_of(floor.exterior)
    (ax, ay), (bx, by) = max(pairwise(corners), key=lambda wall: math.dist(*wall))
    return ((ax + bx) / 2, (ay + by) / 2)


def _told(place: Point) -> str:
    return f"[{round(place[0], 2) + 0.0:g}, {round(place[1], 2) + 0.0:g}]"
