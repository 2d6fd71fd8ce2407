"""A table as plain data. Inches run east and north from the south-west corner."""

import math
from dataclasses import dataclass
from typing import Any, Literal, get_args

Point = tuple[float, float]
Path = tuple[Point, ...]
Edge = Literal["north", "east", "south", "west"]
Region = Literal["veldt", "jungle", "swamp", "desert", "mountain"]

EDGES: tuple[Edge, ...] = get_args(Edge)
REGIONS: tuple[Region, ...] = get_args(Region)
OPPOSITE: dict[Edge, Edge] = {"north": "south", "east": "west", "south": "north", "west": "east"}
BEARINGS: dict[Edge, float] = {"east": 0.0, "north": math.pi / 2, "west": math.pi, "south": -math.pi / 2}
# A look changes only how a piece is drawn. The rules use its kind.
PIECE_LOOKS = ("tent", "mission", "stores")

SMALLEST_TABLE = 6
LARGEST_TABLE = 240
SMALLEST_GENERATED, LARGEST_GENERATED = 24, 120
HIGHEST_LEVEL = 3
MOST_PIECES = 500
MOST_DOORS = 20  # in one piece
MOST_CORNERS = 1000  # in one outline
MOST_CORNERS_IN_ALL = 20_000


@dataclass(frozen=True)
class Piece:
    kind: str
    outline: tuple[Point, ...]
    look: str = ""
    level: int = 1  # of a hill
    doors: tuple[Point, ...] = ()  # of a building

    def entry(self) -> dict[str, Any]:
        """As a scenario file has it."""
        entry: dict[str, Any] = {"kind": self.kind} | ({"look": self.look} if self.look else {})
        if self.kind == "hill":
            entry["level"] = self.level
        if self.kind == "building":
            entry["doors"] = list(map(list, self.doors))
        return entry | {"outline": list(map(list, self.outline))}


@dataclass(frozen=True)
class Layout:
    width: float
    depth: float
    pieces: tuple[Piece, ...] = ()
    region: Region = "veldt"

    @property
    def centre(self) -> Point:
        return (self.width / 2, self.depth / 2)

    def beside(self, edge: Edge, point: Point, inset: float = 0.0) -> Point:
        """The place `inset` inches from an edge that is nearest to a point."""
        x, y = point
        return {
            "north": (x, self.depth - inset),
            "east": (self.width - inset, y),
            "south": (x, inset),
            "west": (inset, y),
        }[edge]

    def strip(self, edge: Edge, inches: float) -> tuple[Point, ...]:
        """The outline of the ground within some inches of an edge."""
        x0, y0, x1, y1 = {
            "north": (0.0, max(0.0, self.depth - inches), self.width, self.depth),
            "east": (max(0.0, self.width - inches), 0.0, self.width, self.depth),
            "south": (0.0, 0.0, self.width, min(self.depth, inches)),
            "west": (0.0, 0.0, min(self.width, inches), self.depth),
        }[edge]
        return ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
