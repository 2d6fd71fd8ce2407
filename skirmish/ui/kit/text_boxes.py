"""Boxes to type names and numbers in."""

import re
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Spot, Ui

_LONGEST = 40


class Fields:
    """Remembers which box is being typed in. Each key takes effect at once, so nothing needs confirming."""

    def __init__(self) -> None:
        self._focus, self._typed, self._fresh = "", "", False
        self._boxes: dict[str, tuple[str, Callable[[str], bool]]] = {}

    def begin_frame(self) -> None:
        self._boxes = {}

    def leave(self) -> None:
        self._focus = ""

    def name(self, ui: Ui, rect: Rect, label: str, value: str, change: Callable[[str], object]) -> None:
        def accept(typed: str) -> bool:
            if len(typed) > _LONGEST:
                return False
            if typed.strip():
                change(typed.strip())
            return True

        self._box(ui, rect, label, value, accept, "midleft")

    def text(
        self,
        ui: Ui,
        rect: Rect,
        label: str,
        value: str,
        change: Callable[[str], object],
        longest: int = _LONGEST,
    ) -> None:
        """It may be left empty."""

        def accept(typed: str) -> bool:
            if len(typed) <= longest:
                change(typed.strip())
            return len(typed) <= longest

        self._box(ui, rect, label, value, accept, "midleft")

    def decimal(
        self,
        ui: Ui,
        rect: Rect,
        label: str,
        value: float,
        change: Callable[[float], object],
        whole: bool = False,
    ) -> None:
        def accept(typed: str) -> bool:
            if not re.fullmatch(r"-?[0-9]{0,7}" + ("" if whole else r"([.,][0-9]{0,6})?"), typed):
                return False
            if re.search("[0-9]", typed):
                change(int(typed) if whole else float(typed.replace(",", ".")))
            return True

        self._box(ui, rect, label, f"{value:g}", accept, "center")

    def focus(self, label: str) -> None:
        """If it is drawn in this frame, and no other box is being typed in."""
        if label in self._boxes and not self._focus:
            self._enter(label)

    def number(
        self,
        ui: Ui,
        rect: Rect,
        label: str,
        value: int,
        least: int,
        most: int,
        change: Callable[[int], object],
    ) -> None:
        def accept(typed: str) -> bool:
            if typed and not (typed.isascii() and typed.isdigit() and int(typed) <= most):
                return False
            change(max(least, int(typed or 0)))
            return True

        def step(by: int) -> None:
            self.leave()
            change(max(least, min(most, value + by)))

        side = rect.height
        ui.button(Rect(rect.left, rect.top, side, side), "−", partial(step, -1))
        ui.button(Rect(rect.right - side, rect.top, side, side), "+", partial(step, 1))
        self._box(ui, rect.inflate(-2 * side - ui.px(6), 0), label, str(value), accept, "center")

    def take(self, event: pygame.Event) -> bool:
        """Whether a key was meant for a box."""
        names = list(self._boxes)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and names:
            by = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self._enter(
                names[(names.index(self._focus) + by) % len(names)] if self._focus in names else names[0]
            )
            return True
        if self._focus not in self._boxes:
            return False
        kept = "" if self._fresh else self._typed
        if event.type == pygame.TEXTINPUT:
            self._type(kept + event.text)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self._type(kept[:-1])
        elif event.key in (pygame.K_RIGHT, pygame.K_END):
            self._fresh = False
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.leave()
        return True

    def _type(self, typed: str) -> None:
        if self._boxes[self._focus][1](typed):
            self._typed, self._fresh = typed, False

    def _enter(self, label: str, adding: bool = False) -> None:
        """Typing replaces what is there, unless it is `adding`."""
        self._focus, self._typed, self._fresh = label, self._boxes[label][0], not adding

    def _box(
        self, ui: Ui, rect: Rect, label: str, value: str, accept: Callable[[str], bool], anchor: str
    ) -> None:
        self._boxes[label] = (value, accept)
        ui.spots.append(Spot(rect, label, partial(self._enter, label, len(value) > _LONGEST)))
        typing, room = self._focus == label, rect.inflate(-ui.px(12), 0)
        pygame.draw.rect(ui.surface, (250, 226, 150) if typing and self._fresh else IVORY, rect)
        pygame.draw.rect(ui.surface, BLOOD if typing else FADED, rect, ui.px(1.6 if typing else 1))
        shown = self._typed if typing else value
        while typing and not self._fresh and rendered(shown, ui.px(17), INK, "bold").width > room.width:
            shown = shown[max(1, len(shown) // 20) :]  # the end is where the typing is
        box = ui.text(
            shown, getattr(room, anchor), 17, FADED if shown == "0" else INK, "bold", anchor, room.width
        )
        if typing and not self._fresh:
            pygame.draw.line(
                ui.surface,
                INK,
                (box.right + 1, rect.top + ui.px(4)),
                (box.right + 1, rect.bottom - ui.px(5)),
                ui.px(1),
            )
