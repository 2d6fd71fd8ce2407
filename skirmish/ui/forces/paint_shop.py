"""Choose a force's dress and colours, beside a miniature that turns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from skirmish.army.drafts import ForceDraft
from skirmish.army.lists import title_of
from skirmish.army.looks import DRESSES, DYES, HEADGEAR, UNPAINTED, Paint
from skirmish.draw.camera import Tilt
from skirmish.draw.colours import FADED, GOLD, INK
from skirmish.draw.figures.looks import BEASTS, look_of
from skirmish.draw.figures.miniatures import miniature, on_base
from skirmish.draw.figures.outfits import outfit_of
from skirmish.draw.solids.parts import joined, moved, turned
from skirmish.draw.solids.rendering import bounds_of, render
from skirmish.ui.app import App, Screen
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.widgets import Callback, Hotspot, Ui

_PARTS = {"coat": "Coat or cloth", "trim": "Sash and trim", "hat": "Headgear colour", "shield": "Shield"}
_OWN = "Its own"
_TILT = Tilt.of(18)
_TURNING = 40  # degrees a second
_LARGEST = 130  # pixels to the inch, since every frame is rendered afresh
_MOST_SORTS = 8


class PaintShop(Screen):
    busy = True

    def __init__(self, app: App, draft: ForceDraft, keep: Callable[[Paint], object], leave: Callback) -> None:
        """`keep` is told of every change."""
        self._app, self._keep, self._leave, self._name, self.paint = app, keep, leave, draft.name, draft.paint
        groups_first = sorted(draft.units, key=lambda unit: unit.profile.kind == "character")
        self._profiles = list(dict.fromkeys(unit.profile for unit in groups_first))[:_MOST_SORTS]
        people = (look for unit in draft.units if (look := look_of(unit.profile)).figure not in BEASTS)
        self._has_shields = any(outfit_of(look).shield for look in people)
        self._shown, self._angle = self._profiles[0], -60.0

    def update(self, seconds: float) -> None:
        self._angle += _TURNING * seconds

    def _set(self, paint: Paint) -> None:
        self.paint = paint
        self._keep(paint)

    def _change(self, key: str, value: Any) -> None:
        self._set(self.paint.model_copy(update={key: value}))

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.5)
        left.text(f"Paint {self._name}", 30, style="bold", gap=4)
        left.take_bottom(32, gap=8).buttons(
            Button("Done", self._leave, "escape", chosen=True),
            Button("Strip the paint", partial(self._set, UNPAINTED)),
        )
        for key, names in (("dress", DRESSES), ("headgear", HEADGEAR)):
            left.text(key.title(), 17, style="bold", gap=2)
            for name, cell in zip((None, *names), left.grid(6, 25, gap=3), strict=False):
                label, chosen = title_of(name) if name else _OWN, name == getattr(self.paint, key)
                cell.buttons(Button(label, partial(self._change, key, name), chosen=chosen), size=14)
            left.skip(6)
        for key, label in _PARTS.items():
            if key != "shield" or self._has_shields:
                self._dyes(left, key, label)
        words = "Characters take the colours, and keep their own dress. The base always shows the side."
        right.take_bottom(40, gap=4).paragraph(words, 15, FADED, "italic")
        self._shelf(right.take_bottom(104, gap=8))
        right.text(self._shown.name, 21, style="bold", align="center")
        self._turntable(right)

    def _dyes(self, room: Box, key: str, label: str) -> None:
        ui, chosen, head = room.ui, getattr(self.paint, key), room.row(24, gap=3)
        head.take_right(84).buttons(
            Button(_OWN, partial(self._change, key, None), chosen=not chosen), size=14
        )
        head.take_label(label, 17, style="bold")
        head.label(chosen or "", 15, FADED, "italic")
        for (name, colour), cell in zip(
            DYES.items(), room.row(26, gap=9).columns(len(DYES), gap=3), strict=True
        ):
            if name == chosen:
                pygame.draw.rect(ui.surface, INK, cell.inset(-3), border_radius=ui.px(4))
            pygame.draw.rect(ui.surface, colour, cell, border_radius=ui.px(3))
            pygame.draw.rect(ui.surface, GOLD if name == chosen else FADED, cell, ui.px(1), ui.px(3))
            ui.spots.append(
                Hotspot(cell, f"{label}: {name}", partial(self._change, key, name), tip=name.title())
            )

    def _shelf(self, row: Box) -> None:
        """One of each sort in the force. A click puts it on the turntable."""
        cells = row.sized(min(row.width / row.ui.scale, 100 * len(self._profiles))).columns(
            len(self._profiles), gap=2
        )
        for profile, cell in zip(self._profiles, cells, strict=True):
            if profile == self._shown:
                pygame.draw.rect(row.ui.surface, FADED, cell, row.ui.px(1), row.ui.px(4))
            row.ui.surface.blit(miniature(look_of(profile, self.paint), 0, cell.inset(3).size), cell.inset(3))
            row.ui.spots.append(
                Hotspot(cell, profile.name, partial(setattr, self, "_shown", profile), tip=profile.name)
            )

    def _turntable(self, room: Box) -> None:
        look = look_of(self._shown, self.paint)
        sculpt = moved(joined(each.sculpt for each in on_base(look, 0, 0.0)), axes=turned(self._angle))
        wanted = min(room.height / (2.0 + 0.6 * look.base), room.width / (1.4 + 1.4 * look.base))
        scale = max(1.0, min(wanted, _LARGEST / look.base**0.5))
        picture = render(sculpt, scale, _TILT, bounds_of(sculpt, scale, _TILT, shadow=False), outline=0.7)
        zoom, foot = wanted / scale, room.bottom - 0.3 * look.base * wanted
        at = (room.centerx + picture.left * zoom, foot + picture.top * zoom)
        room.ui.surface.blit(pygame.transform.smoothscale_by(picture.surface, zoom), at)
