"""Which two places a line of fire is drawn between."""

import math
from collections.abc import Sequence
from itertools import product

from skirmish.table.layout import Point
from skirmish.table.table import Table


def line_of_fire(table: Table, places: Sequence[Point], marks: Sequence[Point]) -> tuple[Point, Point]:
    """The nearest place and mark that see each other or, if none do, the nearest of all."""
    pairs = sorted(product(places, marks), key=lambda pair: math.dist(*pair))
    return next((pair for pair in pairs if table.sees(*pair)), pairs[0])
