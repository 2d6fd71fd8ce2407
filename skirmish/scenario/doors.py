"""Where the editor puts a building's doors, and whether anybody can come in by them."""

import math
from collections.abc import Sequence
from contextlib import suppress

import shapely
from shapely import Polygon

from skirmish.files.errors import BadInput
from skirmish.table.buildings import Building, check_ways_in, nearest_on_wall
from skirmish.table.layout import Layout, Piece, Point
from skirmish.table.outlines import grown
from skirmish.table.paths import between, polar
from skirmish.table.table import Footing

_STEP = 1.0  # inches that a base must be able to go from a door, inwards and outwards
_JAMB = 1.2  # inches from the middle of a door to a corner


def can_be_entered(building: Building, footing: Footing) -> bool:
    def leads(door: Point, inside: bool) -> bool:
        steps = (polar(_STEP, k * math.tau / 24, door) for k in range(24))
        ways = (step for step in steps if shapely.contains_xy(building.floor, *step) == inside)
        return any(footing.cost((door, step)) < math.inf for step in ways)

    return any(leads(door, True) and leads(door, False) for door in building.doors)


def first_door(outline: Sequence[Point], layout: Layout) -> Point:
    """The middle of the longest wall that a base can pass, and that has clear ground before it."""
    in_the_way = ("hut", "cliff", "river", "lake", "building")
    others = [Polygon(piece.outline) for piece in layout.pieces if piece.kind in in_the_way]
    inland = grown(shapely.box(0, 0, layout.width, layout.depth), -1.9 * _STEP)

    def rank(wall: tuple[Point, Point]) -> tuple[bool, float, float]:
        middle = shapely.Point(between(*wall, 0.5))
        step = grown(middle, 1.5 * _STEP) - shapely.make_valid(Polygon(outline))
        blocked = not inland.contains(middle) or bool(shapely.intersects(others, step).any())
        return blocked, -round(math.dist(*wall), 1), middle.distance(inland.centroid)

    doors = [between(*wall, 0.5) for wall in sorted(_walls(outline), key=rank)]
    for door in doors[:12] if Polygon(outline).is_valid else ():
        with suppress(BadInput):
            check_ways_in([Piece("building", tuple(outline), doors=(door,))])
            return door
    return doors[0]


def door_near(outline: Sequence[Point], at: Point) -> Point:
    """The nearest place on a wall, kept clear of the corners."""
    index, share = _on_wall(outline, at)
    wall = _walls(outline)[index]
    margin = _JAMB / max(math.dist(*wall), 2 * _JAMB)
    return between(*wall, min(max(share, margin), 1 - margin))


def door_moved(door: Point, old: Sequence[Point], new: Sequence[Point]) -> Point:
    """Where a door is once the outline of its building has changed."""
    if len(old) != len(new):
        return nearest_on_wall(Polygon(new), door)
    index, share = _on_wall(old, door)
    return between(*_walls(new)[index], share)


def _walls(outline: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(outline, [*outline[1:], outline[0]], strict=True))


def _on_wall(outline: Sequence[Point], at: Point) -> tuple[int, float]:
    """The index of the nearest wall, and the share of the way along it."""
    walls, place = shapely.linestrings(_walls(outline)), shapely.Point(at)
    index = int(shapely.distance(walls, place).argmin())
    return index, walls[index].project(place) / (walls[index].length or 1)
