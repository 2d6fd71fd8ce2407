"""The hex grid. A hex is its row times 100 plus its column, as on a printed wargame map."""

import math
from collections.abc import Iterable
from functools import cache

from skirmish.arithmetic import cos_sin

Place = tuple[float, float]  # longitude and latitude
WIDTH = 1.45  # degrees, or about 100 miles
_ROW = WIDTH * math.sqrt(3) / 2
_WEST, _NORTH = -24.0, 44.0
COMPASS = ("north-east", "east", "south-east", "south-west", "west", "north-west")


def centre(hex: int) -> Place:
    row, column = divmod(hex, 100)
    return _WEST + WIDTH * (column + row % 2 / 2), _NORTH - _ROW * row


@cache
def around(hex: int) -> tuple[int, ...]:
    """The neighbours across hexsides 1 to 6, which run clockwise from the north-east."""
    odd = hex // 100 % 2
    return hex - 100 + odd, hex + 1, hex + 100 + odd, hex + 99 + odd, hex - 1, hex - 101 + odd


def side(hex: int, neighbour: int) -> int:
    return around(hex).index(neighbour) + 1


def sides_apart(one: int, other: int) -> int:
    """How far apart two hexsides are: 3 if they are opposite."""
    return min((one - other) % 6, (other - one) % 6)


def bearing(hex: int, neighbour: int) -> str:
    return COMPASS[side(hex, neighbour) - 1]


def nearest(hexes: Iterable[int], place: Place) -> int:
    return min(hexes, key=lambda hex: math.dist(centre(hex), place))


def way_to(hex: int, other: int) -> str:
    """The compass point closest to the direction of `other`, at any distance."""
    return bearing(hex, nearest(around(hex), centre(other)))


def at(place: Place) -> int:
    near = round((_NORTH - place[1]) / _ROW) * 100 + round((place[0] - _WEST) / WIDTH)
    return nearest((near, *around(near)), place)


def distance(one: int, other: int) -> int:
    (row, column), (other_row, other_column) = divmod(one, 100), divmod(other, 100)
    down, across = other_row - row, other_column - other_row // 2 - column + row // 2
    return max(abs(down), abs(across), abs(down + across))


def corners(hex: int) -> list[Place]:
    x, y = centre(hex)
    reach = WIDTH / math.sqrt(3)
    turns = (cos_sin(k * math.tau / 6) for k in range(6))
    return [(x + reach * east, y + reach * north) for north, east in turns]
