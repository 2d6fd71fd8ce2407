"""Badges for a unit's state. Each has its own shape, so none relies on colour."""

import math
from functools import lru_cache

import pygame

from skirmish.draw.colours import BLOOD, GOLD, INK, IVORY, Colour
from skirmish.draw.pen import Pen, oval_points
from skirmish.table.paths import polar

MARKS: dict[str, Colour] = {
    "leader": INK,
    "wanted": (110, 44, 120),
    "captive": (70, 70, 78),
    "carrying": (176, 120, 30),
    "leading": (176, 120, 30),
    "prone": (128, 92, 48),
    "hidden": (44, 96, 56),
    "broken": BLOOD,
    "holding": (36, 84, 128),
    "engaged": (150, 84, 20),
    "empty": (120, 60, 50),
    "ordered": (40, 120, 84),
    "done": (92, 88, 84),
}


@lru_cache(maxsize=64)
def mark(name: str, size: int) -> pygame.Surface:
    pen = Pen.square(size, 1.0)
    pen.disc(IVORY, (0, 0), 0.92, 0.07)
    pen.disc(MARKS[name], (0, 0), 0.8)
    if name == "leader":
        pen.polygon(GOLD, [polar(0.3 if k % 2 else 0.72, math.pi / 2 + k * math.pi / 5) for k in range(10)])
    elif name == "wanted":
        pen.polygon(IVORY, [(0, 0.62), (0.46, 0), (0, -0.62), (-0.46, 0)])
    elif name in ("captive", "leading"):
        for x in (-0.34, 0.0, 0.34):
            pen.line(IVORY, [(x, -0.48), (x, 0.48)], 0.14)
    elif name == "carrying":
        pen.polygon(IVORY, [(-0.48, -0.38), (0.48, -0.38), (0.48, 0.38), (-0.48, 0.38)], 0.06)
        for side in (-1, 1):
            pen.line(INK, [(-0.48, side * 0.38), (0.48, -side * 0.38)], 0.07)
    elif name == "prone":
        pen.polygon(IVORY, [(-0.42, 0.42), (0.42, 0.42), (0, -0.14)])
        pen.line(IVORY, [(-0.46, -0.36), (0.46, -0.36)], 0.18)
    elif name == "hidden":
        pen.polygon(IVORY, list(oval_points((0, 0), 0.64, 0.34)))
        pen.disc(MARKS[name], (0, 0), 0.22)
        pen.line(IVORY, [(-0.46, -0.46), (0.46, 0.46)], 0.13)
    elif name == "broken":
        pen.line(IVORY, [(0, 0.5), (0, -0.08)], 0.24)
        pen.disc(IVORY, (0, -0.46), 0.14)
    elif name == "holding":
        pen.line(IVORY, [polar(0.4, k * math.tau / 16) for k in range(17)], 0.12)
        for k in range(4):
            pen.line(IVORY, [polar(0.2, k * math.pi / 2), polar(0.66, k * math.pi / 2)], 0.12)
    elif name == "engaged":
        for side in (-1, 1):
            pen.line(IVORY, [(side * 0.45, -0.45), (-side * 0.45, 0.45)], 0.14)
            pen.line(IVORY, [(side * 0.46, -0.14), (side * 0.14, -0.46)], 0.11)
    elif name == "empty":  # a cartridge, in outline
        outline = [(-0.22, -0.5), (-0.22, 0.2), (0, 0.56), (0.22, 0.2), (0.22, -0.5), (-0.22, -0.5)]
        pen.line(IVORY, outline, 0.12)
    elif name == "ordered":
        for y in (-0.34, 0.08):
            pen.line(IVORY, [(-0.42, y), (0, y + 0.36), (0.42, y)], 0.17)
    else:
        pen.line(IVORY, [(-0.42, 0), (-0.12, -0.32), (0.42, 0.34)], 0.2)
    return pen.finish()
