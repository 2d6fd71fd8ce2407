"""What people set down, sit on and leave behind."""

from skirmish.draw.plates import headwear
from skirmish.draw.plates.inks import AMBER, BLACK, BROWN, PALE, RED, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.land import rock
from skirmish.draw.plates.people import BEARER, TRUDGING, person
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded
from skirmish.table.layout import Point


def loads(sheet: PlateSheet, at: Point, scale: float = 1.0) -> None:
    """A chest and a corded bale."""
    with sheet.placed(at, scale):
        sheet.oval(UMBER, (8, 0), 30, 2.5, Hatch.LEVEL)
        sheet.box(TAN, (-18, 0), (4, 15), Hatch.LEVEL, 0.8)
        sheet.shape(BROWN, [(4, 0), (10, 3), (10, 17), (4, 15)], edge=0.8)
        sheet.shape(PALE, [(-18, 15), (4, 15), (10, 17), (-11, 17.5)], edge=0.6)
        sheet.shape(PALE, rounded([(18, -2), (6, -2), (7, 10), (31, 10), (32, -2), (18, -2)]), edge=0.8)
        for x, low, high in ((-14, 0, 15), (0, 0, 15), (14, -2, 9), (24, -2, 9)):
            sheet.line(UMBER, [(x, low), (x, high)], 1.1)


def stool(sheet: PlateSheet, at: Point, sitter_height: float) -> None:
    with sheet.placed(at, sitter_height / 100):
        outline = [(-11, 0), (-4, 6), (-4, 15), (-13, 23), (13, 23), (4, 15), (4, 6), (11, 0)]
        sheet.shape(BROWN, outline, edge=1)


def mat(sheet: PlateSheet, at: Point, half: float) -> None:
    with sheet.placed(at):
        sheet.shape(PALE, [(-half, -7), (12 - half, 7), (half - 12, 7), (half, -7)], Hatch.LEVEL, 0.6)
        zigzag = [(x, -4 + 1.4 * (-1) ** k) for k, x in enumerate(range(6 - int(half), int(half) - 4, 4))]
        sheet.line(RED, zigzag, 1)


def parasol(sheet: PlateSheet, at: Point, height: float) -> None:
    with sheet.placed(at, height / 100):
        sheet.line(SAND, [(0, 0), (0, 104)], 1.6)
        sheet.shape(RED, rounded([(-32, 86), (-20, 100), (20, 100), (32, 86)]), edge=0.8)
        for x in range(-30, 31, 5):
            sheet.oval(AMBER, (x, 84.5), 2.4, 3, edge=0.4)


def banner(sheet: PlateSheet, at: Point, height: float) -> None:
    with sheet.placed(at, height / 100):
        sheet.line(UMBER, [(0, 0), (0, 102)], 1.1)
        upper, lower = [(0, 100), (9, 101), (15, 92), (26, 92)], [(23, 79), (14, 78), (8, 87), (0, 85)]
        sheet.shape(RED, rounded(upper) + rounded(lower), Hatch.FALLING, 0.5)


def litter(sheet: PlateSheet, at: Point, height: float, haze: float = 0.0) -> None:
    """A litter with its two bearers."""
    with sheet.placed(at, height / 100, haze=haze):
        body = rounded([(-38, 50), (-28, 62), (-8, 57), (12, 60), (30, 54), (38, 61), (40, 50)])
        sheet.shape(WHITE, body, edge=1)
        sheet.oval(UMBER, (-38, 57), 5.5, 4.8)
        sheet.shape(TAN, rounded([(-46, 49), (-25, 38), (25, 40), (46, 49)]), Hatch.LEVEL, 1)
        sheet.line(BLACK, [(-72, 49), (72, 49)], 2.2)
        for x in (-64, 62):
            person(sheet, (x, 0), 100, BEARER, TRUDGING._replace(far_arm=((7, 64), (8, 49))))


def grave(sheet: PlateSheet, at: Point, hat: headwear.Hat | None) -> None:
    with sheet.placed(at):
        sheet.box(UMBER, (-32, 0), (-28, 62), edge=0.6)
        sheet.box(UMBER, (-44, 43), (-16, 47), edge=0.6)
        for y, half in ((11, 18), (6, 30), (0, 40)):
            for x in range(-half, half + 1, 10):
                rock(sheet, (x, y), sheet.uniform(7, 9), SAND)
        if hat:
            gloom, sheet.gloom = sheet.gloom, 0.0  # the last of the light falls on it
            with sheet.placed((2, 15), 1.5):
                hat(sheet)
            sheet.gloom = gloom


def campfire(sheet: PlateSheet, at: Point) -> None:
    with sheet.placed(at):
        for colour, size in ((RED, 1.0), (AMBER, 0.8), (WHITE, 0.42)):
            for x in (-5, 4, 0):
                tall = (26 - abs(x) * 2) * size
                left = [(x - 4 * size, 0), (x - 6 * size, tall / 3), (x + 1, tall)]
                right = [(x + 1, tall / 2), (x + 6 * size, tall / 4), (x + 3 * size, 0)]
                sheet.shape(colour, rounded(left + right, 1))
        for side in (-1, 1):
            sheet.line(BLACK, [(side * 13, -3), (-side * 5, 2)], 2.6)
