"""African building: thatch, timber, dry stone and whitewash."""

import math
from itertools import pairwise

from skirmish.draw.colours import mix
from skirmish.draw.plates.inks import BLACK, BROWN, PALE, RED, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.land import rock
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded
from skirmish.table.layout import Point
from skirmish.table.paths import between


def house(sheet: PlateSheet, at: Point, height: float, haze: float = 0.0) -> None:
    """A round, thatched house with a painted band."""
    with sheet.placed(at, height / 100, haze=haze):
        sheet.oval(BROWN, (18, 0), 62, 4, Hatch.LEVEL)
        sheet.box(PALE, (-46, 0), (46, 44), edge=0.8)
        sheet.box(TAN, (20, 0), (46, 44), Hatch.UPRIGHT)
        sheet.line(RED, [(x, 13 + 3 * (-1) ** k) for k, x in enumerate(range(-45, 46, 6))], 1.6)
        sheet.box(BROWN, (-46, 30), (46, 44), Hatch.LEVEL)
        sheet.shape(BLACK, rounded([(-17, 0), (-18, 32), (2, 32), (1, 0)]))
        _thatch(sheet, 60, 39, round(height**2 / 45))


def audience_hall(sheet: PlateSheet, at: Point, height: float) -> None:
    with sheet.placed(at, height / 100):
        sheet.box(UMBER, (-70, 0), (70, 44), Hatch.UPRIGHT)
        sheet.box(PALE, (-27, 0), (42, 44), Hatch.UPRIGHT)  # a hanging, for the ruler to be seen against
        for x in (-72, -57, -42, -27, 42, 57, 72):
            sheet.box(PALE, (x - 1.6, 0), (x + 1.6, 44), edge=0.4)
            sheet.box(RED, (x - 1.6, 22), (x + 1.6, 25))
        _thatch(sheet, 88, 41, 600)
        for k in range(4):
            sheet.box(PALE, (-78 - k * 5, -3 * k - 3), (78 + k * 5, -3 * k), Hatch.LEVEL, 0.4)


def stockade(sheet: PlateSheet, start: Point, end: Point, height: float, haze: float = 0.0) -> None:
    half = height / 20
    count = round(abs(end[0] - start[0]) / half / 2)
    with sheet.placed((0, 0), haze=haze):
        for k in range(count + 1):
            x, y = between(start, end, k / count)
            top, tip = y + height * sheet.uniform(0.8, 0.95), x + sheet.uniform(-half, half) * 0.6
            point = [(tip - half, top), (tip, top + half * 2.5), (tip + half, top)]
            stake = [(x - half, y), *point, (x + half, y)]
            sheet.shape(mix(SAND, BROWN, sheet.uniform(0, 0.9)), stake, Hatch.UPRIGHT, 0.5)
        for share in (0.25, 0.66):
            sheet.line(UMBER, [(x, y + height * share) for x, y in (start, end)], half * 0.5)


def stone_wall(
    sheet: PlateSheet, at: Point, length: float, heights: tuple[float, ...], haze: float = 0.0
) -> None:
    """A curved wall, ruined to `heights` along its length, with a frieze where it is still whole."""
    with sheet.placed(at, haze=haze):
        courses = round(max(heights) / 3.4)
        for course in range(courses):
            x = sheet.uniform(-3, 0)
            while x < length:
                share, long = max(0, x / length), sheet.uniform(5, 9)
                index, part = divmod(share * (len(heights) - 1), 1)
                top = heights[int(index)] * (1 - part) + heights[int(index) + 1] * part
                y = course * 3.4 + math.sin(share * math.pi) * (course * 0.45 - 5)
                if course == courses - 4 and top > course * 3.4:
                    sheet.box(UMBER, (x, y - 3), (x + long, y + 3.6))
                    sheet.line(PALE, [(x, y - 2), (x + long / 2, y + 2.4), (x + long, y - 2)], 1.2)
                elif top > course * 3.4:
                    _stone(sheet, (x, y), x + long, share**2 * 1.1)
                x += long


def conical_tower(sheet: PlateSheet, at: Point, height: float) -> None:
    with sheet.placed(at):
        for course in range(round(height / 3.4)):
            y = course * 3.4
            radius = height * (0.27 - 0.16 * (y / height) ** 1.25)
            joints = [0, *(k + course % 2 / 2 + sheet.uniform(-0.2, 0.2) for k in range(1, 11)), 12]
            for left, right in pairwise(joints):
                a, b = left * math.pi / 12, right * math.pi / 12
                low = (-math.cos(a) * radius, y + math.sin((a + b) / 2) * (y / height * 4 - 1))
                _stone(sheet, low, -math.cos(b) * radius, abs(left - 3) / 7)


def town_house(sheet: PlateSheet, at: Point, long: float, tall: float, haze: float) -> None:
    """Flat-roofed and whitewashed, as the coast's traders built."""
    with sheet.placed(at, haze=haze):
        sheet.box(TAN, (long, 0), (long + 9, tall), Hatch.UPRIGHT, 0.5)
        sheet.box(WHITE, (0, 0), (long, tall), edge=0.5)
        sheet.line(TAN, [(0, tall - 3), (long, tall - 3)], 1)
        for x in range(0, round(long), 5):
            sheet.shape(WHITE, [(x, tall), (x + 1.5, tall + 3), (x + 3, tall)], edge=0.4)
        for x in range(5, round(long) - 5, 10):
            for y in range(2, round(tall) - 12, 14):
                sheet.shape(UMBER, [(x, y), (x, y + 6), (x + 2, y + 8.5), (x + 4, y + 6), (x + 4, y)])


def adit(sheet: PlateSheet, at: Point, height: float) -> None:
    """A mine's mouth, hewn back into the rock and propped with timber, above a ledge."""
    with sheet.placed(at, height / 100):
        for reach, colour in ((1.2, mix(TAN, UMBER, 0.4)), (1.1, BROWN), (0.98, UMBER), (0.8, BLACK)):
            arch = [(k * math.pi / 16, reach * sheet.uniform(0.9, 1.1)) for k in range(17)]
            rim = [(math.cos(a) * 62 * far, abs(math.sin(a)) ** 0.6 * 108 * far) for a, far in arch]
            sheet.shape(colour, rim, Hatch.FALLING)
        for size, timber in ((0.55, UMBER), (0.92, TAN)):
            for beam in ([(-42, 0), (-35, 82)], [(44, 0), (33, 80)], [(-48, 85), (48, 79)]):
                sheet.line(timber, [(x * size, y * size) for x, y in beam], 7 * size)
        for x in range(-95, 100, 19):
            rock(sheet, (x, sheet.uniform(-16, -8)), sheet.uniform(10, 18) if abs(x) > 40 else 9)


def ladder(sheet: PlateSheet, foot: Point, top: Point) -> None:
    for aside in (0, 5):
        sheet.line(BLACK, [(foot[0] + aside, foot[1]), (top[0] + aside, top[1])], 0.9)
    rungs = round(math.dist(foot, top) / 4.5)
    for k in range(1, rungs):
        x, y = between(foot, top, k / rungs)
        sheet.line(BLACK, [(x, y), (x + 5, y)], 0.7)


def _stone(sheet: PlateSheet, low: Point, right: float, shade: float) -> None:
    colour = mix(PALE, BROWN, min(1, max(0, shade + sheet.uniform(-0.14, 0.14))))
    sheet.box(mix(colour, BLACK, 0.5), low, (right, low[1] + 3.9))
    sheet.box(colour, (low[0] + 0.6, low[1] + 0.9), (right - 0.3, low[1] + 3.9))


def _thatch(sheet: PlateSheet, half: float, eaves: float, straws: int) -> None:
    def on_roof(across: float, down: float) -> Point:
        return (across * half * down**0.85, 100 - (100 - eaves + 4 * (1 - across**2)) * down)

    def edge(across: float) -> list[Point]:
        return [on_roof(across, k / 8) for k in range(9)]

    for left, colour in ((-1, PALE), (-0.5, SAND), (0.15, TAN), (0.6, BROWN)):
        hem = [on_roof(left + (1 - left) * k / 8, 1) for k in range(9)]
        sheet.shape(colour, edge(left) + hem + edge(1)[::-1], Hatch.UPRIGHT, 0.6 if left == -1 else 0)
    for _ in range(straws):
        across, down = sheet.uniform(-1, 1), sheet.rng.choice((0.3, 0.55, 0.8, 0.8, 1.02, 1.02))
        straw = [on_roof(across, down), on_roof(across, down - sheet.uniform(0.04, 0.2))]
        sheet.line(mix(TAN, BLACK, 0.35 + across * 0.35), straw, 0.35)
    sheet.shape(UMBER, [(-3, 97), (0, 110), (3, 97)])
