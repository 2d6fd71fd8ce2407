"""Animals and canoes seen from above, facing along x, on a base of radius 1."""

from collections.abc import Callable

from skirmish.draw.colours import Colour, lit
from skirmish.draw.pen import Pen
from skirmish.table.paths import polar

_EDGE = 0.03
_TUSK: Colour = (246, 238, 214)


def _legs(pen: Pen, hide: Colour, long: float, wide: float, size: float) -> None:
    for x, y in ((long, wide), (long - 0.14, -wide), (-long, -wide), (0.1 - long, wide)):
        pen.oval(lit(hide, -0.3), (x - 0.1, y), size * 1.4, size, edge=_EDGE)


def _lion(pen: Pen) -> None:
    hide, mane = (208, 164, 92), (118, 72, 36)
    _legs(pen, hide, 0.42, 0.27, 0.12)
    pen.line(hide, [(-0.7, 0), (-0.98, 0.12), (-1.05, 0.36)], 0.06, _EDGE)
    pen.disc(mane, (-1.05, 0.4), 0.08)
    pen.dome(hide, (-0.14, 0), 0.66, 0.28, edge=_EDGE)
    for k in range(13):
        pen.oval(lit(mane, k % 3 * 0.08 - 0.1), polar(0.23, k * 0.483, (0.44, 0)), 0.2, 0.11, k * 0.483)
    pen.dome(hide, (0.68, 0), 0.26, 0.18, edge=_EDGE)
    pen.disc((50, 32, 26), (0.9, 0), 0.05)


def _elephant(pen: Pen) -> None:
    hide = (140, 136, 132)
    _legs(pen, hide, 0.34, 0.4, 0.14)
    pen.dome(hide, (-0.22, 0), 0.68, 0.47, edge=_EDGE)
    for side in (-1, 1):
        pen.line(_TUSK, [(0.65, side * 0.16), (0.92, side * 0.24), (1.14, side * 0.17)], 0.06, _EDGE / 2)
        pen.dome(lit(hide, -0.08), (0.36, side * 0.46), 0.33, 0.19, side * 1.95, _EDGE)
    pen.line(hide, [(0.7, 0), (1.0, 0.01), (1.2, -0.06)], 0.13, _EDGE)
    pen.dome(hide, (0.52, 0), 0.28, 0.26, edge=_EDGE / 2)


def _buffalo(pen: Pen) -> None:
    hide = (70, 60, 56)
    _legs(pen, hide, 0.4, 0.33, 0.1)
    pen.dome(hide, (-0.16, 0), 0.72, 0.39, edge=_EDGE)
    pen.dome(hide, (0.68, 0), 0.3, 0.2, edge=_EDGE)
    for side in (-1, 1):
        horn = [(0.6, 0), (0.5, side * 0.3), (0.6, side * 0.5), (0.82, side * 0.46)]
        pen.line((206, 196, 174), horn, 0.1, _EDGE)


def _hippo(pen: Pen) -> None:
    hide = (138, 112, 116)
    _legs(pen, hide, 0.34, 0.42, 0.12)
    pen.dome(hide, (-0.24, 0), 0.68, 0.49, edge=_EDGE)
    pen.dome(hide, (0.52, 0), 0.3, 0.27, edge=_EDGE / 2)
    pen.dome(lit(hide, 0.1), (0.82, 0), 0.22, 0.3, edge=_EDGE)
    for side in (-1, 1):
        pen.disc((196, 138, 134), (0.36, side * 0.25), 0.06, _EDGE / 2)
        pen.disc((46, 34, 36), (0.92, side * 0.12), 0.04)


def _crocodile(pen: Pen) -> None:
    hide = (92, 108, 58)
    for x, side in ((0.3, 1), (0.3, -1), (-0.3, 1), (-0.3, -1)):
        pen.line(lit(hide, -0.2), [(x, 0), (x - 0.12, side * 0.38), (x + 0.08, side * 0.46)], 0.11, _EDGE)
    pen.polygon(hide, [(-0.4, 0.17), (-0.85, 0.2), (-1.25, 0.42), (-0.92, 0.0), (-0.4, -0.17)], _EDGE)
    pen.polygon(hide, [(0.45, 0.18), (1.2, 0.07), (1.2, -0.07), (0.45, -0.18)], _EDGE)
    pen.dome(hide, (0, 0), 0.58, 0.25, edge=_EDGE)
    for side in (-1, 1):
        pen.disc((232, 208, 80), (0.66, side * 0.09), 0.04, _EDGE / 2)
        for k in range(7):
            pen.disc(lit(hide, -0.45), (0.4 - k * 0.15, side * 0.08), 0.035)


def _canoe(pen: Pen) -> None:
    gunwale = [(-0.8, 0.24), (0.0, 0.31), (0.8, 0.24)]
    hull = [(-1.2, 0.0), *gunwale, (1.25, 0.0), *((x, -y) for x, y in reversed(gunwale))]
    pen.polygon((150, 102, 56), hull, _EDGE)
    pen.polygon((84, 54, 32), [(x * 0.88, y * 0.72) for x, y in hull])
    for x, side in ((-0.55, 1), (0.0, -1), (0.55, 1)):
        pen.line((206, 168, 110), [(x + 0.12, 0), (x - 0.2, side * 0.6)], 0.06, _EDGE / 2)
        pen.dome((214, 202, 172), (x, 0), 0.12, 0.21, edge=_EDGE / 2)
        pen.dome((48, 36, 30), (x + 0.02, 0), 0.1)


BEASTS: dict[str, Callable[[Pen], None]] = {
    "lion": _lion,
    "elephant": _elephant,
    "buffalo": _buffalo,
    "hippo": _hippo,
    "crocodile": _crocodile,
    "canoe": _canoe,
}
