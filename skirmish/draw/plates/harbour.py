"""Boats, and the European port that they come home to."""

from skirmish.draw.colours import mix
from skirmish.draw.plates.inks import AMBER, BLACK, BLUE, BROWN, INDIGO, PALE, RED, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded
from skirmish.table.layout import Point
from skirmish.table.paths import between


def dhow(sheet: PlateSheet, at: Point, height: float, haze: float = 0.0) -> None:
    with sheet.placed(at, height / 100, haze=haze):
        for k in range(5):
            sheet.line(mix(BLUE, UMBER, 0.5), [(-36 + k * 7, -2 - k * 4), (34 - k * 6, -2 - k * 4)], 1.5)
        sheet.line(UMBER, [(0, 5), (6, 68)], 2)
        sheet.shape(WHITE, [(48, 22), *rounded([(-32, 102), (-18, 55), (-36, 18)])], edge=1)
        sheet.shape(PALE, [(0, 20), *rounded([(-32, 102), (-18, 55), (-36, 18)])], Hatch.UPRIGHT)
        sheet.line(UMBER, [(52, 18), (-34, 104)], 1.6)
        sheet.shape(UMBER, [(-46, 17), (-25, 10), (25, 9), (56, 18), (34, 0), (-38, 0)])


def steamer(sheet: PlateSheet, at: Point) -> None:
    """A paddle steamer, dressed with flags. Her funnel's mouth is 112 above `at`."""
    with sheet.placed(at):
        _mast(sheet, -98, 170)
        _mast(sheet, 88, 182)
        flagline = rounded([(-98, 170), (0, 142), (88, 182)], 3)
        sheet.line(UMBER, [(-172, 42), *flagline, (215, 58)])
        for k, knot in enumerate(flagline[1:-1]):
            with sheet.placed(knot):
                sheet.shape((RED, WHITE, INDIGO)[k % 3], [(-3, 0), (3, 0), (1, -8)], edge=0.3)
        sheet.box(RED, (-8, 40), (8, 112), Hatch.UPRIGHT, 0.7)
        sheet.box(BLACK, (-8.5, 99), (8.5, 112))
        sheet.box(PALE, (-135, 30), (62, 48), edge=0.7)
        for x in range(-130, 58, 10):
            sheet.box(UMBER, (x, 39), (x + 4, 44))
            sheet.line(UMBER, [(x, 48), (x, 54), (x + 10, 54)])
        sheer = rounded([(-172, 40), (-60, 31), (80, 31), (178, 46)])
        sheet.line(UMBER, [(165, 42), (215, 58)], 2)
        sheet.shape(mix(UMBER, BLACK, 0.6), [*sheer, (160, 24), (152, 0), (-158, 0), (-170, 22)], Hatch.LEVEL)
        sheet.line(PALE, [(x * 0.97, y - 6) for x, y in sheer], 1.6)
        for x in range(-148, 150, 15):
            sheet.oval(SAND, (x, 19), 1.5, 1.5)
        casing = rounded([(-44, 12), (-42, 60), (42, 60), (44, 12)], 3)
        sheet.shape(WHITE, casing, edge=1)
        for point in casing[1:-1]:
            sheet.line(UMBER, [between((0, 14), point, 0.35), between((0, 14), point, 0.85)], 1.5)
        sheet.oval(AMBER, (0, 19), 7, 6, edge=0.7)


def warehouse(sheet: PlateSheet, at: Point, long: float, tall: float, haze: float) -> None:
    with sheet.placed(at, haze=haze):
        sheet.box(BROWN, (6, tall), (12, tall + 22), edge=0.5)
        sheet.shape(UMBER, [(-2, tall), (long / 2, tall + 20), (long + 2, tall)], Hatch.RISING)
        sheet.box(mix(SAND, BROWN, sheet.uniform(0, 0.7)), (0, 0), (long, tall), Hatch.LEVEL, 0.6)
        for x in range(6, round(long) - 6, 11):
            for y in range(8, round(tall) - 10, 17):
                sheet.box(BLACK, (x, y), (x + 5, y + 9))
                sheet.line(WHITE, [(x - 1, y), (x + 6, y)], 0.9)


def domed_church(sheet: PlateSheet, at: Point, haze: float) -> None:
    with sheet.placed(at, haze=haze):
        sheet.box(BROWN, (-2.5, 76), (2.5, 94))
        sheet.line(BROWN, [(0, 94), (0, 107)], 1)
        sheet.shape(BROWN, rounded([(-20, 60), (-18, 74), (0, 85), (18, 74), (20, 60)]), Hatch.UPRIGHT)
        sheet.line(BROWN, [(-3, 103), (3, 103)], 1)
        sheet.box(BROWN, (-25, 58), (25, 62))
        sheet.box(TAN, (-23, 0), (23, 60), edge=0.6)
        for x in range(-19, 20, 6):
            sheet.line(UMBER, [(x, 42), (x, 56)], 2)


def quay(sheet: PlateSheet, top: float) -> None:
    sheet.box(SAND, (0, 0), (700, top), Hatch.LEVEL, 1)
    for row, y in enumerate(range(0, round(top) - 6, 7)):
        for x in range(-(row % 2) * 11, 700, 22):
            colour = mix(SAND, BROWN, sheet.uniform(0.5, 0.9) - y / top / 2)
            sheet.box(colour, (x, y), (x + 21, y + 6), Hatch.LEVEL)


def street_lamp(sheet: PlateSheet, at: Point) -> None:
    with sheet.placed(at):
        sheet.shape(BLACK, [(-4, 0), (-2, 22), (-1, 112), (1, 112), (2, 22), (4, 0)])
        sheet.line(BLACK, [(-8, 104), (8, 104)], 1.2)
        sheet.shape(WHITE, [(-4, 112), (-7, 127), (7, 127), (4, 112)], edge=1.1)
        sheet.shape(BLACK, [(-8, 127), (0, 136), (8, 127)])


def _mast(sheet: PlateSheet, x: float, top: float) -> None:
    sheet.line(UMBER, [(x, 30), (x, top)], 2)
    for aside in (-22, -16, -10, 10, 16, 22):
        sheet.line(UMBER, [(x + aside, 33), (x, top * 0.72)], 0.4)
    for share, half in ((0.55, 32), (0.73, 25), (0.88, 16)):
        yard = [(x - half, top * share - 2), (x + half, top * share + 2)]
        sheet.line(PALE, [(end, y - 1.5) for end, y in yard], 2.4)
        sheet.line(UMBER, yard, 1.2)
        sheet.line(UMBER, [yard[0], (x, top * share + 17), yard[1]], 0.35)
