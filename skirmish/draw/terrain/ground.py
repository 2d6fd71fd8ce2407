"""Paints what lies flat: earth, the floor under each kind of cover, water and trails."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pygame

from skirmish.draw.colours import PALETTES, Colour, lit, mix
from skirmish.draw.terrain.noise import Field, noise, sample, step
from skirmish.table.layout import Layout, Piece

_MARGIN = 2.0  # inches of mask beyond the table, so that terrain runs cleanly off its edge
_WATER = ("river", "lake", "ford")


class Ground:
    def __init__(self, layout: Layout, worn: Iterable[Piece] = ()) -> None:
        """`worn` are trails that are only for show."""
        layout = replace(layout, pieces=(*layout.pieces, *worn))
        self._layout, self._palette = layout, PALETTES[layout.region]
        self._fineness = min(10.0, 700 / max(layout.width, layout.depth))
        c = self._palette
        floors: dict[str, Colour] = {
            "open": mix(c.ground, c.bare, 0.6),
            "scrub": mix(c.lush, c.leaf, 0.38),
            "tall-grass": lit(mix(c.grass, c.leaf, 0.3), -0.2),
            "crops": (122, 90, 58),
            "swamp": mix(c.leaf, (84, 82, 52), 0.6),
            "jungle": lit(c.leaf, -0.5),
            "thicket": mix(lit(c.leaf, -0.4), (70, 52, 36), 0.6),
            "boma": lit(c.bare, -0.35),
            "rocks": lit(mix(c.stone, c.bare, 0.35), -0.18),
            "ruins": lit(mix(c.stone, c.bare, 0.6), -0.08),
        }
        self._floors = [(kind, colour, self._mask(0.22, kind)) for kind, colour in floors.items()]
        self._yards, self._trail = self._mask(1.0, "hut", "cliff", "building"), self._mask(0.3, "trail")
        self._water, self._deep = self._mask(0.3, *_WATER), self._mask(1.1, *_WATER)
        self._ford = self._mask(0.5, "ford")

    def paint(self, left: float, top: float, scale: float, size: tuple[int, int]) -> pygame.Surface:
        """Paints the ground from its north-west corner (`left`, `top`), at `scale` pixels to the inch."""
        xs = (left + (np.arange(size[0]) + 0.5) / scale).astype(np.float32)
        ys = (top - (np.arange(size[1]) + 0.5) / scale).astype(np.float32)
        c, picture = self._palette, np.empty((3, *size), np.float32)

        def read(mask: Field | None) -> Field | None:
            if mask is None:
                return None
            found = sample(mask, (xs + _MARGIN) * self._fineness - 0.5, (ys + _MARGIN) * self._fineness - 0.5)
            return found if found.any() else None

        def lay(colour: Colour, share: Field) -> None:
            for plane, value in zip(picture, colour, strict=True):
                plane += (value - plane) * share

        # Each grain fades out before it gets as small as a pixel, where it would only shimmer.
        grains = [(w, min(1.0, w * scale / 2.5 - 0.4)) for w in (0.23, 0.11, 0.05, 0.022)]
        layers = (noise(xs, ys, w, k) * share for k, (w, share) in enumerate(grains) if share > 0)
        grit = sum(layers, np.zeros(size, np.float32))
        ragged = noise(xs, ys, 0.6, 5) * 0.6 + noise(xs, ys, 1.4, 6) * 0.6 + grit * 0.28
        picture[:] = np.array(c.ground, np.float32)[:, None, None]
        lay(c.lush, step(noise(xs, ys, 7.3, 7) + noise(xs, ys, 2.9, 8) * 0.6 + ragged * 0.3, -0.5, 0.9))
        lay(c.bare, 0.55 * step(noise(xs, ys, 4.7, 9) + ragged * 0.4, 0.45, 1.1))
        if (yard := read(self._yards)) is not None:
            lay(c.bare, 0.8 * step(yard + ragged * 0.06, 0.04, 0.3))
        for kind, colour, mask in self._floors:
            if (inside := read(mask)) is not None:
                lay(colour, 0.92 * step(inside + ragged * 0.1, 0.25, 0.6))
                if kind == "swamp":
                    pools = noise(xs, ys, 1.1, 10) + ragged * 0.22
                    lay(lit(c.water, -0.08), step(pools, 0.05, 0.22) * step(inside, 0.6, 0.95))
        if (trail := read(self._trail)) is not None:
            lay(lit(c.bare, -0.16), step(trail + ragged * 0.1, 0.25, 0.5))
            lay(lit(c.bare, 0.16), step(trail + ragged * 0.2, 0.5, 1.15))
        relief = noise(xs - 0.25, ys - 0.2, 2.1, 11) - noise(xs, ys, 2.1, 11)
        picture *= 1 + grit * 0.04 + ragged * 0.025 - relief * 0.1
        if (water := read(self._water)) is not None and (deep := read(self._deep)) is not None:
            shore = water + ragged * 0.05
            lay(mix(c.bare, (214, 196, 150), 0.5), 0.85 * step(deep + ragged * 0.06, 0.16, 0.36))
            lay(lit(c.bare, -0.4), 0.8 * step(shore, 0.2, 0.48))
            lay(mix(c.water, (176, 184, 150), 0.45), wet := step(shore, 0.47, 0.53))
            lay(lit(c.water, -0.16), wet * step(deep + ragged * 0.03, 0.5, 1.0))
            if (ford := read(self._ford)) is not None:
                lay(mix(c.water, (206, 196, 150), 0.62), wet * step(ford + ragged * 0.1, 0.3, 0.7))
            ripples = noise(xs, ys, 0.17, 12, stretch=4) + ragged * 0.35
            lay((226, 238, 232), wet * (0.2 * step(ripples, 0.55, 1.0) + 0.3 * (1 - step(shore, 0.53, 0.66))))
        return pygame.surfarray.make_surface(np.clip(picture, 0, 255).astype(np.uint8).transpose(1, 2, 0))

    def _mask(self, blur: float, *kinds: str) -> Field | None:
        """1 well inside some kinds of terrain and 0 well outside, with a half on the outline."""
        layout, fine = self._layout, self._fineness
        outlines = [piece.outline for piece in layout.pieces if piece.kind in kinds]
        if not outlines:
            return None

        def pixel(inches: float, span: float) -> float:
            beyond = -_MARGIN if inches <= 0.01 else span + _MARGIN if inches >= span - 0.01 else inches
            return (beyond + _MARGIN) * fine * 2 - 0.5

        size = [math.ceil((span + 2 * _MARGIN) * fine) for span in (layout.width, layout.depth)]
        large = pygame.Surface((2 * size[0], 2 * size[1]), depth=32)
        for outline in outlines:
            exact = [((x + _MARGIN) * fine * 2 - 0.5, (y + _MARGIN) * fine * 2 - 0.5) for x, y in outline]
            pygame.draw.polygon(large, "white", exact)
            for k, (x, y) in enumerate(outline):
                (px, py), before = outline[k - 1], exact[k - 1]
                pushed = [(pixel(u, layout.width), pixel(v, layout.depth)) for u, v in ((x, y), (px, py))]
                if pushed[0] != exact[k] and pushed[1] != before and _along_edge((x, y), (px, py), layout):
                    pygame.draw.polygon(large, "white", [before, exact[k], *pushed])
        small, radius = pygame.transform.smoothscale(large, size), max(1, round(blur * fine * 0.7))
        blurred = pygame.transform.box_blur(pygame.transform.box_blur(small, radius), radius)
        return pygame.surfarray.array_red(blurred).astype(np.float32) / 250


def _along_edge(a: tuple[float, float], b: tuple[float, float], layout: Layout) -> bool:
    spans = (layout.width, layout.depth)
    return any(max(a[k], b[k]) <= 0.01 or min(a[k], b[k]) >= spans[k] - 0.01 for k in (0, 1))
