"""Measurements for laying out hills and buildings on a real table."""

import math
from collections.abc import Iterator

import shapely
from shapely import Polygon

from skirmish.draw.terrain.houses import doorways
from skirmish.reports.document import TextTable
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.layout import Point
from skirmish.table.outlines import clipped, in_order
from skirmish.table.table import Table

_WINDS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def scenery_table(table: Table) -> TextTable | None:
    """Pieces that touch are listed as one, as the rules take them."""
    rows = [*_hills(table), *_buildings(table)]
    note = (
        "Inches run from the south-west corner. A hill is measured by its flat top, and "
        f'a door by its middle. Doors are {DOOR_WIDTH:g}" wide.'
    )
    return (
        TextTable("Hills and buildings", ("Piece", "Size", "East", "North", "Doors"), rows, note)
        if rows
        else None
    )


def _hills(table: Table) -> Iterator[tuple[str, ...]]:
    cloth = shapely.box(0, 0, table.layout.width, table.layout.depth)
    levels = [clipped(ground, cloth) for ground in table.layers.heights]
    for level, ground in enumerate(levels, 1):
        for top in reversed(in_order(ground)):
            if level == len(levels) or (top - levels[level]).area > 0.01:  # or it is all higher still
                yield f"Hill, level {level}", *_extent(top), ""


def _buildings(table: Table) -> Iterator[tuple[str, ...]]:
    for building in reversed(table.buildings):
        doors = (
            f"{_WINDS[round(door.outward / math.tau * 8) % 8]} wall, at {_place(door.at)}"
            for door in doorways(building)
        )
        yield "Building", *_extent(building.floor), "; ".join(doors)


def _extent(shape: Polygon) -> tuple[str, str, str]:
    x0, y0, x1, y1 = shape.bounds
    pairs = ((x1 - x0, "by", y1 - y0), (x0, "to", x1), (y0, "to", y1))
    size, east, north = (f"{_inches(a)} {word} {_inches(b)}" for a, word, b in pairs)
    return size, east, north


def _place(at: Point) -> str:
    return f"{_inches(at[0])} east, {_inches(at[1])} north"


def _inches(length: float) -> str:
    return f'{round(length * 2) / 2:g}"'
