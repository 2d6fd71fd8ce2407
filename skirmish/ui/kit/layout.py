"""Rows and columns: a screen says what goes where, and a `Box` does the sums.

    page = Box(ui, rect).inset(20)
    page.heading("Forces")
    page.take_bottom(36, gap=8).buttons(Button("Save", save, "return", chosen=True), Button("Back", leave))
    armies, roster = page.columns(1, 2, gap=20)
    armies.stack(Button(army.name, partial(show, army)) for army in known)
    roster.paragraph(about, style="italic")
    ui.choice(roster.row().labelled("Side"), sides, side, pick)

Sizes are given as they are in a 1280×720 window. A box is a `Rect`, and so its own measures are in pixels.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal

import pygame
from pygame import Rect

from skirmish.draw.colours import FADED, INK, Colour, lit
from skirmish.ui.kit.widgets import LEADING, Callback, Hotspot, Ui

ROW, GAP = 30, 6  # a control's height, and the space between controls
Align = Literal["left", "center", "right"]
_ANCHORS = {"left": "midleft", "center": "center", "right": "midright"}


@dataclass(frozen=True)
class Button:
    label: str
    click: Callback
    key: str = ""
    _: KW_ONLY
    note: str = ""
    barred: str = ""
    tip: str = ""
    chosen: bool = False


def _keeping_ui(method: Callable[..., Any]) -> Any:
    """Wraps a `Rect` method so that its result keeps `ui`, which pygame drops when it copies."""
    return lambda box, *args, **named: Box(box.ui, method(box, *args, **named))


class Box(Rect):
    """A rectangle of free space, which shrinks as parts are taken from it or drawn in it."""

    def __init__(self, ui: Ui, rect: Rect | None = None) -> None:
        """With no `rect`, the whole window."""
        super().__init__(ui.rect if rect is None else rect)
        self.ui = ui

    if not TYPE_CHECKING:  # the inherited signatures are already right
        copy, move, move_to = map(_keeping_ui, (Rect.copy, Rect.move, Rect.move_to))
        inflate, fit, clip = map(_keeping_ui, (Rect.inflate, Rect.fit, Rect.clip))
        clamp, union, unionall = map(_keeping_ui, (Rect.clamp, Rect.union, Rect.unionall))

    # Taking: each returns a strip, and shrinks the box by the strip and its gap.

    def take_top(self, height: float, gap: float = 0) -> "Box":
        return self._flow(self._px(height), gap)

    def take_bottom(self, height: float, gap: float = 0) -> "Box":
        strip = self.sized(height=height, at="bottomleft")
        self.height = max(0, self.height - strip.height - self._px(gap))
        return strip

    def take_left(self, width: float, gap: float = 0) -> "Box":
        strip = self.sized(width, at="topleft")
        used = strip.width + self._px(gap)
        self.left, self.width = self.left + used, max(0, self.width - used)
        return strip

    def take_right(self, width: float, gap: float = 0) -> "Box":
        strip = self.sized(width, at="topright")
        self.width = max(0, self.width - strip.width - self._px(gap))
        return strip

    def skip(self, height: float) -> None:
        self.take_top(height)

    def skip_past(self, *columns: "Box") -> None:
        """Moves the top down to the lowest top of `columns`, which were split from this box."""
        self._flow(max(column.top for column in columns) - self.top, 0)

    def row(self, height: float = ROW, gap: float = GAP) -> "Box":
        """The next row of controls."""
        return self.take_top(height, gap)

    def grid(self, across: int, height: float = ROW, gap: float = GAP) -> Iterator["Box"]:
        """Endless cells, in reading order. A row is taken when its first cell is, so zip these last."""
        while True:
            yield from self.row(height, gap).columns(across, gap=gap)

    # Dividing: these leave the box as it is.

    def columns(self, *shares: float, gap: float = GAP) -> list["Box"]:
        """`columns(3)` gives three alike, and `columns(1, 2)` gives two, the second twice as wide."""
        spans = _spans(self.left, self.width, shares, self._px(gap))
        return [Box(self.ui, Rect(left, self.top, width, self.height)) for left, width in spans]

    def rows(self, *shares: float, gap: float = GAP) -> list["Box"]:
        """Shares out the height, as `columns` does the width."""
        spans = _spans(self.top, self.height, shares, self._px(gap))
        return [Box(self.ui, Rect(self.left, top, self.width, height)) for top, height in spans]

    def inset(self, across: float, down: float | None = None) -> "Box":
        """A copy with a margin removed from every side."""
        return self.inflate(-2 * self._px(across), -2 * self._px(across if down is None else down))

    def sized(self, width: float | None = None, height: float | None = None, at: str = "center") -> "Box":
        """A resized copy, anchored at this box's point `at`, such as "topright"."""
        across = self.width if width is None else self._px(width)
        down = self.height if height is None else self._px(height)
        return Box(self.ui, Rect(0, 0, across, down).move_to(**{at: getattr(self, at)}))

    def rows_that_fit(self, height: float = ROW, gap: float = GAP) -> int:
        return max(1, (self.height + self._px(gap)) // max(1, self._px(height) + self._px(gap)))

    def shifted(self, across: float, down: float) -> "Box":
        return self.move(self._px(across), self._px(down))

    # Flowing: each draws at the top, and takes the height that it needs.

    def text(
        self,
        text: str,
        size: float = 16,
        colour: Colour = INK,
        style: str = "regular",
        *,
        align: Align = "left",
        gap: float = 0,
    ) -> "Box":
        """Draws one line, truncated if need be. Returns the line's box, so that more can be drawn on it."""
        line = self.take_top(size * LEADING, gap)
        line.label(text, size, colour, style, align=align)
        return line

    def paragraph(
        self,
        text: str,
        size: float = 16,
        colour: Colour = INK,
        style: str = "regular",
        *,
        gap: float = 0,
        tip: str = "",
    ) -> None:
        """Wraps text, shrinking and then truncating it to fit. Empty text takes no room."""
        if not text:
            return
        ui = self.ui
        while (
            size > 13 and len(ui.lines(text, self.width, size, style)) * ui.px(size * LEADING) > self.height
        ):
            size -= 1
        lines, step = list(ui.lines(text, self.width, size, style)), ui.px(size * LEADING)
        if len(lines) > (room := max(1, self.height // step)):
            lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
        for number, line in enumerate(lines):
            ui.text(line, (self.left, self.top + number * step), size, colour, style, width=self.width)
        self._flow(len(lines) * step, gap).tip(tip)

    def rule(self, gap: float = 4) -> None:
        """Draws a horizontal line, with a gap above and below."""
        y = self.take_top(2 * gap + 1).centery
        pygame.draw.line(self.ui.surface, lit(FADED, 0.3), (self.left, y), (self.right, y), self.ui.px(0.8))

    def heading(self, title: str, size: float = 22, *, align: Align = "left", gap: float = GAP) -> "Box":
        """Draws an underlined heading. Returns its box, which has room for a button."""
        line = self.text(title, size, style="bold", align=align, gap=1)
        self.rule(0)
        self.skip(gap)
        return line

    def stack(
        self, buttons: Iterable[Button], height: float = ROW, gap: float = GAP, size: float = 16
    ) -> None:
        for button in buttons:
            self.row(height, gap).buttons(button, size=size)

    # Filling: each uses the whole box, which is usually a row or a cell.

    def label(
        self,
        text: str,
        size: float = 16,
        colour: Colour = INK,
        style: str = "regular",
        *,
        align: Align = "left",
    ) -> "Box":
        """Draws one line, centred vertically. Returns the box that the text covers."""
        anchor, width = _ANCHORS[align], max(1, self.width)
        return Box(self.ui, self.ui.text(text, getattr(self, anchor), size, colour, style, anchor, width))

    def take_label(
        self,
        text: str,
        size: float = 16,
        colour: Colour = INK,
        style: str = "regular",
        *,
        side: Literal["left", "right"] = "left",
        gap: float = GAP,
    ) -> "Box":
        """Draws a label at one end, and shrinks this box to the space beside it."""
        words = self.label(text, size, colour, style, align=side)
        (self.take_left if side == "left" else self.take_right)(words.width / self.ui.scale, gap)
        return words

    def labelled(self, label: str, width: float = 88, *, size: float = 17, tip: str = "") -> "Box":
        """Writes a label in a column of that width, and gives the rest of the row."""
        rest = self.copy()
        rest.take_left(width - 4, gap=4).label(label, size).tip(tip)
        return rest

    def buttons(self, *buttons: Button, gap: float = GAP, size: float = 16) -> None:
        """Draws buttons of equal width, side by side."""
        for cell, button in zip(self.columns(len(buttons), gap=gap), buttons, strict=True):
            self.ui.button(cell, size=size, **vars(button))

    def tip(self, text: str) -> None:
        if text:
            self.ui.spots.append(Hotspot(self, tip=text))

    # Fitting: `fill` runs twice, to measure and then to draw, so it should have no other effects.

    def card(
        self, width: float, fill: Callable[["Box"], object], at: str, margin: float = 12, solid: bool = True
    ) -> None:
        """Draws a parchment card anchored at `at`, just tall enough for what `fill` takes from it."""
        fill(self.fitted(width, fill, at, margin).on_paper(margin, solid))

    def fitted(self, width: float, fill: Callable[["Box"], object], at: str, margin: float = 12) -> "Box":
        """Where `card` would lie. The margin is outside the `width`."""
        room = self.inset(margin)
        room = room.sized(min(width, room.width / self.ui.scale), at=at)
        return room.sized(height=room.height_for(fill), at=at).inset(-margin)

    def on_paper(self, margin: float = 12, solid: bool = True) -> "Box":
        """Draws parchment over this box, and returns the area inside its margin."""
        self.ui.sheet(self, solid=solid)
        return self.inset(margin)

    def height_for(self, fill: Callable[["Box"], object]) -> float:
        """The height that `fill` would take from this box, in layout units. Nothing is drawn."""
        ui, trial = self.ui, self.copy()
        kept = ui.surface, ui.spots, ui.keys
        ui.surface, ui.spots, ui.keys = pygame.Surface((1, 1)), [], {}
        try:
            fill(trial)
        finally:
            ui.surface, ui.spots, ui.keys = kept
        return (self.height - trial.height) / ui.scale

    def _px(self, size: float) -> int:
        return round(size * self.ui.scale)

    def _flow(self, pixels: int, gap: float) -> "Box":
        strip, used = Box(self.ui, Rect(self.topleft, (self.width, pixels))), pixels + self._px(gap)
        self.top, self.height = self.top + used, max(0, self.height - used)
        return strip


def _spans(start: int, length: int, shares: tuple[float, ...], gap: int) -> list[tuple[int, int]]:
    """Each part's start and length. Edges are rounded and not lengths, so that the last part ends flush."""
    weights = [1.0] * int(shares[0]) if len(shares) == 1 else shares
    free, whole = length - gap * (len(weights) - 1), sum(weights) or 1
    edges = [round(free * part / whole) for part in accumulate(weights, initial=0.0)]
    return [(start + a + k * gap, max(0, b - a)) for k, (a, b) in enumerate(pairwise(edges))]
