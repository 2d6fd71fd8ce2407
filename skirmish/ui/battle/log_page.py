"""The account of the battle so far, with the newest line at the foot."""

from collections.abc import Sequence
from functools import partial

from skirmish.battle.narration import Line
from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import LEADING, Spot

_LOOKS = {"dice": (14, FADED, "regular"), "plain": (15, INK, "regular"), "heading": (15, BLOOD, "bold")}


class LogPage:
    def __init__(self) -> None:
        self._back = 0  # lines scrolled back

    def draw(self, box: Box, log: Sequence[Line]) -> None:
        ui = box.ui
        ui.spots.append(Spot(box, scroll=partial(self._scroll, len(log) - 1)))
        self._back = max(0, min(self._back, len(log) - 1))
        if self._back:
            box.take_bottom(17).label(f"{self._back} newer below", 14, BLOOD, "italic", align="center")
        margin = box.take_left(3, gap=6)
        for index in range(len(log) - self._back - 1, -1, -1):
            line = log[index]
            size, colour, style = _LOOKS.get(line.style, (15, INK, "bold"))
            for text in reversed(ui.lines(line.text, box.width, size, style)):
                row = box.take_bottom(size * LEADING)
                if row.top < box.top:
                    return
                row.label(text, size, colour, style, align="center" if line.style == "heading" else "left")
                if line.side is not None and line.style != "heading":
                    ui.surface.fill(SIDE_COLOURS[line.side], (margin.left, row.top, margin.width, row.height))
            box.take_bottom(2)

    def _scroll(self, most: int, notches: int) -> None:
        self._back = max(0, min(most, self._back + 2 * notches))
