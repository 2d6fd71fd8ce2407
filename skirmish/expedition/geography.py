"""The map's outlines, turned into hexes: the land, the ports, and what is known before anyone sets out."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, cast

import shapely
from pydantic import Field

from skirmish.arithmetic import sin
from skirmish.expedition import hexes
from skirmish.files.errors import BadInput, fold
from skirmish.files.models import FileModel, Label, Number, Whole, one_of

Terrain = Literal["veldt", "desert", "jungle", "swamp", "mountain", "jungle-mountain", "jungle-swamp", "lake"]
_Place = tuple[Annotated[Number, Field(ge=-20, le=99)], Annotated[Number, Field(ge=-40, le=69)]]
_Sold = Annotated[str, one_of("thing to sell", ["arab", "boer", "mercenary", "horse", "camel", "canoe"])]
_EVERY_HEX = [row * 100 + column for row in range(2, 70) for column in range(1, 63)]


class Port(FileModel):
    name: Label
    at: _Place
    sells: list[_Sold] = Field(default_factory=list)


class River(FileModel):
    name: Label
    basin: Annotated[Whole, Field(ge=1, le=200)]
    points: Annotated[Whole, Field(ge=0, le=1_000_000)]
    course: Annotated[list[_Place], Field(min_length=2, max_length=200)]


class Map(FileModel):
    known_north_of: Number
    known_south_of: Number
    coast: Annotated[list[_Place], Field(min_length=3, max_length=2000)]
    ports: Annotated[list[Port], Field(min_length=1, max_length=50)]
    other_shores: list[Annotated[list[_Place], Field(min_length=3, max_length=2000)]]
    country: dict[str, list[_Place]]
    rivers: Annotated[list[River], Field(max_length=50)]


@dataclass(frozen=True)
class KnownRiver:
    name: str
    mouth: int  # its last hex before the sea
    hexes: int  # the size of its basin, including the known hexes
    points: int


@dataclass(frozen=True)
class Geography:
    land: frozenset[int]
    known: dict[int, Terrain]
    ports: dict[int, Port]
    flows: dict[int, int]
    rivers: tuple[KnownRiver, ...]
    depth: dict[int, int]  # hexes from the known world


def geography(map: Map) -> Geography:
    return _geography(map.model_dump_json())


@lru_cache(maxsize=4)
def _geography(text: str) -> Geography:
    map = Map.model_validate_json(text)
    for what, things in (("ports", map.ports), ("rivers", map.rivers)):
        if len({fold(thing.name) for thing in things}) < len(things):
            raise BadInput(f"map, {what}: two of them have the same name.")
    outline = shapely.Polygon(map.coast)
    if not outline.is_valid:
        raise BadInput("map, coast: the outline crosses itself.")
    places = [hexes.centre(hex) for hex in _EVERY_HEX]
    inside = shapely.contains_xy(outline.buffer(0.2), places)
    land = frozenset(hex for hex, within in zip(_EVERY_HEX, inside, strict=True) if within)
    if not land:
        raise BadInput("map, coast: it holds no hex.")
    ports = {_ashore(port.at, land, f"ports ({port.name})"): port for port in map.ports}
    if len(ports) < len(map.ports):
        raise BadInput("map, ports: two of them are in the same hex.")
    known = set(ports) | {
        hex
        for hex in land
        if not map.known_south_of <= _ragged_latitude(hex) <= map.known_north_of
        or not land.issuperset(hexes.around(hex))
    }
    flows, rivers = dict[int, int](), []
    courses = [_course(river, land) for river in map.rivers]
    known.update(hex for course in courses for hex in course[1:-1])
    for river, course in zip(map.rivers, courses, strict=True):
        if course[-1] in known or flows.keys() & set(course):
            raise BadInput(
                f"map, rivers ({river.name}): it must end in a blank hex, and cross no other river."
            )
        flows.update({upper: lower for lower, upper in pairwise(course)})
        rivers.append(KnownRiver(river.name, course[1], len(course) - 2 + river.basin, river.points))
    samples = [(place, cast(Terrain, terrain)) for terrain, places in map.country.items() for place in places]
    if not samples:
        raise BadInput("map, country: it needs at least one place.")
    terrain = {
        hex: min(samples, key=lambda sample: math.dist(sample[0], hexes.centre(hex)))[1]
        for hex in sorted(known)
    }
    return Geography(land, terrain, ports, flows, tuple(rivers), _depths(land, known))


def _ragged_latitude(hex: int) -> float:
    """The hex's latitude plus a ripple, so that the edge of the known world is not a straight line."""
    longitude, latitude = hexes.centre(hex)
    return latitude + sin(longitude / 2.3 + 1) * 0.9 + sin(longitude / 1.1) * 0.4


def _ashore(place: hexes.Place, land: frozenset[int], what: str) -> int:
    near = [hex for hex in (hexes.at(place), *hexes.around(hexes.at(place))) if hex in land]
    if not near:
        raise BadInput(f"map, {what}: {list(place)} is out at sea.")
    return hexes.nearest(near, place)


def _course(river: River, land: frozenset[int]) -> list[int]:
    """The river's hexes in order upstream, starting from a sea hex."""
    stops = [_ashore(place, land, f"rivers ({river.name})") for place in river.course]
    course = stops[:1]
    for stop in stops[1:]:
        while course[-1] != stop:
            step = hexes.nearest(hexes.around(course[-1]), hexes.centre(stop))
            course = [*course[: course.index(step)], step] if step in course else [*course, step]
    sea = [hex for hex in hexes.around(course[0]) if hex not in land]
    if not sea or len(course) < 2 or not land.issuperset(course):
        raise BadInput(f"map, rivers ({river.name}): it must start on the coast, and run inland.")
    return [max(sea, key=lambda hex: math.dist(hexes.centre(hex), hexes.centre(course[1]))), *course]


def _depths(land: frozenset[int], known: set[int]) -> dict[int, int]:
    depth, queue = dict.fromkeys(known, 0), sorted(known)
    for hex in queue:
        for near in hexes.around(hex):
            if near in land and near not in depth:
                depth[near] = depth[hex] + 1
                queue.append(near)
    return depth
