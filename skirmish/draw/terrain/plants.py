"""Sculpts of trees, grass, thorns and stones. Each spreads about 1 from its root, and is scaled to suit."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

from skirmish.draw.camera import Tilt
from skirmish.draw.colours import PALETTES, Colour, Palette, lit, mix
from skirmish.draw.solids.parts import (
    Finish,
    Material,
    Part,
    Sculpt,
    Vector,
    ball,
    cone,
    face,
    limb,
    moved,
    sculpt_of,
)
from skirmish.draw.solids.rendering import Picture, render
from skirmish.table.layout import Region

VARIANTS = 4
TALLEST = 3.6  # in radii
_COARSE = 70  # pixels of radius, beyond which a leaf is large enough to need no smoothing
_BARK = Material((104, 80, 56), Finish.STREAKS, 0.04)
Parts = Iterator[Part]


def plant_picture(
    name: str, region: Region, variant: int, radius: float, scale: float, tilt: Tilt
) -> Picture:
    pictures, key = _pictures_at(scale, tilt), (name, region, variant, radius)
    if key not in pictures:
        sculpt = moved(_sculpt(name, region, variant), size=radius)
        pictures[key] = render(sculpt, scale, tilt, crease=0.16 * radius, smooth=radius * scale < _COARSE)
    return pictures[key]


@lru_cache(maxsize=2)  # those of a close zoom take tens of megabytes
def _pictures_at(scale: float, tilt: Tilt) -> dict[tuple[str, Region, int, float], Picture]:
    return {}


@lru_cache(maxsize=120)
def _sculpt(name: str, region: Region, variant: int) -> Sculpt:
    return sculpt_of(_SCULPTORS[name](PALETTES[region], Random(f"{name}{variant}")))


def _round(reach: float, angle: float, up: float, about: Vector = (0, 0, 0)) -> Vector:
    return about[0] + reach * math.cos(angle), about[1] + reach * math.sin(angle), about[2] + up


def _clump(leaf: Colour, at: Vector, wide: float, tall: float, rng: Random, sprays: int) -> Parts:
    """A dark core under sprays of leaves, which are paler towards the top."""
    yield ball(Material(lit(leaf, -0.16), Finish.LEAVES, 0.05), at, (wide * 0.88, wide * 0.88, tall * 0.88))
    for k in range(count := 4 * sprays):
        up = 1 - 1.45 * (k + 0.5) / count
        size = wide * rng.uniform(1, 1.6) / math.sqrt(sprays)
        angle = k * 2.4
        green = lit(mix(leaf, (176, 196, 84), max(0.0, up) * 0.3), rng.uniform(-0.08, 0.08))
        root = _round(
            wide * math.sqrt(1 - up * up) * rng.uniform(0.75, 0.95), angle, tall * up + 0.3 * size, at
        )
        angle += rng.uniform(-0.9, 0.9)
        sides = [
            _round(size * 0.8, angle + side * 0.62, size * rng.uniform(-0.3, 0.1), root) for side in (-1, 1)
        ]
        tip = _round(size * 1.4, angle, size * rng.uniform(-0.7, 0.1), root)
        yield from face(Material(green, Finish.LEAVES, 0.2), root, sides[0], tip, sides[1])


def _crown(leaf: Colour, fork: Vector, tips: list[Vector], wide: float, tall: float, rng: Random) -> Parts:
    yield from limb(_BARK, ((0, 0, -0.05), 0.17), ((0, 0, 0.2), 0.11), (fork, 0.085))
    for tip in tips:
        yield cone(_BARK, fork, tip, 0.06, 0.025)
        yield from _clump(
            lit(leaf, rng.uniform(-0.08, 0.06)), tip, wide * rng.uniform(0.85, 1.1), tall, rng, 26
        )


def _tree(palette: Palette, rng: Random) -> Parts:
    leaf = mix(palette.leaf, rng.choice([(110, 140, 44), (30, 96, 70), (70, 126, 44)]), rng.uniform(0.2, 0.6))
    fork = _round(0.1, rng.uniform(0, math.tau), 1.15)
    tips = [
        _round(rng.uniform(0.5, 0.66), k * 1.26 + rng.random() * 0.7, rng.uniform(0.45, 0.8), fork)
        for k in range(5)
    ]
    return _crown(leaf, fork, [*tips, _round(0.15, rng.uniform(0, math.tau), 1.15, fork)], 0.46, 0.33, rng)


def _acacia(palette: Palette, rng: Random) -> Parts:
    fork = _round(0.14, rng.uniform(0, math.tau), 0.9)
    tips = [
        _round(0.6 * bool(k), k * 1.26 + rng.random() * 0.7, rng.uniform(0.95, 1.1), fork) for k in range(6)
    ]
    return _crown(mix(palette.leaf, (120, 138, 60), 0.4), fork, tips, 0.45, 0.11, rng)


def _bush(palette: Palette, rng: Random) -> Parts:
    leaf = mix(palette.leaf, (128, 142, 70), rng.uniform(0.0, 0.5))
    for k in range(4):
        at = _round(0.48 * bool(k), k * 2.1 + rng.random(), rng.uniform(0.3, 0.45) if k else 0.8)
        yield from _clump(leaf, at, 0.52, 0.48, rng, 15)


def _palm(palette: Palette, rng: Random) -> Parts:
    leaf, lean = mix(palette.leaf, (112, 160, 56), 0.6), rng.uniform(0, math.tau)
    trunk = [(_round(0.4 * t * t, lean, 2.9 * t), 0.105 - 0.04 * t) for t in (0, 0.25, 0.5, 0.75, 1)]
    yield from limb(Material((146, 118, 82), Finish.STRIPES, 0.11, (98, 76, 52)), *trunk)
    for k in range(13):
        angle, lift = k * 2.4 + rng.random() * 0.4, 0.35 + 0.075 * k
        paint = Material(lit(leaf, 0.022 * k - 0.16))
        spine = [
            _round((1.2 - 0.028 * k) * t, angle, lift * t - 0.95 * t * t, trunk[-1][0])
            for t in (n / 8 for n in range(9))
        ]
        for n, (a, b) in enumerate(pairwise(spine)):
            long = 0.33 * math.sin(math.pi * (n + 1.2) / 10.5)
            for side in (-1, 1):
                yield from face(paint, a, b, _round(long, angle + side * 1.05, -0.45 * long, b))


def _blades(colour: Colour, rng: Random, count: int, width: float, tall: float) -> Parts:
    for _ in range(count):
        angle, out, height = rng.uniform(0, math.tau), math.sqrt(rng.random()), tall * rng.uniform(0.6, 1)
        root = _round(0.55 * out, angle, 0)
        middle, shade = _round(0.16 * out, angle, height * 0.55, root), rng.uniform(-0.1, 0.1)
        tip = _round(rng.uniform(0.15, 0.5), angle + rng.uniform(-0.7, 0.7), height * 0.45, middle)
        yield cone(Material(lit(colour, shade - 0.06), Finish.LEAVES, 1), root, middle, width, width * 0.8)
        yield cone(
            Material(lit(colour, shade + 0.14), Finish.LEAVES, 1), middle, tip, width * 0.8, width * 0.15
        )


def _grass(palette: Palette, rng: Random) -> Parts:
    return _blades(mix(palette.grass, palette.leaf, rng.uniform(0, 0.22)), rng, 34, 0.045, 2.1)


def _tuft(palette: Palette, rng: Random) -> Parts:
    return _blades(
        lit(mix(palette.lush, rng.choice([palette.leaf, palette.grass]), 0.3), 0.08), rng, 9, 0.08, 1.3
    )


def _reeds(palette: Palette, rng: Random) -> Parts:
    green = mix(palette.leaf, (150, 176, 84), 0.6)
    yield from _blades(green, rng, 16, 0.04, 1.7)
    for _ in range(3):
        root = _round(rng.uniform(0.1, 0.5), angle := rng.uniform(0, math.tau), 0)
        head = _round(0.2, angle, rng.uniform(1.8, 2.3), root)
        yield cone(Material(green), root, head, 0.03, 0.02)
        yield ball(Material((110, 70, 38)), head, (0.06, 0.06, 0.2))


def _maize(palette: Palette, rng: Random) -> Parts:
    tall = rng.uniform(2.7, 3.2)
    yield cone(Material((150, 170, 72)), (0, 0, 0), (0, 0, tall), 0.08, 0.045)
    yield cone(Material((236, 208, 112)), (0, 0, tall), (0.05, 0, tall + 0.4), 0.11, 0.03)
    for k in range(7):
        angle, root = k * 2.4 + rng.random(), (0.0, 0.0, tall * (0.25 + 0.1 * k))
        edges = [_round(0.62, angle + side * 0.24, 0.36, root) for side in (-1, 1)]
        for end in (root, _round(1.2, angle, 0.05, root)):
            yield from face(Material(lit((104, 152, 54), k * 0.04 - 0.14)), end, *edges)


def _thorn(palette: Palette, rng: Random) -> Parts:
    """Cut and dried thorn branches, as in a fence."""
    yield ball(Material((84, 62, 42), Finish.LEAVES, 0.1), (0, 0, 0.3), (0.55, 0.55, 0.95))
    for k in range(22):
        paint, angle = Material(lit((150, 118, 80), k / 45 - 0.3)), rng.uniform(0, math.tau)
        start = _round(0.7, angle, rng.uniform(0, 0.9))
        end = _round(rng.uniform(0.3, 0.85), angle + rng.uniform(0.8, 2.2), start[2] + rng.uniform(0.4, 1.1))
        yield cone(paint, start, end, 0.06, 0.035)
        for _ in range(2):
            yield cone(
                paint, end, _round(0.3, rng.uniform(0, math.tau), rng.uniform(0, 0.35), end), 0.04, 0.008
            )


def _briar(palette: Palette, rng: Random) -> Parts:
    leaf = mix(lit(palette.leaf, -0.15), (88, 82, 52), 0.5)
    for k in range(4):
        yield from _clump(
            leaf, _round(0.45 * bool(k), k * 2.1 + rng.random(), 0.5 if k else 1.1), 0.5, 0.6, rng, 13
        )
    for _ in range(16):
        root = _round(0.4, angle := rng.uniform(0, math.tau), rng.uniform(0.5, 1.4))
        bend, paint = _round(0.45, angle, 0.55, root), Material(lit((164, 138, 104), rng.uniform(-0.25, 0.2)))
        yield cone(paint, root, bend, 0.035, 0.025)
        yield cone(paint, bend, _round(0.3, angle + rng.uniform(-1, 1), -0.05, bend), 0.025, 0.008)


def rock(palette: Palette, light: float, grain: float) -> Material:
    return Material(lit(palette.stone, light), Finish.STONE, grain, mix(palette.stone, palette.leaf, 0.3))


def _boulder(palette: Palette, rng: Random) -> Parts:
    stone = rock(palette, rng.uniform(-0.06, 0.1), 0.4)
    count = rng.randint(7, 9)
    tall = rng.uniform(0.9, 1.35)
    angles = [(k + rng.uniform(-0.3, 0.3)) * math.tau / count for k in range(count)]
    rings = [
        [
            _round(reach * rng.uniform(0.8, 1.05), angle + 0.3 * up, tall * up * rng.uniform(0.82, 1.1))
            for angle in angles
        ]
        for reach, up in ((0.92, 0), (1, 0.36), (0.8, 0.74), (0.42, 0.98))
    ]
    for low, high in pairwise([*rings, [(0.0, 0.0, tall * 1.03)] * count]):
        for k in range(count):
            yield from face(stone, low[k - 1], low[k], high[k], high[k - 1])


_SCULPTORS: dict[str, Callable[[Palette, Random], Parts]] = {
    "tree": _tree,
    "acacia": _acacia,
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
