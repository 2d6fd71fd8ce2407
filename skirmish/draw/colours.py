"""The journal's inks, and each region's ground and leaves."""

from typing import NamedTuple

from skirmish.table.layout import Region

Colour = tuple[int, int, int]
Tint = tuple[int, ...]  # with or without opacity

INK: Colour = (46, 32, 22)
FADED: Colour = (112, 92, 68)
PAPER: Colour = (238, 226, 196)
IVORY: Colour = (252, 246, 228)
GOLD: Colour = (232, 188, 72)
BLOOD: Colour = (150, 30, 24)
MOSS: Colour = (52, 104, 44)
SIDE_COLOURS: tuple[Colour, Colour] = ((30, 78, 160), (182, 50, 26))


class Palette(NamedTuple):
    ground: Colour
    lush: Colour
    bare: Colour
    leaf: Colour
    grass: Colour
    stone: Colour
    water: Colour


PALETTES: dict[Region, Palette] = {
    "veldt": Palette(
        (184, 166, 104),
        (152, 150, 84),
        (190, 152, 106),
        (92, 116, 54),
        (204, 180, 92),
        (152, 140, 124),
        (70, 122, 136),
    ),
    "jungle": Palette(
        (130, 142, 76),
        (104, 128, 64),
        (156, 122, 80),
        (48, 104, 48),
        (140, 166, 72),
        (128, 130, 116),
        (62, 108, 104),
    ),
    "swamp": Palette(
        (150, 152, 92),
        (122, 140, 80),
        (134, 114, 80),
        (62, 104, 60),
        (150, 162, 84),
        (122, 124, 112),
        (72, 106, 98),
    ),
    "desert": Palette(
        (220, 192, 138),
        (204, 174, 120),
        (196, 160, 112),
        (118, 126, 70),
        (196, 178, 108),
        (172, 134, 102),
        (62, 134, 152),
    ),
    "mountain": Palette(
        (156, 150, 116),
        (126, 136, 94),
        (164, 144, 118),
        (66, 100, 62),
        (172, 166, 104),
        (138, 138, 140),
        (72, 122, 150),
    ),
}


def mix(a: Tint, b: Tint, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a[:3], b[:3], strict=True))
    return (red, green, blue)


def lit(colour: Tint, light: float) -> Colour:
    """Lightens a colour towards warm sunlight if `light` > 0, or darkens it towards cool shade."""
    return mix(colour, (255, 248, 206) if light > 0 else (14, 18, 22), min(1.0, abs(light)))
