"""The pen-and-wash signs of an explorer's chart. `size` is the pixels across two hexes."""

import math
import random
from collections.abc import Callable
from functools import lru_cache

import pygame

from skirmish.draw.colours import BLOOD, GOLD, INK, IVORY, Colour, lit
from skirmish.draw.pen import Pen, oval_points
from skirmish.table.layout import Point

WATER: Colour = (150, 188, 194)
BLUE_INK: Colour = (42, 88, 128)
WASHES: dict[str, Colour] = {
    "veldt": (206, 192, 106),
    "desert": (232, 186, 116),
    "jungle": (104, 150, 84),
    "swamp": (128, 168, 140),
    "mountain": (174, 140, 108),
    "jungle-mountain": (104, 136, 84),
    "jungle-swamp": (92, 148, 116),
    "lake": (190, 192, 130),
}
VARIANTS = 5
_SEPIA: Colour = (92, 66, 40)
_LEAF: Colour = (76, 120, 62)
_SPOTS = ((0.0, 0.3), (-0.27, 0.14), (0.27, 0.16), (0.0, -0.02), (-0.26, -0.2), (0.26, -0.19), (0.0, -0.36))


@lru_cache(maxsize=160)
def wash(terrain: str, size: int, variant: int, strength: int) -> pygame.Surface:
    rng, pen = random.Random(variant), Pen.square(size, 1.0, WASHES[terrain])
    edge = [(0.6 + rng.uniform(-0.03, 0.03)) * (1 if k % 2 == 0 else 0.9) for k in range(12)]
    pen.polygon((*lit(WASHES[terrain], rng.uniform(-0.03, 0.05)), strength), _radial(edge))
    return pygame.transform.box_blur(pen.finish(), max(1, size // 28))


@lru_cache(maxsize=160)
def country(terrain: str, size: int, variant: int) -> pygame.Surface:
    rng, pen = random.Random(variant * 7 + len(terrain)), Pen.square(size, 1.0, _SEPIA)
    spots = [(x + rng.uniform(-0.05, 0.05), y + rng.uniform(-0.04, 0.04)) for x, y in _SPOTS]
    signs: dict[str, list[Callable[[Pen], None] | None]] = {
        "veldt": [_tuft, _acacia, None, _tuft, None, _tuft, None],
        "desert": [_dune, None, None, _dune, None, None, None],
        "jungle": [_tree] * 7,
        "swamp": [_reeds, _reeds, None, _reeds, None, _reeds, _reeds],
        "jungle-swamp": [_tree, _reeds, _tree, _reeds, _tree, _reeds, _tree],
        "mountain": [None, _hill, _hill, None, _hill, _hill, None],
        "jungle-mountain": [_tree, _hill, _hill, _tree, _tree, _hill, _tree],
    }
    kinds = signs.get(terrain, [])
    if terrain in ("veldt", "desert", "swamp"):
        rng.shuffle(kinds)
    for _ in range(26 if terrain == "desert" else 0):
        pen.disc((*_SEPIA, 130), (rng.uniform(-0.45, 0.45), rng.uniform(-0.42, 0.42)), 0.009)
    for sign, pen.shift in zip(kinds, spots, strict=False):
        pen.grow = rng.uniform(0.85, 1.1)
        if sign:
            sign(pen)
    return pen.finish()


def _tuft(pen: Pen) -> None:
    for lean in (-0.05, 0, 0.05):
        pen.line((104, 104, 48), [(lean * 0.4, 0), (lean, 0.07 - abs(lean) * 0.4)], 0.016)


def _acacia(pen: Pen) -> None:
    pen.line(_SEPIA, [(-0.04, 0.07), (0, 0), (0, -0.06), (0, 0), (0.05, 0.07)], 0.016)
    pen.oval((108, 128, 62), (0, 0.085), 0.11, 0.032, edge=0.006)


def _dune(pen: Pen) -> None:
    crest = [(-0.13, -0.02), (-0.06, 0.02), (0.0, 0.035), (0.06, 0.01), (0.13, -0.02)]
    pen.line((158, 112, 58), crest, 0.016)


def _tree(pen: Pen) -> None:
    pen.line(_SEPIA, [(0, -0.1), (0, 0)], 0.022)
    for colour, grown in (((40, 66, 36), 0.012), (_LEAF, 0)):
        for at in ((-0.05, 0.01), (0.05, 0.01), (0, 0.055)):
            pen.disc(colour, at, 0.058 + grown)
    pen.disc(lit(_LEAF, 0.25), (-0.025, 0.06), 0.03)


def _reeds(pen: Pen) -> None:
    pen.line(BLUE_INK, [(-0.1, -0.03), (0.1, -0.03)], 0.014)
    pen.line(BLUE_INK, [(-0.05, -0.065), (0.06, -0.065)], 0.012)
    for lean in (-0.07, -0.025, 0.025, 0.07):
        pen.line((48, 84, 56), [(lean * 0.5, -0.03), (lean, 0.1 - abs(lean) * 0.7)], 0.015)


def _hill(pen: Pen, snow: bool = False) -> None:
    top, left, right = (0.0, 0.2), (-0.21, -0.09), (0.21, -0.09)
    pen.polygon((224, 204, 164), [left, top, right])
    pen.polygon((138, 106, 74), [top, (0.035, 0.07), (-0.01, 0.0), (0.05, -0.09), right])
    if snow:
        pen.polygon(IVORY, [top, (-0.08, 0.09), (-0.03, 0.11), (0.01, 0.07), (0.075, 0.1)])
    pen.line(INK, [left, top, right], 0.016 / pen.grow)


@lru_cache(maxsize=80)
def sign(kind: str, size: int) -> pygame.Surface:
    """A peak, an oasis, a cataract, a port, a source, a wonder, or the huts of friends, enemies or others."""
    pen = Pen.square(size, 1.0, _SEPIA)
    if kind == "peak":
        pen.grow = 1.6
        _hill(pen, snow=True)
    elif kind == "oasis":
        pen.oval(WATER, (0, -0.08), 0.17, 0.07, edge=0.012)
        pen.line(_SEPIA, [(0.08, -0.05), (0.06, 0.08), (0.02, 0.2)], 0.026)
        for x, y in ((-0.15, 0.13), (-0.11, 0.26), (0.12, 0.27), (0.18, 0.14)):
            pen.line(_LEAF, [(0.02, 0.2), ((x + 0.02) / 2, (y + 0.2) / 2 + 0.035), (x, y)], 0.034)
    elif kind == "cataract":
        pen.disc(IVORY, (0, 0), 0.11, 0.012)
        for x in (-0.05, 0, 0.05):
            pen.line(BLUE_INK, [(x - 0.015, 0.065), (x + 0.01, 0.02), (x + 0.012, -0.065)], 0.022)
    elif kind == "port":
        pen.disc(IVORY, (0, 0), 0.17, 0.025)
        pen.disc(BLOOD, (0, 0), 0.11)
    elif kind in ("source", "wonder"):
        pen.polygon(WATER if kind == "source" else GOLD, _radial([0.19, 0.08] * 5), 0.018)
    else:
        _village(pen, {"friends": IVORY, "enemies": BLOOD}.get(kind))
    return pen.finish()


def _village(pen: Pen, flag: Colour | None) -> None:
    if flag:
        pen.line(INK, [(0, 0), (0, 0.33)], 0.016)
        pen.polygon(flag, [(0, 0.33), (0.2, 0.27), (0, 0.2)], 0.012)
    for pen.shift in ((-0.09, 0.02), (0.09, -0.01)):
        pen.polygon((196, 130, 84), [(-0.07, -0.08), (0.07, -0.08), (0.07, 0.02), (-0.07, 0.02)], 0.014)
        pen.polygon((236, 208, 130), [(-0.105, 0.01), (0.105, 0.01), (0, 0.15)], 0.014)


def _radial(reaches: list[float]) -> list[Point]:
    """Corners at these distances from the middle, evenly spaced clockwise from the top."""
    step = math.tau / len(reaches)
    return [(far * math.sin(k * step), far * math.cos(k * step)) for k, far in enumerate(reaches)]


@lru_cache(maxsize=4)
def compass(size: int) -> pygame.Surface:
    pen = Pen.square(size, 1.0, _SEPIA)
    for radius in (0.62, 0.56):
        ring = list(oval_points((0, 0), radius, radius, count=60))
        pen.line(_SEPIA, [*ring, ring[0]], 0.012)
    for k in (1, 3, 5, 7, 0, 2, 4, 6):
        pen.turn, long = k * math.tau / 8, 0.58 if k % 2 else 0.95
        pen.polygon(IVORY, [(0, 0), (-0.1, 0.1), (0, long)], 0.01)
        pen.polygon(_SEPIA if k else BLOOD, [(0, 0), (0.1, 0.1), (0, long)], 0.01)
    return pen.finish()


@lru_cache(maxsize=24)
def party(size: int, colour: Colour) -> pygame.Surface:
    """A sun helmet on a counter."""
    pen = Pen.square(size, 1.0, _SEPIA)
    pen.disc((20, 12, 6, 70), (0.04, -0.05), 0.32)
    pen.disc(IVORY, (0, 0), 0.29, 0.018)
    pen.disc(colour, (0, 0), 0.255)
    dome = list(oval_points((0, -0.03), 0.125, 0.18, count=20))[:11]
    pen.oval(IVORY, (0, -0.06), 0.2, 0.055, edge=0.01)
    pen.polygon(IVORY, dome, 0.012)
    pen.line(GOLD, [(-0.11, 0.0), (0.11, 0.0)], 0.035)
    return pen.finish()
