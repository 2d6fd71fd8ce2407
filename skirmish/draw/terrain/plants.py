"""Trees, grass, thorns and stones seen from above. Each is painted within a circle of radius 1."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random

import pygame

from skirmish.draw.colours import PALETTES, Colour, Palette, lit, mix
from skirmish.draw.pen import Pen, shadow_of, sunlight
from skirmish.table.layout import Region
from skirmish.table.paths import between, polar

SPAN = 1.3  # half a sprite's width, in radii, with room for its shadow's blur
VARIANTS = 6


@lru_cache(maxsize=220)
def sprite(name: str, region: Region, variant: int, radius: int) -> tuple[pygame.Surface, pygame.Surface]:
    """A plant of some pixels' radius, and its shadow."""
    palette = PALETTES[region]
    edge = lit(palette.grass if name in ("tuft", "grass") else palette.leaf, -0.3)
    pen = Pen.square(2 * SPAN * radius, SPAN, edge)
    _PAINTERS[name](pen, palette, Random(f"{name}{variant}"))
    picture = pen.finish()
    return picture, shadow_of(picture, radius * 0.12, 60 if name in ("tuft", "grass", "reeds") else 115)


def _leafy(pen: Pen, leaf: Colour, rng: Random, boughs: int, leaves: int) -> None:
    clumps = []
    for k in range(boughs):
        at = polar(rng.uniform(0.45, 0.62), (k + rng.random() * 0.6) * math.tau / boughs)
        clumps.append((at, rng.uniform(0.3, 0.4)))
    for k in range(3):
        clumps.append((polar(rng.uniform(0.1, 0.26), k * 2.1 + rng.random()), rng.uniform(0.32, 0.42)))
    for at, size in clumps:
        pen.disc(lit(leaf, -0.55), at, size)
    for number, (at, size) in enumerate(clumps):
        height = sunlight(at) * 0.26 + (0.07 if number >= boughs else -0.05)
        pen.disc(lit(leaf, height - 0.32), at, size * 0.92)
        spots = [
            polar(size * math.sqrt(rng.random()) * 0.92, rng.uniform(0, math.tau)) for _ in range(leaves)
        ]
        for x, y in sorted(spots, key=sunlight):
            light = height + sunlight((x, y)) / size * 0.24 + rng.uniform(-0.07, 0.07)
            colour = mix(leaf, (196, 214, 96), light * 1.3) if light > 0 else lit(leaf, light)
            long = size * rng.uniform(0.2, 0.3) * math.sqrt(26 / leaves)
            pen.oval(colour, (at[0] + x, at[1] + y), long, long * 0.68, rng.uniform(0, math.pi))


def _tree(pen: Pen, palette: Palette, rng: Random) -> None:
    leaf = mix(
        palette.leaf, rng.choice([(104, 134, 44), (30, 92, 70), (70, 122, 44)]), rng.uniform(0.1, 0.55)
    )
    _leafy(pen, leaf, rng, 8, 40)


def _bush(pen: Pen, palette: Palette, rng: Random) -> None:
    _leafy(pen, mix(palette.leaf, (136, 144, 76), rng.uniform(0.0, 0.5)), rng, 5, 16)


def _palm(pen: Pen, palette: Palette, rng: Random) -> None:
    leaf = mix(palette.leaf, (124, 164, 60), 0.55)
    for reach, count, light in ((1.0, 8, -0.2), (0.74, 6, 0.08)):
        for k in range(count):
            angle, bend = (k + rng.random() * 0.5) * math.tau / count + reach, rng.uniform(-0.3, 0.3)
            colour = lit(leaf, light + 0.14 * sunlight(polar(1, angle)))
            spine = [polar(reach * t / 9, angle + bend * t / 9) for t in range(10)]
            for t, at in enumerate(spine[1:], 1):
                long = 0.24 * reach * math.sin(math.pi * (t + 0.8) / 11)
                for side in (-1, 1):
                    pen.line(
                        lit(colour, side * 0.07), [at, polar(long, angle + bend + side * 0.95, at)], 0.07
                    )
            pen.line(lit(colour, 0.25), spine, 0.03)
    pen.dome((112, 96, 48), (0, 0), 0.08)


def _blades(pen: Pen, colour: Colour, rng: Random, count: int, width: float) -> None:
    for k in range(count):
        angle, reach, rise = rng.uniform(0, math.tau), rng.uniform(0.55, 0.92), k / count
        root = polar(rng.uniform(0, 0.25), angle)
        middle = polar(reach * 0.55, angle)
        tip = polar(reach * (1 - rise * 0.3), angle + rng.uniform(-0.35, 0.35))
        pen.line(lit(colour, rise * 0.4 - 0.34), [root, middle], width)
        pen.line(lit(colour, rise * 0.45 - 0.14), [middle, (tip[0] + 0.16, tip[1] + 0.05)], width * 0.7)


def _grass(pen: Pen, palette: Palette, rng: Random) -> None:
    _blades(pen, mix(palette.grass, palette.leaf, rng.uniform(0, 0.3)), rng, 46, 0.075)


def _tuft(pen: Pen, palette: Palette, rng: Random) -> None:
    _blades(pen, mix(palette.lush, rng.choice([palette.leaf, palette.grass]), 0.55), rng, 13, 0.13)


def _reeds(pen: Pen, palette: Palette, rng: Random) -> None:
    _blades(pen, mix(palette.leaf, (150, 176, 84), 0.6), rng, 22, 0.08)
    for _ in range(3):
        head = polar(rng.uniform(0.3, 0.7), angle := rng.uniform(0, math.tau))
        pen.oval((96, 60, 34), head, 0.14, 0.06, angle)


def _maize(pen: Pen, palette: Palette, rng: Random) -> None:
    for k in range(7):
        angle, colour = k * 2.4 + rng.random(), lit((112, 156, 56), k * 0.07 - 0.25)
        pen.oval(colour, polar(0.48 - k * 0.025, angle), 0.5 - k * 0.025, 0.14, angle)
    pen.disc((226, 206, 110), (0, 0), 0.12)


def _thorn(pen: Pen, palette: Palette, rng: Random) -> None:
    """Cut and dried thorn branches, as in a fence."""
    pen.disc((58, 42, 30), (0, 0), 0.55)
    for k in range(30):
        start = polar(rng.uniform(0.2, 0.8), turn := rng.uniform(0, math.tau))
        angle = turn + rng.uniform(1.9, 4.4)
        end, colour = polar(rng.uniform(0.7, 1.1), angle, start), lit((132, 102, 70), k / 38 - 0.45)
        pen.line(colour, [start, end], 0.07)
        for share in (0.4, 0.7, 0.95):
            at = between(start, end, share)
            pen.line(lit(colour, 0.15), [at, polar(0.2, angle + rng.choice((-0.9, 0.9)), at)], 0.04)


def _briar(pen: Pen, palette: Palette, rng: Random) -> None:
    _leafy(pen, mix(lit(palette.leaf, -0.2), (84, 78, 52), 0.5), rng, 6, 14)
    for _ in range(16):
        at = polar(rng.uniform(0.1, 0.6), angle := rng.uniform(0, math.tau))
        tip = polar(0.45, angle + rng.uniform(-0.8, 0.8), at)
        pen.line(lit((150, 126, 96), rng.uniform(-0.3, 0.3)), [at, tip, polar(0.14, angle + 1.4, tip)], 0.04)


def _boulder(pen: Pen, palette: Palette, rng: Random) -> None:
    stone, count = lit(palette.stone, rng.uniform(-0.08, 0.1)), rng.randint(6, 8)
    angles = [(k + rng.uniform(-0.3, 0.3)) * math.tau / count for k in range(count)]
    foot = [polar(rng.uniform(0.74, 1.0), angle) for angle in angles]
    crown = [(x * (share := rng.uniform(0.42, 0.66)) - 0.07, y * share + 0.1) for x, y in foot]
    pen.line(lit(stone, -0.62), [*foot, foot[0]], 0.08)
    for k in range(count):
        x, y = foot[k][0] + foot[k - 1][0], foot[k][1] + foot[k - 1][1]
        light = sunlight((x, y)) / math.hypot(x, y)
        pen.polygon(lit(stone, light * 0.33 - 0.12), [foot[k - 1], foot[k], crown[k], crown[k - 1]])
    pen.polygon(lit(stone, 0.12), crown)
    pen.polygon(lit(stone, 0.04), crown[count // 2 :] + crown[:1])
    for _ in range(9):
        fleck = rng.choice([lit(stone, -0.16), lit(stone, 0.25), mix(stone, palette.leaf, 0.35)])
        pen.disc(fleck, polar(rng.uniform(0, 0.6), rng.uniform(0, math.tau)), rng.uniform(0.02, 0.06))


_PAINTERS: dict[str, Callable[[Pen, Palette, Random], None]] = {
    "tree": _tree,
    "bush": _bush,
    "palm": _palm,
    "grass": _grass,
    "tuft": _tuft,
    "reeds": _reeds,
    "maize": _maize,
    "thorn": _thorn,
    "briar": _briar,
    "boulder": _boulder,
}
