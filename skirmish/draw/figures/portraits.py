"""A character's head and shoulders, in its miniature's costume. Its name seeds its features."""

from functools import lru_cache
from random import Random

import pygame

from skirmish.draw.colours import GOLD, INK, IVORY, SIDE_COLOURS, Colour, lit, mix
from skirmish.draw.figures.costumes import COSTUMES, Costume
from skirmish.draw.figures.miniatures import Look
from skirmish.draw.pen import Pen, oval_points
from skirmish.table.layout import Point
from skirmish.table.paths import polar

_EDGE = 0.022
_DYES: tuple[Colour, ...] = ((226, 196, 96), (226, 214, 180), (54, 70, 130), (168, 60, 44), (62, 116, 84))
_HAIRS: tuple[Colour, ...] = ((38, 30, 28), (96, 62, 36), (150, 96, 48), (176, 172, 166))


def has_a_face(look: Look) -> bool:
    return look.character and look.figure in COSTUMES


@lru_cache(maxsize=32)
def portrait(look: Look, side: int, name: str, size: int) -> pygame.Surface:
    costume, rng, pen = COSTUMES[look.figure], Random(name), Pen.square(size, 1.0)
    if look.figure == "healer":  # every queen and priestess is drawn from this one
        hat, colour, coat = rng.choice(("plumes", "turban", "band")), *rng.sample(_DYES, 2)
        costume = costume._replace(hat=hat, hat_colour=colour, coat=coat)
    skin = lit(costume.skin, 0.08 + rng.uniform(-0.04, 0.08))
    hair = rng.choice(_HAIRS if sum(costume.skin) > 500 else _HAIRS[:1])
    hair = _HAIRS[-1] if look.figure in ("elder", "headman") else hair
    pen.polygon(mix(SIDE_COLOURS[side], IVORY, 0.62), _square(1))
    pen.disc(mix(SIDE_COLOURS[side], IVORY, 0.76), (0, 0.05), 0.86)
    _behind(pen, costume, hair)
    _shoulders(pen, costume, skin)
    _face(pen, skin, hair, rng, bearded=look.figure not in ("lady", "healer"))
    _hat(pen, costume)
    pen.line(INK, [*_square(1), _square(1)[0]], 0.14)
    pen.line(GOLD, [*_square(0.94), _square(0.94)[0]], 0.035)
    return pen.finish()


def _square(half: float) -> list[Point]:
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


def _crown(at: Point, across: float, up: float) -> list[Point]:
    """The top half of an oval."""
    return list(oval_points(at, across, up))[:15]


def _behind(pen: Pen, costume: Costume, hair: Colour) -> None:
    if costume.hat == "plumes":
        for k in range(-2, 3):
            angle, colour = 1.571 + 0.3 * k, lit(costume.hat_colour, 0.1 * (k % 2))
            pen.oval(colour, polar(0.6, angle, (0, 0.05)), 0.3, 0.09, angle, _EDGE)
    elif costume.hat == "mane":
        for k in range(13):
            angle, colour = -0.3 + 0.312 * k, lit(costume.hat_colour, -0.12 * (k % 2))
            pen.oval(colour, polar(0.44, angle, (0, 0.1)), 0.24, 0.09, angle, _EDGE)
    elif costume.hat == "feather":
        pen.oval(costume.hat_colour, (0.24, 0.6), 0.32, 0.075, 1.25, _EDGE)
    elif costume.extra == "skirt":
        pen.oval(hair, (0, -0.02), 0.44, 0.42, edge=_EDGE)


def _shoulders(pen: Pen, costume: Costume, skin: Colour) -> None:
    pen.line(lit(skin, -0.16), [(0, -0.2), (0, -0.6)], 0.34, _EDGE)
    pen.dome(costume.coat or skin, (0, -1.05), 0.86, 0.52, edge=_EDGE)
    pen.polygon(lit(skin, -0.16), [(-0.17, -0.5), (0.17, -0.5), (0, -0.74)])
    if costume.extra in ("belt", "quiver"):
        pen.line(costume.trim, [(-0.46, -0.64), (0.2, -1.1)], 0.12, _EDGE)
    elif costume.extra == "stripes":
        for side in (-1, 1):
            pen.line(costume.trim, [(0.34 * side, -0.61), (0.62 * side, -0.72)], 0.09, _EDGE)
    else:
        for k in range(9):
            bead = polar(0.34, 3.5 + 0.303 * k, (0, -0.48))
            pen.disc(IVORY if k % 2 else costume.hat_colour, bead, 0.045, _EDGE / 2)


def _face(pen: Pen, skin: Colour, hair: Colour, rng: Random, bearded: bool) -> None:
    wide, shade = rng.uniform(0.31, 0.36), lit(skin, -0.3)
    for side in (-1, 1):
        pen.oval(lit(skin, -0.1), (side * wide, -0.03), 0.055, 0.09, edge=_EDGE)
    pen.oval(lit(skin, -0.1), (0, -0.02), wide, 0.44, edge=_EDGE)
    pen.oval(skin, (-0.025, 0), wide - 0.035, 0.41)
    whiskers = rng.choice(("", "moustache", "beard")) if bearded else ""
    if whiskers == "beard":
        jaw = list(oval_points((0, -0.08), wide, 0.44))[15:]
        pen.polygon(hair, [*jaw, (0.14, -0.19), (-0.14, -0.19)])
    apart, frown = rng.uniform(0.13, 0.15), rng.uniform(-0.01, 0.03)
    for side in (-1, 1):
        pen.oval(IVORY, (side * apart, 0.03), 0.062, 0.03, edge=_EDGE / 2)
        pen.disc(INK, (side * apart + 0.008, 0.033), 0.03)
        pen.line(hair, [(side * 0.07, 0.115 - frown), (side * 0.16, 0.13), (side * 0.23, 0.11)], 0.032)
        if whiskers:
            pen.line(hair, [(side * 0.02, -0.19), (side * 0.11, -0.205), (side * 0.17, -0.24)], 0.055)
    pen.line(shade, [(0.03, 0.02), (0.06, -0.11), (0, -0.14), (-0.05, -0.12)], 0.025)
    pen.line(mix(shade, (130, 50, 44), 0.4), [(-0.09, -0.27), (0, -0.275), (0.09, -0.27)], 0.032)
    pen.polygon(hair, [*_crown((0, 0.14), wide, 0.32), (-0.2, 0.27), (0.2, 0.27)])


def _hat(pen: Pen, costume: Costume) -> None:
    hat, colour = costume.hat, costume.hat_colour
    if hat in ("helmet", "slouch", "sun-hat"):
        brim, tall = (0.52, 0.56) if hat == "helmet" else (0.7, 0.38)
        pen.oval(lit(colour, -0.14), (0, 0.25), brim, 0.085, edge=_EDGE)
        pen.polygon(colour, _crown((0, 0.28), 0.38, tall), _EDGE)
        pen.line(lit(colour, -0.3) if hat != "sun-hat" else costume.trim, [(-0.33, 0.34), (0.33, 0.34)], 0.08)
    elif hat in ("fez", "kepi"):
        tall = 0.76 if hat == "fez" else 0.6
        pen.polygon(colour, [(-0.33, 0.26), (0.33, 0.26), (0.25, tall), (-0.25, tall)], _EDGE)
        if hat == "fez":
            pen.line(INK, [(0, tall), (0.28, tall - 0.03), (0.36, 0.44)], 0.045)
        else:
            pen.oval(INK, (0, 0.24), 0.35, 0.06)
    elif hat == "turban":
        for y, across, tilt in ((0.56, 0.28, 0.0), (0.42, 0.42, -0.2), (0.33, 0.43, 0.16)):
            pen.oval(lit(colour, tilt * 0.3), (0, y), across, 0.14, tilt, _EDGE)
    elif hat == "cap":
        pen.polygon(colour, _crown((0, 0.26), 0.34, 0.28), _EDGE)
    elif hat not in ("bare", "load"):
        pen.line(colour if hat == "band" else GOLD, [(-0.31, 0.24), (0, 0.29), (0.31, 0.24)], 0.08, _EDGE)
