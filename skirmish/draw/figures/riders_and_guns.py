"""Horses and crewed guns seen from above, facing along x, on a base of radius 1."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from skirmish.draw.colours import Colour, lit
from skirmish.draw.figures import costumes
from skirmish.draw.figures.costumes import EDGE, Costume
from skirmish.draw.pen import Pen
from skirmish.table.layout import Point
from skirmish.table.paths import polar

RIDER, GUNNER = 0.72, 0.5  # figure scales, since their bases are wider than a man's
_COATS: tuple[Colour, ...] = ((140, 84, 44), (84, 56, 40))
_IRON: Colour = (58, 60, 66)
_BRASS: Colour = (218, 174, 72)
_CARRIAGE: Colour = (112, 126, 128)
_POSTS: tuple[tuple[Point, float], ...] = (  # where each of a crew stands, and which way he looks
    ((-0.62, 0.36), -0.3),
    ((-0.55, -0.5), 0.5),
    ((0.52, 0.62), -1.2),
    ((0.52, -0.62), 1.2),
    ((-0.12, 0.86), -1.0),
    ((-0.05, -0.88), 1.0),
)


@contextmanager
def placed(pen: Pen, at: Point, size: float, turn: float = 0.0) -> Iterator[None]:
    before = pen.shift, pen.grow, pen.turn
    pen.shift = polar(math.hypot(*at) * pen.grow, math.atan2(at[1], at[0]) + pen.turn)
    pen.grow, pen.turn = pen.grow * size, pen.turn + turn
    yield
    pen.shift, pen.grow, pen.turn = before


def rider(pen: Pen, costume: Costume, weapon: str, variant: int) -> None:
    coat, hair = _COATS[variant % 2], (34, 26, 22)
    for x, y in ((0.62, 0.2), (0.44, -0.22), (-0.86, -0.2), (-0.7, 0.24)):
        pen.oval(hair, (x, y * (-1) ** variant), 0.14, 0.07)
    pen.line(hair, [(-0.85, 0), (-1.1, 0.05), (-1.28, -0.04)], 0.13)
    pen.dome(coat, (-0.5, 0), 0.44, 0.33, edge=EDGE)
    pen.dome(coat, (0.06, 0), 0.56, 0.3, edge=EDGE / 2)
    pen.dome(coat, (0.66, 0), 0.36, 0.15, edge=EDGE)
    pen.dome(lit(coat, 0.06), (1.1, 0), 0.28, 0.13, edge=EDGE)
    pen.line((240, 234, 220), [(1.08, 0), (1.3, 0)], 0.05)
    pen.line(hair, [(0.36, 0), (0.92, 0.01)], 0.08)
    for side in (-1, 1):
        pen.oval(lit(coat, -0.4), (0.92, side * 0.13), 0.08, 0.04, side * 2.2)
        pen.line(hair, [(0.08, side * 0.3), (0.26, side * 0.36)], 0.13)
    with placed(pen, (-0.1, 0), RIDER):
        costumes.stand(pen, costume, weapon, variant)


def crewed(pen: Pen, costume: Costume, weapon: str, men: int) -> None:
    for number, (at, turn) in enumerate(_POSTS[:men]):
        with placed(pen, at, GUNNER, turn):
            costumes.stand(pen, costume, "", number)
    if weapon == "maxim":
        for foot in ((-0.5, 0.0), (0.42, 0.34), (0.42, -0.34)):
            pen.line(_IRON, [(0.1, 0.0), foot], 0.06, EDGE / 2)
        pen.polygon((150, 110, 60), [(-0.04, -0.14), (0.2, -0.14), (0.2, -0.4), (-0.04, -0.4)], EDGE)
        pen.line(_IRON, [(-0.2, 0), (1.15, 0)], 0.07, EDGE / 2)
        pen.line(_BRASS, [(0.3, 0), (0.95, 0)], 0.2, EDGE)
        pen.line(_IRON, [(-0.14, 0), (0.24, 0)], 0.18, EDGE)
        return
    wheeled, wood = weapon != "cannon", (134, 88, 44)
    pen.line(_CARRIAGE if wheeled else wood, [(0.1, 0), (-0.85 if wheeled else -0.4, 0)], 0.17, EDGE)
    pen.line(_CARRIAGE if wheeled else wood, [(0.1, -0.42), (0.1, 0.42)], 0.12, EDGE)
    for side in (-1, 1) if wheeled else ():
        pen.line(_CARRIAGE, [(-0.28, side * 0.42), (0.48, side * 0.42)], 0.1, EDGE)
        pen.line(_IRON, [(-0.28, side * 0.42), (0.48, side * 0.42)], 0.04)
    metal = _IRON if wheeled else _BRASS
    pen.polygon(metal, [(-0.2, 0.14), (1.05, 0.09), (1.05, -0.09), (-0.2, -0.14)], EDGE)
    pen.dome(metal, (-0.18, 0), 0.14)
    pen.line(lit(metal, 0.45), [(-0.1, 0.04), (0.98, 0.03)], 0.04)
    pen.line(lit(metal, -0.3), [(1.03, -0.1), (1.03, 0.1)], 0.07)
