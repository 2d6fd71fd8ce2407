"""One frame of the interface. Drawing a control also says what a click or key on it will do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, Colour, lit
from skirmish.draw.paper import parchment
from skirmish.table.layout import Point
from skirmish.ui.kit.lettering import rendered, wrapped

T = TypeVar("T")
Callback = Callable[[], object]
LEADING = 1.22
_KEY_NAMES = {"return": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab", "f1": "F1"}


@dataclass
class Hotspot:
    """A part of the window that responds to the pointer."""

    rect: Rect
    label: str = ""
    click: Callback | None = None
    tip: str = ""
    barred: str = ""
    scroll: Callable[[int], object] | None = None

    def __post_init__(self) -> None:
        self.rect = Rect(self.rect)  # copy, since a Box shrinks as it is filled


class Ui:
    def __init__(self, surface: pygame.Surface, scale: float, pointer: Point) -> None:
        self.surface, self.scale, self.pointer = surface, scale, pointer
        self.rect = surface.get_rect()
        self.spots: list[Hotspot] = []
        self.keys: dict[str, Hotspot] = {}

    def px(self, size: float) -> int:
        """Converts a size in a 1280×720 window to pixels."""
        return max(1, round(size * self.scale))

    def spot_at(self, pixel: Point) -> Hotspot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(pixel)), None)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 16,
        colour: Colour = INK,
        style: str = "regular",
        anchor: str = "topleft",
        width: int = 0,
    ) -> Rect:
        picture = rendered(text, self.px(size), colour, style, width)
        box = picture.get_rect(**{anchor: at})
        drop = round(size * self.scale * 0.08)  # the font sits high on its line
        self.surface.blit(picture, box.move(0, drop))
        return box

    def lines(self, text: str, width: int, size: float = 16, style: str = "regular") -> tuple[str, ...]:
        return wrapped(text, self.px(size), style, width)

    def sheet(self, rect: Rect, floats: bool = True, solid: bool = True) -> None:
        """A piece of parchment. A solid one takes the clicks that fall on it."""
        if floats:
            self.surface.blit(_shadow(rect.size, self.px(4)), rect.move(-self.px(6), -self.px(4)))
        self.surface.blit(parchment(rect.size), rect)
        pygame.draw.rect(self.surface, INK, rect, self.px(1))
        if solid:
            self.spots.append(Hotspot(rect))

    def veil(self) -> None:
        """Dims everything drawn so far, and disables its controls."""
        self.surface.fill((125, 125, 125), special_flags=pygame.BLEND_RGB_MULT)
        self.spots, self.keys = [Hotspot(self.rect)], {}

    def key(self, name: str, callback: Callback) -> None:
        self.keys[name] = Hotspot(Rect(), name, callback)

    def button(
        self,
        rect: Rect,
        label: str,
        click: Callback,
        key: str = "",
        *,
        note: str = "",
        barred: str = "",
        tip: str = "",
        chosen: bool = False,
        size: float = 16,
    ) -> None:
        spot = Hotspot(rect, label, click, tip, barred)
        self.spots.append(spot)
        if key:
            self.keys[key] = spot
        hovered, corner = rect.collidepoint(self.pointer), self.px(4)
        if barred:
            fill, ink, edge = (228, 215, 184), (140, 124, 100), (190, 174, 142)
        else:
            plain, dark = IVORY if hovered else (244, 233, 204), lit((92, 52, 30), 0.14 if hovered else 0)
            fill, ink, edge = dark if chosen else plain, IVORY if chosen else INK, lit(FADED, -0.3)
            pygame.draw.rect(self.surface, (150, 126, 88), rect.move(0, self.px(1.5)), border_radius=corner)
        pygame.draw.rect(self.surface, fill, rect, border_radius=corner)
        pygame.draw.rect(self.surface, edge, rect, self.px(1), corner)
        room, name = rect.inflate(-self.px(12), 0), _KEY_NAMES.get(key, key.upper())
        faint, accent = (ink, ink) if barred or chosen else (FADED, BLOOD)
        if note or len(name) == 1:
            letter = self.text(name, room.midleft, 13, accent, "bold", "midleft")
            right = self.text(note, room.midright, 14, faint, "regular", "midright").width + self.px(2)
            left = max(self.px(15), letter.width + self.px(4)) if name else 0
            at, anchor, width = (room.left + left, room.centery), "midleft", room.width - left - right
        else:
            fits = name and room.width > self.px(130)
            hint = self.text(name, room.midright, 13, faint, "italic", "midright").width if fits else 0
            at, anchor, width = (room.centerx - hint // 2, room.centery), "center", room.width - hint
        self.text(label, at, size, ink, "bold", anchor, width)

    def choice(self, rect: Rect, options: Mapping[T, str], chosen: T, pick: Callable[[T], object]) -> None:
        gap = self.px(4)
        width = (rect.width + gap) / len(options)
        for number, (value, label) in enumerate(options.items()):
            cell = Rect(rect.left + round(number * width), rect.top, round(width) - gap, rect.height)
            self.button(cell, label, partial(pick, value), chosen=value == chosen, size=15)


@lru_cache(maxsize=24)
def _shadow(size: tuple[int, int], blur: int) -> pygame.Surface:
    shadow = pygame.Surface((size[0] + 4 * blur, size[1] + 4 * blur), pygame.SRCALPHA)
    for step in range(2 * blur):
        inner = shadow.get_rect().inflate(-2 * step, -2 * step)
        alpha = round(110 * (step / (2 * blur)) ** 2)
        pygame.draw.rect(shadow, (10, 6, 2, alpha), inner, border_radius=2 * blur)
    return shadow
