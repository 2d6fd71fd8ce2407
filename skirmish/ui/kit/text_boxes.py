"""Boxes to type names, numbers and prose in."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import NamedTuple
from unicodedata import normalize

import pygame
from pygame import Rect

from skirmish.table.layout import Point
from skirmish.ui.kit import keys
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.text_editing import TextEdit, cleaned
from skirmish.ui.kit.text_view import Shape, TextView
from skirmish.ui.kit.widgets import Hotspot

_LONGEST = 40
_DOUBLE_CLICK = 0.4  # seconds
_SLOP = 4  # pixels that a click may slip
_WAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}
_ROWS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -5, pygame.K_PAGEDOWN: 5}
REPEATING_KEYS = {*_WAYS, *_ROWS}  # the system itself repeats what is typed
LEAVING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
_Typed = Callable[[str], object]


@dataclass(kw_only=True)
class TextHotspot(Hotspot):
    """A text box's hit area. It responds to press and drag, where other controls wait for the release."""

    press: Callable[[Point, bool], None]  # takes the position, and whether Shift is held
    drag: Callable[[Point], None]


class _Field(NamedTuple):
    view: TextView
    value: str
    change: _Typed
    longest: int = _LONGEST
    allows: _Typed = lambda typed: True


class Fields:
    """Remembers which box is being typed in. Each key takes effect at once, so nothing needs confirming."""

    def __init__(self) -> None:
        self._focus, self._edit = "", TextEdit()
        self._composition = ""
        self._boxes: dict[str, _Field] = {}
        self._views: dict[tuple[str, Shape], TextView] = {}
        self._pressed_at: Point = (0, 0)
        self._pressed_when, self._drag_from, self._dragging = -math.inf, 0, False

    @property
    def caret(self) -> Rect | None:
        """Where the caret was last drawn, or None if no visible text box has the focus."""
        return self._boxes[self._focus].view.caret if self._focus in self._boxes else None

    @property
    def composition(self) -> str:
        """What an input method has yet to turn into text."""
        return self._composition if self._focus in self._boxes else ""

    def compose(self, text: str) -> None:
        self._composition = cleaned(text)

    def begin_frame(self) -> None:
        self._boxes = {}

    def leave(self) -> None:
        self._focus = ""

    def focus(self, label: str) -> None:
        """Focuses a text box, if it was drawn in this frame and no other has the focus."""
        if label in self._boxes and not self._focus:
            self._enter(label)

    def name(self, box: Box, label: str, value: str, change: _Typed) -> None:
        """A text box for a name. Emptying it leaves the last name in force."""
        self.text(box, label, value, lambda typed: typed and change(typed))

    def text(self, box: Box, label: str, value: str, change: _Typed, longest: int = _LONGEST) -> None:
        """A one-line text box, which may be left empty."""
        view = self._view(label, "line")
        self._draw(box, label, _Field(view, value, lambda typed: change(typed.strip()), longest))

    def prose(self, box: Box, label: str, value: str, change: _Typed) -> None:
        """One paragraph, on as many lines as it needs."""
        view = self._view(label, "prose")
        self._draw(box, label, _Field(view, cleaned(value), lambda typed: change(typed.strip()), 2000))

    def decimal(
        self, box: Box, label: str, value: float, change: Callable[[float], object], whole: bool = False
    ) -> None:
        def read(typed: str) -> None:
            if re.search("[0-9]", typed):
                change(int(typed) if whole else float(typed.replace(",", ".")))

        form = re.compile(r"-?[0-9]{0,7}" + ("" if whole else r"([.,][0-9]{0,6})?"))
        self._draw(box, label, _Field(self._view(label, "number"), f"{value:g}", read, allows=form.fullmatch))

    def number(
        self, box: Box, label: str, value: int, least: int, most: int, change: Callable[[int], object]
    ) -> None:
        def allows(typed: str) -> bool:
            return not typed or (typed.isascii() and typed.isdigit() and int(typed) <= most)

        def read(typed: str) -> None:
            change(max(least, int(typed or 0)))

        def step(by: int) -> None:
            self.leave()
            change(max(least, min(most, value + by)))

        row, side = box.copy(), box.height / box.ui.scale
        box.ui.button(row.take_left(side, gap=3), "−", partial(step, -1))
        box.ui.button(row.take_right(side, gap=3), "+", partial(step, 1))
        self._draw(row, label, _Field(self._view(label, "number"), str(value), read, allows=allows))

    def _view(self, label: str, shape: Shape) -> TextView:
        return self._views.setdefault((label, shape), TextView(shape))

    def _draw(self, box: Box, label: str, field: _Field) -> None:
        self._boxes[label], typing = field, self._focus == label
        edit, composing = (self._edit, self._composition) if typing else (TextEdit(field.value), "")
        rect = field.view.draw(box.copy(), edit, typing, composing)
        box.ui.spots.append(TextHotspot(rect, label, press=partial(self._press, label), drag=self._drag))

    def _enter(self, label: str) -> None:
        """Focuses a box, so that typing replaces a name or a number, but is added to prose."""
        box = self._boxes[label]
        self._focus, self._edit, self._composition = label, TextEdit(box.value).with_all_selected(), ""
        if box.view.shape == "prose":
            self._edit = self._edit.stepped(1)

    def _press(self, label: str, pixel: Point, selecting: bool) -> None:
        view, entering = self._boxes[label].view, self._focus != label
        again = monotonic() - self._pressed_when < _DOUBLE_CLICK
        if entering or view.shape == "number":
            self._enter(label)
        index = view.index_at(self._edit.text, pixel)
        if view.shape == "number" or (entering and view.shape == "line"):
            self._drag_from = index
        elif again and not entering and math.dist(pixel, self._pressed_at) <= _SLOP:
            self._edit = self._edit.with_word_selected(index)
            self._drag_from = self._edit.anchor
        else:
            self._edit = self._edit.moved_to(index, selecting and not entering)
            self._drag_from = self._edit.anchor
        self._pressed_at, self._pressed_when, self._dragging = pixel, monotonic(), False

    def _drag(self, pixel: Point) -> None:
        self._dragging |= math.dist(pixel, self._pressed_at) > _SLOP
        box = self._boxes.get(self._focus)
        if box and self._dragging and box.view.shape != "number":
            index = box.view.index_at(self._edit.text, pixel)
            self._edit = self._edit.moved_to(self._drag_from).moved_to(index, selecting=True)

    def take(self, event: pygame.Event) -> bool:
        """Passes an event to the text boxes, and returns whether they consumed it."""
        plain_key = event.type == pygame.KEYDOWN and not keys.is_for_the_system(event)
        if plain_key and event.key == pygame.K_TAB and (labels := list(self._boxes)):
            by = -1 if event.mod & pygame.KMOD_SHIFT else 1
            place = labels.index(self._focus) + by if self._focus in labels else 0
            self._enter(labels[place % len(labels)])
            return True
        if (box := self._boxes.get(self._focus)) is None:
            return False
        if plain_key and event.key in LEAVING_KEYS:
            self.leave()
            return True
        if event.type == pygame.TEXTINPUT:
            # An input method may type full-width digits.
            text = normalize("NFKC", event.text) if box.view.shape == "number" else event.text
            edit, self._composition = self._edit.inserted(cleaned(text), box.longest), ""
        else:
            edit = _after_key(event, self._edit, box)
        if edit.text == self._edit.text and event.type == pygame.KEYDOWN:
            self._edit = edit
        elif box.allows(edit.text):
            self._edit = edit
            box.change(edit.text)
        return True


def _after_key(event: pygame.Event, edit: TextEdit, box: _Field) -> TextEdit:
    key, selecting = event.key, bool(event.mod & pygame.KMOD_SHIFT)
    by_word = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
    if event.mod & pygame.KMOD_GUI:  # a Mac has no Home or End
        key = {pygame.K_LEFT: pygame.K_HOME, pygame.K_RIGHT: pygame.K_END}.get(key, key)
    if key in (pygame.K_LEFT, pygame.K_RIGHT):
        return edit.stepped(_WAYS[key], by_word, selecting)
    if key in (pygame.K_BACKSPACE, pygame.K_DELETE):
        return edit.erased(_WAYS[key], by_word)
    if key in _ROWS:
        return edit.moved_to(box.view.index_below(edit, _ROWS[key]), selecting)
    if key in (pygame.K_HOME, pygame.K_END):
        start, end = (0, len(edit.text)) if by_word else box.view.line_ends(edit)
        return edit.moved_to(start if key == pygame.K_HOME else end, selecting)
    shortcut = keys.shortcut_of(event)
    if shortcut == "a":
        return edit.with_all_selected()
    with suppress(pygame.error, UnicodeError):  # another program has the clipboard, or left no text on it
        if shortcut in ("c", "x") and edit.selected:
            pygame.scrap.put_text(edit.selected)
            return edit.erased(1) if shortcut == "x" else edit
        if shortcut == "v" and (pasted := cleaned(pygame.scrap.get_text())):
            return edit.inserted(pasted.strip() if box.view.shape == "number" else pasted, box.longest)
    return edit
