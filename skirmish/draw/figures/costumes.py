"""People seen from above, facing along x, on a base of radius 1."""

import math
from typing import NamedTuple

from skirmish.draw.colours import Colour, lit
from skirmish.draw.pen import Pen
from skirmish.table.layout import Point
from skirmish.table.paths import polar

EDGE = 0.045
GUNS = ("maxim", "cannon", "field-gun")
_DARK: Colour = (104, 66, 44)
_TANNED: Colour = (178, 128, 88)
_PALE: Colour = (226, 178, 142)
_WOOD: Colour = (134, 88, 44)
_STEEL: Colour = (214, 220, 226)
_HAIR: Colour = (38, 30, 28)
_WHITE: Colour = (244, 238, 220)
_FEATHERS = {"plumes": (7, 0.42, 0.3), "mane": (12, 0.52, 0.16), "feather": (2, 0.5, 0.27)}
_BRIMS = {"helmet": (0.47, 0.38), "sun-hat": (0.47, 0.47), "slouch": (0.44, 0.42)}


class Costume(NamedTuple):
    skin: Colour
    coat: Colour | None  # None for bare shoulders
    hat: str
    hat_colour: Colour
    extra: str = ""
    trim: Colour = _WHITE


COSTUMES = {
    "explorer": Costume(_PALE, (200, 176, 120), "helmet", _WHITE, "belt", (110, 70, 40)),
    "lady": Costume(_PALE, (226, 220, 204), "sun-hat", (232, 204, 132), "skirt", (70, 110, 150)),
    "sergeant": Costume(_DARK, (190, 166, 110), "fez", (200, 36, 32), "stripes", (240, 200, 70)),
    "askari": Costume(_DARK, (48, 66, 116), "fez", (200, 36, 32), "belt"),
    "boer": Costume(_PALE, (122, 104, 76), "slouch", (104, 76, 48), "belt", (206, 170, 90)),
    "mercenary": Costume(_PALE, (92, 104, 84), "kepi", (44, 56, 96), "belt", (50, 36, 28)),
    "arab": Costume(_TANNED, (236, 230, 212), "turban", _WHITE, "belt", (166, 40, 44)),
    "guide": Costume(_DARK, (196, 132, 52), "cap", (60, 128, 96), "belt", (96, 62, 36)),
    "bearer": Costume(_DARK, (206, 196, 170), "load", (196, 168, 116)),
    "headman": Costume(_DARK, (232, 224, 200), "turban", (70, 110, 160), "staff"),
    "chief": Costume(_DARK, (214, 160, 66), "plumes", (206, 44, 36), "cloak"),
    "champion": Costume(_DARK, None, "mane", (222, 178, 92), "shield", (40, 32, 30)),
    "warrior": Costume(_DARK, None, "feather", _WHITE, "shield", _WHITE),
    "archer": Costume(_DARK, None, "band", (226, 196, 96), "quiver"),
    "musketeer": Costume(_DARK, (170, 84, 44), "cap", (234, 224, 196), "belt", (60, 42, 30)),
    "surgeon": Costume(_PALE, (60, 58, 66), "helmet", (214, 196, 150), "belt", (200, 40, 36)),
    "hunter": Costume(_PALE, (110, 122, 78), "slouch", (206, 186, 130), "stripes", (226, 186, 80)),
    "gunner": Costume(_PALE, (200, 176, 120), "kepi", (200, 176, 120), "belt"),
    "merchant": Costume(_TANNED, (44, 40, 46), "turban", (206, 64, 52), "stripes", (236, 196, 80)),
    "jemadar": Costume(_TANNED, (40, 110, 84), "turban", (236, 196, 80), "shield", (120, 70, 40)),
    "baluchi": Costume(_TANNED, (214, 204, 176), "turban", (46, 118, 90), "belt", (60, 42, 30)),
    "ruga-ruga": Costume(_DARK, (196, 36, 36), "feather", (40, 34, 32), "belt", (236, 196, 80)),
    "porter": Costume(_DARK, (70, 96, 150), "load", (238, 230, 206)),
    "cannoneer": Costume(_DARK, (236, 230, 212), "fez", (236, 230, 212), "belt", (166, 40, 44)),
    "general": Costume(_DARK, (214, 160, 66), "plumes", (60, 90, 170), "shield", _WHITE),
    "singer": Costume(_DARK, (226, 214, 180), "mane", (200, 60, 50), "staff"),
    "envoy": Costume(_DARK, (150, 60, 130), "band", _WHITE, "staff"),
    "royal-guard": Costume(_DARK, None, "mane", _WHITE, "shield", _WHITE),
    "senior": Costume(_DARK, None, "band", (150, 110, 70), "shield", (176, 92, 48)),
    "cadet": Costume(_DARK, None, "feather", (206, 44, 36), "shield", (40, 32, 30)),
    "scout": Costume(_DARK, None, "feather", (226, 196, 96)),
    "guard": Costume(_DARK, (196, 132, 52), "band", (206, 44, 36), "shield", (196, 160, 100)),
    "elder": Costume(_DARK, (150, 124, 70), "mane", (214, 210, 200), "cloak"),
    "master-archer": Costume(_DARK, (62, 100, 56), "plumes", (70, 140, 70), "quiver"),
    "healer": Costume(_DARK, (226, 214, 180), "plumes", (226, 196, 96), "staff"),
    "forest-hunter": Costume(_DARK, None, "feather", (206, 44, 36), "quiver"),
    "forest-archer": Costume(_DARK, None, "mane", (84, 146, 66), "quiver"),
    "forest-spearman": Costume(_DARK, None, "mane", (84, 146, 66), "shield", (186, 160, 96)),
    "net-hunter": Costume(_DARK, (150, 124, 70), "cap", (84, 146, 66), "stripes", (226, 214, 180)),
    "villager": Costume(_DARK, (176, 124, 70), "bare", _HAIR),
    "officer": Costume(_PALE, (36, 46, 92), "helmet", _WHITE, "stripes", (236, 196, 80)),
    "redcoat": Costume(_PALE, (204, 40, 36), "helmet", (226, 206, 164), "belt"),
    "lancer": Costume(_PALE, (40, 56, 120), "helmet", _WHITE, "belt"),
    "bugler": Costume(_PALE, (204, 40, 36), "kepi", (40, 40, 52), "stripes", (236, 196, 80)),
}


def stand(pen: Pen, costume: Costume, weapon: str, variant: int) -> None:
    coat = costume.coat or lit(costume.skin, 0.08)
    if costume.extra == "skirt":
        pen.dome(costume.trim, (-0.1, 0), 0.56, 0.6, edge=EDGE)
    for side in (-1, 1):
        pen.oval(_HAIR, (0.12 + 0.2 * side * (-1) ** variant, 0.2 * side), 0.22, 0.11)
    if costume.extra == "quiver":
        pen.line(_WOOD, [(-0.3, 0.4), (-0.52, -0.3)], 0.2, EDGE)
        pen.line(_WHITE, [(-0.54, -0.36), (-0.6, -0.56)], 0.16, EDGE / 2)
    if costume.extra == "cloak":
        pen.dome(coat, (-0.26, 0), 0.44, 0.6, edge=EDGE)
        for k in range(9):
            pen.disc(_HAIR, polar(0.3 + k % 2 * 0.16, 1.6 + k * 0.39, (-0.16, 0)), 0.045)
    left, right = _HANDS.get(weapon, _HANDS[""])
    left_arm = (0.45, 0.42) if costume.extra == "shield" else left
    for shoulder, hand in (((-0.04, 0.45), left_arm), ((-0.04, -0.45), right)):
        pen.line(lit(coat, -0.08), [shoulder, hand], 0.2, EDGE)
    pen.dome(coat, (-0.06, 0), 0.3, 0.58, edge=EDGE)
    if costume.extra == "belt":
        pen.line(costume.trim, [(-0.3, 0.3), (0.16, 0.38)], 0.1)
    if costume.extra == "stripes":
        for y in (-0.5, -0.38, 0.38, 0.5):
            pen.line(costume.trim, [(-0.16, y), (0.06, y)], 0.07)
    arm(pen, "staff" if costume.extra == "staff" and not weapon else weapon)
    for hand in (left, right):
        pen.disc(costume.skin, hand, 0.1, EDGE / 2)
    if costume.extra == "shield":
        _shield(pen, costume.trim, (0.42, 0.46), variant)
    _head(pen, costume, (0.0, 0.0), variant)


def lie(pen: Pen, costume: Costume, weapon: str, variant: int, fallen: bool) -> None:
    coat, splay = costume.coat or lit(costume.skin, 0.08), 0.42 if fallen else 0.22
    legs = lit(costume.coat, -0.2) if costume.coat and costume.skin == _PALE else costume.skin
    for side in (-1, 1):
        foot = (-1.02, side * splay + (0.12 if fallen and variant % 2 else 0.0))
        pen.line(legs, [(-0.25, side * 0.12), (-0.65, side * splay * 0.8), foot], 0.2, EDGE)
        hand = (0.3 + 0.35 * side * (-1) ** variant, side * 0.78) if fallen else (0.82, side * 0.1 - 0.08)
        pen.line(coat, [(0.25, side * 0.28), (0.42, side * 0.5), hand], 0.16, EDGE)
        pen.disc(costume.skin, hand, 0.09)
    pen.dome(coat, (0.02, 0), 0.44, 0.31, edge=EDGE)
    pen.line(costume.trim, [(-0.24, -0.22), (-0.24, 0.22)], 0.1)
    grow, turn = pen.grow, pen.turn
    pen.turn += 1.9 if fallen else 0.0
    if fallen or weapon in ("rifle", "musket"):
        arm(pen, weapon)
    pen.grow, pen.turn = grow * 0.76, turn
    _head(pen, costume._replace(hat="bare") if costume.hat == "load" else costume, (0.74, 0.0), variant)
    pen.grow = grow


_LONG_GUN = ((0.74, -0.14), (0.3, -0.26))
_HANDS: dict[str, tuple[Point, Point]] = {
    "": ((0.26, 0.5), (0.26, -0.52)),
    "rifle": _LONG_GUN,
    "musket": _LONG_GUN,
    "maxim": ((0.4, 0.16), (0.4, -0.16)),
    "cannon": ((0.4, 0.2), (0.4, -0.2)),
    "field-gun": ((0.4, 0.2), (0.4, -0.2)),
    "pistol": ((0.15, 0.56), (0.66, -0.3)),
    "bow": ((0.8, 0.04), (0.22, -0.2)),
}


def arm(pen: Pen, weapon: str) -> None:
    if weapon in ("rifle", "musket"):
        pen.line((70, 74, 82) if weapon == "rifle" else _STEEL, [(0.5, -0.2), (1.45, -0.06)], 0.08, EDGE)
        pen.line(_WOOD, [(-0.05, -0.3), (0.95, -0.14)], 0.13, EDGE)
    elif weapon in GUNS:
        for foot in ((0.2, 0.55), (0.2, -0.55), (1.2, 0.0)):
            pen.line(_HAIR, [(0.7, 0.0), foot], 0.07)
        pen.line((214, 170, 70), [(0.55, 0.0), (1.3, 0.0)], 0.2 if weapon == "maxim" else 0.26, EDGE)
        pen.line((70, 74, 82), [(0.35, 0.0), (0.7, 0.0) if weapon == "maxim" else (0.42, 0.0)], 0.24, EDGE)
    elif weapon == "pistol":
        pen.line((70, 74, 82), [(0.66, -0.3), (1.05, -0.26)], 0.1, EDGE)
    elif weapon == "bow":
        arc = [polar(0.9, k * 0.2, (-0.04, 0.0)) for k in range(-5, 6)]
        pen.line(_WHITE, [arc[0], (0.22, -0.1), arc[-1]], 0.035)
        pen.line(lit(_WOOD, 0.25), arc, 0.09, EDGE)
        pen.line(_WHITE, [(0.22, -0.1), (1.25, 0.02)], 0.045, EDGE / 2)
    elif weapon in ("spear", "javelin", "staff"):
        tip = 1.1 if weapon == "spear" else 0.85
        pen.line(lit(_WOOD, 0.2), [(-0.85, -0.62), (tip, -0.45)], 0.075, EDGE)
        if weapon != "staff":
            blade = [(tip - 0.1, -0.46), (tip + 0.08, -0.56), (tip + 0.48, -0.41), (tip + 0.06, -0.33)]
            pen.polygon(_STEEL, blade, EDGE)
    elif weapon == "lance":
        pen.polygon((206, 44, 36), [(1.3, -0.5), (0.85, -0.52), (0.9, -0.86)], EDGE / 2)
        pen.line(lit(_WOOD, 0.35), [(-1.1, -0.6), (1.4, -0.48)], 0.07, EDGE)
        pen.line(_STEEL, [(1.4, -0.48), (1.62, -0.47)], 0.07, EDGE / 2)
    elif weapon == "sword":
        pen.line(_STEEL, [(0.3, -0.52), (0.85, -0.5), (1.25, -0.32)], 0.09, EDGE)
    elif weapon in ("axe", "club"):
        pen.line(_WOOD, [(0.1, -0.54), (1.0, -0.5)], 0.09, EDGE)
        if weapon == "axe":
            pen.polygon(_STEEL, [(0.92, -0.5), (0.72, -0.88), (0.98, -0.96), (1.2, -0.84)], EDGE)
        else:
            pen.dome(_WOOD, (1.02, -0.5), 0.16, edge=EDGE)


def _shield(pen: Pen, hide: Colour, at: Point, variant: int) -> None:
    angle = 2.3
    pen.dome(hide, at, 0.6, 0.29, angle, EDGE)
    patch, lacing = ((128, 72, 40), _HAIR) if sum(hide) > 400 else (_WHITE, _WHITE)
    pen.oval(patch, polar(0.27 * (-1) ** variant, angle, at), 0.19, 0.15, angle + variant)
    pen.line(_WOOD, [polar(-0.68, angle, at), polar(0.68, angle, at)], 0.04)
    for k in range(-2, 3):
        rung = polar(k * 0.13, angle, at)
        pen.line(lacing, [polar(s * 0.08, angle + math.pi / 2, rung) for s in (-1, 1)], 0.05)


def _head(pen: Pen, costume: Costume, at: Point, variant: int) -> None:
    hat, colour, (x, y) = costume.hat, costume.hat_colour, at
    if hat in _FEATHERS:
        count, spread, long = _FEATHERS[hat]
        for k in range(count):
            angle = math.pi + (k - (count - 1) / 2) * spread
            shade = _WHITE if hat == "plumes" and k % 2 else colour
            pen.oval(shade, polar(0.2 + long * 0.8, angle, at), long, 0.1, angle, EDGE * 0.7)
    pen.disc(costume.skin, (x + 0.07, y), 0.24, EDGE)
    pen.dome(_HAIR, (x - 0.02, y), 0.245)
    if hat in _BRIMS:
        pen.dome(colour, (x - 0.02, y), *_BRIMS[hat], edge=EDGE)
        pen.oval(costume.trim if hat != "slouch" else lit(colour, -0.5), at, 0.3, 0.27)
        pen.dome(colour, at, 0.245, 0.215)
    elif hat in ("fez", "cap", "kepi"):
        if hat == "kepi":
            pen.oval(_HAIR, (x + 0.22, y), 0.2, 0.22, edge=EDGE / 2)
        pen.dome(colour, (x - 0.02, y), 0.27, edge=EDGE)
        if hat == "fez":
            pen.line(_HAIR, [(x - 0.02, y), (x - 0.3, y + 0.1)], 0.06)
    elif hat == "turban":
        pen.dome(colour, at, 0.34, edge=EDGE)
        pen.line(lit(colour, -0.35), [polar(0.05 + k * 0.014, k * 0.55, at) for k in range(18)], 0.035)
    elif hat == "load":
        corners = [(x + dx, y + dy) for dx, dy in ((-0.6, -0.32), (0.52, -0.32), (0.52, 0.32), (-0.6, 0.32))]
        if variant % 2:
            pen.polygon(lit(_WOOD, 0.25), corners, EDGE * 1.5)
        else:
            pen.dome(lit(colour, 0.35), (x - 0.04, y), 0.64, 0.37, edge=EDGE)
        for dx in (-0.3, 0.22):
            pen.line((84, 58, 36), [(x + dx, y - 0.31), (x + dx, y + 0.31)], 0.06)
    elif hat != "bare":
        pen.line(colour, [polar(0.22, k * math.tau / 12, at) for k in range(13)], 0.07)
