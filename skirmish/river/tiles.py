"""The tiles, as profiles/river-tiles.toml lists them. Sides count clockwise from 0 in the north."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml

Shape = Literal["spring", "lake", "fork", "straight", "curve", "land"]
Cell = tuple[int, int]

INCHES = 12.0  # across a tile, on the table
STEPS: tuple[Cell, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = ("ne", "se", "sw", "nw")  # each follows the side of the same number


@dataclass(frozen=True)
class Tile:
    shape: Shape
    edges: str  # north, east, south, west: W water, F field, R road, C city
    features: tuple[str, ...] = ()
    fields: tuple[int, ...] = ()  # one corner of each
    cities: int = 1  # how many separate cities its city edges form


@dataclass(frozen=True)
class Laid:
    """A tile in its place. y grows northward."""

    tile: Tile
    x: int
    y: int
    turns: int = 0  # quarter turns clockwise

    @property
    def cell(self) -> Cell:
        return (self.x, self.y)

    @property
    def edges(self) -> str:
        return turned(self.tile.edges, self.turns)

    def sides(self, edge: str) -> list[int]:
        return [side for side, letter in enumerate(self.edges) if letter == edge]

    def cities(self) -> list[list[int]]:
        """The sides of each city on the tile."""
        sides = self.sides("C")
        return [sides] if sides and self.tile.cities == 1 else [[side] for side in sides]


@dataclass(frozen=True)
class TileSet:
    first: tuple[Tile, ...]  # River I
    second: tuple[Tile, ...]  # River II
    land: tuple[Tile, ...]
    claims: int


def turned(edges: str, turns: int) -> str:
    return edges[-turns:] + edges[:-turns] if turns else edges


def opposite(side: int) -> int:
    return (side + 2) % 4


def beyond(cell: Cell, side: int) -> Cell:
    return (cell[0] + STEPS[side][0], cell[1] + STEPS[side][1])


@cache
def tile_set() -> TileSet:
    listed = read_toml(shipped("profiles", "river-tiles.toml"))

    def copies(rows: list[dict[str, Any]], count: str) -> tuple[Tile, ...]:
        return tuple(_tile(row) for row in rows for _ in range(row.get(count, 0)))

    first, second = copies(listed["river"], "first"), copies(listed["river"], "second")
    return TileSet(first, second, copies(listed["land"], "count"), listed["claims"])


def _tile(row: dict[str, Any]) -> Tile:
    fields = tuple(CORNERS.index(corner) for corner in row.get("fields", ()))
    features = tuple(row.get("features", ()))
    return Tile(row.get("shape", "land"), row["edges"], features, fields, row.get("cities", 1))
