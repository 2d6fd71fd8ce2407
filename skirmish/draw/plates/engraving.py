"""Turns a painted sheet into an engraving: tones become lines, inside a ruled border."""

import math

import numpy as np
import pygame

from skirmish.draw.colours import INK, PAPER
from skirmish.draw.plates.sheet import Hatch, PlateSheet
from skirmish.draw.terrain.noise import Field, noise


def engraved(sheet: PlateSheet) -> pygame.Surface:
    painted = pygame.surfarray.array3d(pygame.transform.smoothscale(sheet.surface, sheet.size))
    hatches = pygame.surfarray.array_alpha(pygame.transform.scale(sheet.surface, sheet.size))
    light = painted[:, :, 1].astype(np.float32) / 245
    # Lines show most in the middle tones: highlights stay bare paper, and deep shadows fill in.
    depth = np.clip((1 - light) * 4, 0, 1) * np.minimum(light * 1.7, 1) * 35
    relief = _hatching(sheet, hatches.astype(np.float32), light) * depth
    page = pygame.Surface(sheet.size, depth=32)
    pygame.surfarray.blit_array(page, np.clip(painted + relief[:, :, None], 0, 255).astype(np.uint8))
    _rule_border(page, sheet.zoom)
    return page


def _hatching(sheet: PlateSheet, hatches: Field, light: Field) -> Field:
    """Above 0 between the lines, and below 0 in them."""
    xs, ys = sheet.axes(sheet.size)
    x, y = xs[:, None], ys[None, :]
    swell = noise(xs, ys, 34, 1, stretch=2)
    across = {
        Hatch.LEVEL: y + swell * 0.7,
        Hatch.RISING: y * 0.75 - x * 0.66 + swell * 2,
        Hatch.FALLING: y * 0.75 + x * 0.66 + swell * 2,
        Hatch.UPRIGHT: x + swell,
        Hatch.ROLLING: y + swell * 5,
    }
    pitch = math.tau * sheet.zoom / max(3.0, 2.6 * sheet.zoom**0.6)  # finer than three pixels would shimmer
    lines = np.sin(np.select([hatches == hatch for hatch in across], list(across.values())) * pitch)
    crossing = (
        np.sin((x * 0.87 + y * 0.5) * pitch) * np.clip(1.2 - light * 2.2, 0, 0.6) * (hatches != Hatch.PLAIN)
    )
    grain = noise(xs, ys, 1.1 / sheet.zoom**0.5, 2)
    hatching: Field = (lines + crossing) * (0.8 + noise(xs, ys, 2.5, 3, stretch=5) * 0.3) + grain * 0.25
    return hatching


def _rule_border(page: pygame.Surface, zoom: float) -> None:
    unit, frame = max(1, round(zoom)), page.get_rect()
    pygame.draw.rect(page, PAPER, frame, 5 * unit)
    pygame.draw.rect(page, INK, frame, unit)
    pygame.draw.rect(page, INK, frame.inflate(-8 * unit, -8 * unit), max(1, round(zoom * 0.6)))
