"""The story of the battle so far, with the newest line at the foot. A click on a line unfolds its dice."""

from collections.abc import Iterator, Sequence
from functools import partial

from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS, Colour
from skirmish.ui.battle.panels.story import Passage
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import LEADING, Hotspot

_LOOKS = {"dice": (14, FADED, "regular"), "plain": (15, INK, "regular"), "heading": (15, BLOOD, "bold")}


class LogPage:
    def __init__(self) -> None:
        self._back = 0  # passages scrolled back
        self._unfolded: int | None = None

    def draw(self, box: Box, log: Sequence[Passage]) -> None:
        ui = box.ui
        ui.spots.append(Hotspot(box, scroll=partial(self._scroll, len(log) - 1)))
        self._back = max(0, min(self._back, len(log) - 1))
        if self._back:
            box.take_bottom(17).label(f"{self._back} newer below", 14, BLOOD, "italic", align="center")
        margin, handles = box.take_left(3, gap=6), box.take_right(12, gap=10)
        for index in range(len(log) - self._back - 1, -1, -1):
            passage, unfold = log[index], partial(self._unfold, index)
            for text, size, colour, style in reversed(list(self._rows(box, passage, index))):
                row = box.take_bottom(size * LEADING)
                if row.top < box.top:
                    return
                row.label(text, size, colour, style, align="center" if passage.style == "heading" else "left")
                if passage.side is not None and passage.style != "heading":
                    ui.surface.fill(SIDE_COLOURS[passage.side], (margin.left, row.top, margin.w, row.h))
                if passage.dice:
                    whole = row.union(handles.move_to(top=row.top, height=row.height))
                    ui.spots.append(Hotspot(whole, click=unfold, tip="Click for the dice."))
            if passage.dice:
                sign = "−" if index == self._unfolded else "+"
                handles.move_to(top=row.top, height=row.height).label(sign, 14, FADED, align="center")
            box.take_bottom(2)

    def _rows(self, box: Box, passage: Passage, index: int) -> Iterator[tuple[str, int, Colour, str]]:
        parts = [(passage.text, _LOOKS.get(passage.style, (15, INK, "bold")))]
        parts += [(words, _LOOKS["dice"]) for words in passage.dice if index == self._unfolded]
        for words, (size, colour, style) in parts:
            yield from ((text, size, colour, style) for text in box.ui.lines(words, box.width, size, style))

    def _unfold(self, index: int) -> None:
        self._unfolded = None if index == self._unfolded else index

    def _scroll(self, most: int, notches: int) -> None:
        self._back = max(0, min(most, self._back + 2 * notches))
