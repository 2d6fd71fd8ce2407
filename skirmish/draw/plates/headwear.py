"""Hats, drawn about the middle of a head that is 12 units tall and faces right."""

from collections.abc import Callable

from skirmish.draw.plates.inks import AMBER, BLACK, INDIGO, PALE, RED, SAND, TAN, WHITE
from skirmish.draw.plates.sheet import PlateSheet, rounded, tapered

Hat = Callable[[PlateSheet], None]


def helmet(sheet: PlateSheet) -> None:
    dome = rounded([(-6.6, 3), (-5.8, 8.5), (0, 11.5), (5.4, 8.5), (6.2, 3.5)])
    sheet.shape(WHITE, [(-10, -0.8), *dome, (9.5, 1.4), (0, 1.8)], edge=0.8)
    sheet.oval(WHITE, (-0.2, 11.2), 1.2, 0.8, edge=0.6)
    sheet.line(TAN, [(-5.5, 3.8), (5.3, 4.4)], 1.4)


def sun_hat(sheet: PlateSheet) -> None:
    sheet.line(RED, rounded([(-5, 4), (-11, 1), (-10, -5), (-14, -9)]), 1.5)
    sheet.oval(PALE, (0, 3.8), 12.5, 1.8, edge=0.8)
    sheet.shape(PALE, rounded([(-5.3, 4), (-5, 9.5), (5, 9.5), (5.3, 4)]), edge=0.8)
    sheet.line(RED, [(-4.8, 5), (4.8, 5)], 1.7)


def peaked_cap(sheet: PlateSheet) -> None:
    sheet.shape(INDIGO, [(-5.3, 3), (-6.5, 8), (6, 8.6), (5, 4), (9.5, 2.2)], edge=0.8)
    sheet.line(AMBER, [(-5, 4.2), (4.6, 4.4)], 1.4)


def top_hat(sheet: PlateSheet) -> None:
    sheet.shape(BLACK, [(-4.6, 4), (-5.8, 15), (4.6, 15.5), (4.3, 4)])
    sheet.line(BLACK, [(-8, 4.4), (0, 3.5), (7.6, 4.8)], 1.3)


def bonnet(sheet: PlateSheet) -> None:
    sheet.shape(SAND, rounded([(0, -5), (-8, -3), (-8, 6), (1, 7), (6.5, 9), (2, 2), (0, -5)]), edge=0.8)


def turban(sheet: PlateSheet) -> None:
    sheet.oval(WHITE, (-0.8, 5), 6.6, 4, edge=0.8)
    sheet.line(TAN, [(-6, 3), (0, 4.8), (4, 7.6)], 0.7)


def fez(sheet: PlateSheet) -> None:
    sheet.shape(RED, [(-5.2, 3), (-4.4, 10), (2.6, 10.6), (4.5, 4)], edge=0.6)


def skullcap(sheet: PlateSheet) -> None:
    sheet.shape(WHITE, [(-5.5, 2.8), (-4.8, 7.4), (3.6, 7.8), (4.7, 3.6)], edge=0.6)


def diadem(sheet: PlateSheet) -> None:
    sheet.shape(RED, rounded([(-5.4, 3), (-6, 13), (4.5, 13), (4.8, 3.6)]), edge=0.7)
    sheet.shape(WHITE, tapered(rounded([(2, 6), (2, 16), (-5, 19)]), (1, 3, 0.5)), edge=0.5)
    sheet.line(AMBER, [(-5, 4), (4.4, 4.6)], 2.2)
