"""Skies, and what hangs in the air: light, smoke and birds."""

import numpy as np

from skirmish.draw.colours import Colour, mix
from skirmish.draw.plates.inks import AMBER, BLACK, BLUE, BROWN, INDIGO, PALE, TAN, UMBER, WHITE
from skirmish.draw.plates.sheet import HEIGHT, WIDTH, Hatch, PlateSheet, rounded
from skirmish.draw.terrain.noise import Field, noise, step
from skirmish.table.layout import Point


def day(sheet: PlateSheet, zenith: Colour = BLUE) -> None:
    _graded(sheet, WHITE, mix(zenith, PALE, 0.25), 120)
    _clouds(sheet, WHITE, mix(TAN, PALE, 0.5), 2.8)


def dusk(sheet: PlateSheet, sun: Point) -> None:
    sheet.air = mix(AMBER, BROWN, 0.4)
    _graded(sheet, AMBER, mix(BROWN, INDIGO, 0.3), 90)
    glow(sheet, WHITE, sun, 85, 0.75)
    _clouds(sheet, mix(AMBER, TAN, 0.4), BROWN, 6.0)
    sheet.oval(WHITE, sun, 13, 13)


def night(sheet: PlateSheet, moon: Point) -> None:
    sheet.air = mix(INDIGO, BLUE, 0.2)
    _graded(sheet, BLUE, mix(INDIGO, BLACK, 0.3), 100)
    for _ in range(110):
        radius = sheet.uniform(0.2, 0.7)
        sheet.oval(PALE, (sheet.uniform(0, WIDTH), sheet.uniform(160, HEIGHT)), radius, radius)
    _clouds(sheet, mix(INDIGO, BLUE, 0.5), INDIGO, 4.5)
    glow(sheet, PALE, moon, 52, 0.6)
    sheet.oval(WHITE, moon, 13, 13)


def glow(
    sheet: PlateSheet, colour: Colour, at: Point, reach: float, strength: float, flat: float = 1.0
) -> None:
    away = np.hypot(sheet.wash_xs[:, None] - at[0], (sheet.wash_ys[None, :] - at[1]) * flat)
    sheet.wash(colour, np.exp(-((away / reach) ** 1.5)) * strength)


def mist(sheet: PlateSheet, colour: Colour, level: float, depth: float, strength: float) -> None:
    billows = _billows(sheet, 2.6)
    band = np.exp(-(((sheet.wash_ys[None, :] - level + billows * depth) / depth) ** 2))
    sheet.wash(colour, band * (0.7 + billows * 0.8) * strength)


def plume(sheet: PlateSheet, colour: Colour, at: Point, drift: float, spread: float) -> None:
    billows, risen = _billows(sheet, 0.8), np.maximum(sheet.wash_ys[None, :] - at[1], 0)
    width = 2.5 + risen * spread
    aside = (sheet.wash_xs[:, None] - at[0] - drift * risen**1.5 / 10) / width + billows * 1.3
    sheet.wash(colour, np.exp(-(aside**2) - risen / 130) * step(risen, 0, 5) * (0.95 + billows * 0.6))


def birds(sheet: PlateSheet, around: Point, count: int, colour: Colour = UMBER) -> None:
    for _ in range(count):
        at = (around[0] + sheet.uniform(-55, 55), around[1] + sheet.uniform(-18, 18))
        with sheet.placed(at, sheet.uniform(0.6, 1.2)):
            for side in (-1, 1):
                tip = (side * 6, sheet.uniform(0, 3))
                sheet.shape(colour, [*rounded([(0, 0), (side * 2.5, 3), tip]), (side * 2.5, 1.4), (0, -1)])


def _graded(sheet: PlateSheet, low: Colour, high: Colour, horizon: float) -> None:
    sheet.surface.fill((*low, Hatch.LEVEL))
    sheet.wash(high, np.tile(step(sheet.wash_ys, horizon - 30, HEIGHT + 10), (len(sheet.wash_xs), 1)))


def _clouds(sheet: PlateSheet, light: Colour, shade: Colour, stretch: float) -> None:
    mass = _billows(sheet, stretch) - (1 - step(sheet.wash_ys, 130, 210)) * 0.3
    above = np.pad(mass, ((3, 0), (5, 0)), mode="edge")[:-3, :-5]
    # Crisp where the sun catches a cloud's top, and melting away underneath.
    underside = step(above - mass, -0.12, 0.2)
    cover = step(mass, 0.04, 0.12) * (1 - underside) + step(mass, -0.1, 0.4) * underside
    sheet.wash(light, cover * 0.85)
    sheet.wash(shade, cover * underside * 0.6)


def _billows(sheet: PlateSheet, stretch: float) -> Field:
    xs, ys, salt = sheet.wash_xs / stretch, sheet.wash_ys, sheet.rng.randrange(99)
    billows = noise(xs, ys, 52, salt) * 0.7
    for wavelength, weight in ((23, 0.36), (10, 0.17), (4, 0.08)):
        billows += (np.abs(noise(xs * stretch**0.4, ys, wavelength, salt + 1)) - 0.35) * weight
    return billows
