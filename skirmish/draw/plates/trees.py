"""Trees, each drawn 100 units tall and then scaled."""

import math

from skirmish.draw.colours import mix
from skirmish.draw.plates.inks import BLACK, BROWN, GREEN, PALE, TAN, UMBER
from skirmish.draw.plates.land import tuft
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded, tapered
from skirmish.table.layout import Point
from skirmish.table.paths import between

_LEAVES = (mix(GREEN, BLACK, 0.68), mix(GREEN, BLACK, 0.35), GREEN, mix(GREEN, PALE, 0.5))


def acacia(sheet: PlateSheet, at: Point, height: float, haze: float = 0.0) -> None:
    with sheet.placed(at, height / 100, sheet.rng.choice((-1, 1)), haze):
        sheet.shape(UMBER, tapered(rounded([(0, 0), (3, 16), (-1, 34)]), (8, 5, 5)))
        crowns = [(-52, 76), (50, 80), (-26, 88), (24, 90), (0, 93)]
        for x, y in crowns:
            elbow = (x * 0.45 + sheet.uniform(-6, 6), sheet.uniform(48, 62))
            sheet.shape(UMBER, tapered(rounded([(0, 28), elbow, (x * 0.7, y - 16), (x, y)]), (4, 2, 0.8)))
            for aside in (-16, -7, 12):
                sheet.line(UMBER, [(x * 0.7, y - 17), (x + aside * 0.6, y - 7), (x + aside, y)], 0.6)
        for crown in crowns:
            _foliage(sheet, crown, 27, 6, 130 / height)


def shade_tree(sheet: PlateSheet, at: Point, height: float, spread: float = 70) -> None:
    with sheet.placed(at, height / 100):
        crowns = [
            (math.cos(angle) * spread * reach, 58 + math.sin(angle) * 37 * reach + sheet.uniform(-3, 3))
            for reach, count in ((1.0, 11), (0.58, 6))
            for angle in (math.pi * (k + 0.3) / (count - 0.4) for k in range(count))
        ]
        for crown in crowns[:11]:
            _foliage(sheet, (crown[0] * 0.85, crown[1] - 3), spread * 0.25, 8, 250 / height, tones=2)
        limbs = []
        for x, y in crowns[:11:2]:
            bends = [
                (x * k + sheet.uniform(-4, 4), 30 + (y - 30) * k + sheet.uniform(0, 10))
                for k in (0.3, 0.5, 0.75)
            ]
            limbs.append(rounded([(x / spread * 1.2, 19), (x / spread * 2.6, 32), *bends, (x, y)]))
            for fork in bends[:2]:
                tip = (fork[0] + x * 0.2 + sheet.uniform(-16, 16), fork[1] + 24)
                sheet.shape(UMBER, tapered(rounded([fork, (tip[0], fork[1] + 10), tip]), (1.8, 0.7)))
        for limb in limbs:
            sheet.shape(UMBER, tapered(limb, (6.5, 3.8, 2.6, 1)), Hatch.RISING, 0.25)
            sheet.line(BROWN, [(x - 0.7, y + 0.3) for x, y in limb], 0.8)
        _trunk(sheet, (21, 11, 9.5, 9.5, 11), 27)
        for crown in crowns:
            _foliage(sheet, crown, spread * 0.25, 8, 250 / height)


def baobab(sheet: PlateSheet, at: Point, height: float, haze: float = 0.0) -> None:
    with sheet.placed(at, height / 100, haze=haze):
        for k in range(-2, 3):
            _bough(sheet, (k * 3.4, 52), math.pi / 2 - k * 0.5, 20, 8)
        _trunk(sheet, (34, 27, 27, 24, 19, 20), 56)


def palm(sheet: PlateSheet, at: Point, height: float, lean: float = 8, haze: float = 0.0) -> None:
    with sheet.placed(at, height / 100, haze=haze):
        stem = rounded([(0, 0), (lean * 0.8, 35), (lean, 80)], 3)
        sheet.shape(BROWN, tapered(stem, (4.4, 2.6, 2.2)), Hatch.LEVEL, 0.35)
        for k in range(15):
            angle, reach = -0.7 + k * 4.55 / 14 + sheet.uniform(-0.1, 0.1), sheet.uniform(25, 33)
            dx, dy, colour = math.cos(angle) * reach, math.sin(angle) * reach, _LEAVES[k % 2]
            rib = [(lean + dx * t / 22, 80 + dy * t / 22 - t * t * 0.024) for t in range(23)]
            sheet.line(colour, rib, 0.6)
            for t, (x, y) in enumerate(rib[2:], 2):
                long = 1.5 + 4.5 * math.sin(t / 7.6)
                sheet.line(colour, [(x + dx * 0.04, y - long), (x, y), (x + dx * 0.11, y + long * 0.2)], 0.45)


def bush(sheet: PlateSheet, at: Point, size: float, haze: float = 0.0) -> None:
    with sheet.placed(at, haze=haze):
        for x, y in ((0, 0.7), (-0.6, 0.3), (0.6, 0.25)):
            _foliage(sheet, (x * size, y * size), size * 0.7, size * 0.42, 1.1 + size / 30)


def woods(sheet: PlateSheet, start: Point, end: Point, size: float, haze: float) -> None:
    count = round(math.dist(start, end) / size / 1.7)
    for k in range(count + 1):
        x, y = between(start, end, k / count)
        bush(sheet, (x + sheet.uniform(-size, size) / 2, y), size * sheet.uniform(0.55, 1.25), haze)


def _trunk(sheet: PlateSheet, widths: tuple[float, ...], top: float) -> None:
    def grain(share: float) -> list[Point]:
        xs = (share * width / 2 + math.sin(k * math.pi / 2) * 0.5 for k, width in enumerate(widths))
        return rounded([(x, k * top / (len(widths) - 1)) for k, x in enumerate(xs)])

    sheet.shape(UMBER, grain(-1) + grain(1)[::-1], Hatch.UPRIGHT)
    # The light tapers off below the fork, so that trunk and boughs are one.
    for middle, girth, colour in ((-0.3, 0.65, BROWN), (-0.6, 0.25, TAN)):
        narrower = [*(width * girth for width in widths[:-1]), 0]
        sheet.shape(colour, tapered(grain(middle), narrower), Hatch.UPRIGHT)
    for share in (-1, 1):
        sheet.line(BLACK, grain(share), 0.35)
    for k in range(-4, 5):
        tuft(sheet, (k * widths[0] / 8, -1), sheet.uniform(3, 5), UMBER, 0.25)
    for _ in range(22):
        start = sheet.rng.randrange(9)
        sheet.line(UMBER, grain(sheet.uniform(-1, 1))[start : start + 6], 0.3)


def _bough(sheet: PlateSheet, start: Point, angle: float, length: float, width: float) -> None:
    end = (start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length)
    x, y = between(start, end, 0.5)
    path = [start, (x + sheet.uniform(-2, 2), y + sheet.uniform(-2, 2)), end]
    if width > 0.4:
        for turn in (-1, 1):
            _bough(sheet, end, angle + turn * sheet.uniform(0.2, 0.8), length * 0.62, width * 0.52)
    sheet.shape(UMBER, tapered(path, (width, width * 0.55)), Hatch.RISING)


def _foliage(sheet: PlateSheet, at: Point, long: float, tall: float, leaf: float, tones: int = 4) -> None:
    """Dabs from dark to light, each tone lying further up and to the left, where the sun is."""
    sheet.oval(_LEAVES[0], at, long * 0.82, tall * 0.72, Hatch.RISING)
    count = min(95, round(long * tall / leaf**2 * 0.9) + 3)
    for tone, colour in enumerate(_LEAVES[:tones]):
        for _ in range(count - tone * count // 7):
            angle, reach = sheet.uniform(0, math.tau), sheet.uniform(0, 1) ** 0.4 * (1 - tone * 0.14)
            x = at[0] + (math.cos(angle) * reach - tone * 0.07) * long
            y = at[1] + (math.sin(angle) * reach + tone * 0.17) * tall
            tilt = sheet.uniform(-0.6, 0.6) * leaf
            dab = [(x - leaf, y - tilt), (x, y + leaf * 0.6), (x + leaf, y + tilt), (x, y - leaf / 2)]
            sheet.shape(colour, dab)
