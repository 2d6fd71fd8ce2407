"""Mountains, ground, water, rocks and grass."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from skirmish.draw.colours import Colour, mix
from skirmish.draw.plates.inks import BLACK, BLUE, BROWN, INDIGO, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.sheet import WIDTH, Hatch, PlateSheet, rounded
from skirmish.draw.terrain.noise import noise, step
from skirmish.table.layout import Point

_SLICES = 110  # of a mountain, from its foot back to its crest


def mountains(
    sheet: PlateSheet, crest: Sequence[Point], foot: float, haze: float, colour: Colour = TAN
) -> None:
    """A mountain modelled in depth and lit from the left, so that spurs and gullies cast shade."""
    xs, ys = sheet.axes(sheet.surface.size)
    salt, back = sheet.rng.randrange(99), np.linspace(0, 1, _SLICES, dtype=np.float32)
    rise = np.interp(xs, *np.array(rounded(crest, 1)).T)[:, None] - foot
    crags = np.zeros((len(xs), _SLICES), np.float32)
    depths = back * float(rise.max()) * 0.9
    for wavelength in (70, 33, 15, 6):
        crags += (0.35 - np.abs(noise(xs, depths, wavelength, salt + wavelength))) * wavelength**1.1
    heights = foot + rise * back**1.15 + crags * np.sqrt(np.abs(rise)) / 42 * np.sin(back * 2.6)
    light = step(np.gradient(heights, xs, axis=0), -0.75, 0.7)
    seen = np.maximum.accumulate(heights, axis=1)
    tones = np.array([np.interp(ys, *column) for column in zip(seen, light, strict=True)], np.float32)
    inside = ys < seen[:, -1:]
    lowness = 1 - step(ys, foot, foot + float(rise.max()) * 0.6)
    faded = haze + (1 - haze) * 0.5 * lowness
    dark = mix(mix(colour, BLACK, 0.6), BLACK, sheet.gloom)
    bright = mix(mix(colour, WHITE, 0.7), BLACK, sheet.gloom)
    pixels = pygame.surfarray.pixels3d(sheet.surface)
    for k in range(3):
        plane = (dark[k] + (bright[k] - dark[k]) * tones) * (1 - faded) + sheet.air[k] * faded
        np.copyto(pixels[:, :, k], plane, "unsafe", inside)
    # Only the near slopes have their shadows hatched the other way: on far ones it looks like tweed.
    hatches = np.where(tones > 0.3 - haze, Hatch.RISING, Hatch.FALLING)
    np.copyto(pygame.surfarray.pixels_alpha(sheet.surface), hatches, "unsafe", inside)


def plain(sheet: PlateSheet, horizon: float, colour: Colour = SAND) -> None:
    """Level ground, darkening towards the viewer."""
    sheet.box(mix(colour, sheet.air, 0.5), (0, 0), (WIDTH, horizon), Hatch.LEVEL)
    near = np.clip(1 - sheet.wash_ys / horizon, 0, 1)
    patches = noise(sheet.wash_xs, np.sqrt(near) * 150, 9, 4, stretch=8)
    sheet.wash(mix(colour, BLACK, 0.45 + sheet.gloom / 2), (near**2 * 0.6 + patches * 0.2 + 0.1) * (near > 0))
    for _ in range(260):
        x, y = sheet.uniform(0, WIDTH), sheet.uniform(0, horizon - 3)
        size = 1.1 - y / horizon
        sheet.line(mix(colour, UMBER, 0.6), [(x, y), (x + size * sheet.uniform(2, 11), y + 0.3)], size * 0.7)
    for _ in range(45):
        y = sheet.uniform(0, horizon * 0.8)
        tuft(sheet, (sheet.uniform(0, WIDTH), y), 9 * (1 - y / horizon), mix(colour, UMBER, 0.7))


def bank(sheet: PlateSheet, crest: Sequence[Point], colour: Colour = BROWN, grass: float = 12) -> None:
    """A rise in the foreground, which frames the view."""
    path = rounded(crest, 3)
    sheet.shape(colour, [*path, (crest[-1][0], 0), (crest[0][0], 0)], Hatch.ROLLING)
    sheet.line(mix(colour, BLACK, 0.6), path, 0.9)
    for x, y in path:
        tuft(sheet, (x, y - 1), grass * sheet.uniform(0.3, 1), mix(colour, BLACK, 0.6))
        for shade in (BLACK, SAND, BLACK):
            at = (x + sheet.uniform(-9, 9), y * sheet.uniform(0, 0.85))
            tuft(sheet, at, grass * sheet.uniform(0.5, 1.2), mix(colour, shade, 0.55))


def tuft(sheet: PlateSheet, at: Point, height: float, colour: Colour, width: float = 0.55) -> None:
    for blade in range(-3, 4):
        x, tall = at[0] + blade * height / 14, height * sheet.uniform(0.5, 1)
        lean = (blade * 0.17 + sheet.uniform(-0.1, 0.25)) * tall
        stalk = [(x, at[1]), (x + lean * 0.3, at[1] + tall * 0.6), (x + lean, at[1] + tall)]
        sheet.line(colour, stalk, width)


def water(sheet: PlateSheet, shore: Sequence[Point]) -> None:
    sheet.shape(mix(BLUE, WHITE, 0.25), shore, Hatch.LEVEL)
    low, high = min(y for _, y in shore), max(y for _, y in shore)
    sides = list(zip(shore, [*shore[1:], shore[0]], strict=True))
    for _ in range(420):
        y = sheet.uniform(low, high)
        banks = sorted(
            ax + (bx - ax) * (y - ay) / (by - ay) for (ax, ay), (bx, by) in sides if (ay > y) != (by > y)
        )
        x = sheet.uniform(banks[0], banks[1])
        end = min(banks[1], x + sheet.uniform(4, 9 + 26 * (high - y) / (high - low)))
        sheet.line(sheet.rng.choice((WHITE, WHITE, mix(BLUE, INDIGO, 0.5))), [(x, y), (end, y)], 0.55)


def rock(sheet: PlateSheet, at: Point, size: float, colour: Colour = TAN) -> None:
    reaches = [(k * math.pi / 6, size * sheet.uniform(0.8, 1.1)) for k in range(7)]
    rim = [(math.cos(angle) * reach, math.sin(angle) * reach * 0.8) for angle, reach in reaches]
    ridge = (size * sheet.uniform(-0.1, 0.3), size * 0.42)
    with sheet.placed(at):
        sheet.shape(colour, rim, Hatch.RISING, 0.6)
        sheet.shape(mix(colour, SAND, 0.6), [*rim[3:6], ridge], Hatch.RISING)
        sheet.shape(mix(colour, BLACK, 0.55), [*rim[:4], ridge, (-size * 0.1, 0)], Hatch.FALLING)
        for start in rim[1:6] if size > 10 else ():
            crack = [(start[0] * k + sheet.uniform(-2, 2), start[1] * k**2) for k in (0.97, 0.85, 0.7, 0.55)]
            sheet.line(BLACK, crack, 0.6)


def cascade(sheet: PlateSheet, lip: Point, foot: float, width: float) -> None:
    x, top = lip
    for colour, spread, count in ((BROWN, 0.8, 14), (BLUE, 0.55, 30), (WHITE, 0.5, 26)):
        for _ in range(count):
            aside = sheet.uniform(-spread, spread) * width
            start = (x + aside, top + sheet.uniform(-2, 1))
            path = [start, (x + aside * 1.3, top - 6), (x + aside * 1.5, foot)]
            sheet.line(colour, rounded(path, 1), 0.9)
