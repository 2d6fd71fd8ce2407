"""The account of the battle so far, with the newest line at the foot."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from skirmish.battle.narration import Line
from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS
from skirmish.ui.kit.widgets import LEADING, Spot, Ui


class LogPage:
    def __init__(self) -> None:
        self._back = 0  # lines scrolled back

    def draw(self, ui: Ui, box: Rect, log: Sequence[Line]) -> None:
        ui.spots.append(Spot(box, scroll=partial(self._scroll, len(log) - 1)))
        self._back = max(0, min(self._back, len(log) - 1))
        y, indent = box.bottom, ui.px(9)
        if self._back:
            y = ui.text(f"{self._back} newer below", box.midbottom, 14, BLOOD, "italic", "midbottom").top
        for index in range(len(log) - self._back - 1, -1, -1):
            line = log[index]
            size, style = (
                (14, "regular")
                if line.style == "dice"
                else (15, "regular" if line.style == "plain" else "bold")
            )
            for text in reversed(ui.lines(line.text, box.width - indent, size, style)):
                y -= ui.px(size * LEADING)
                if y < box.top:
                    return
                if line.style == "heading":
                    ui.text(text, (box.centerx, y), size, BLOOD, style, "midtop")
                    continue
                ui.text(text, (box.left + indent, y), size, FADED if line.style == "dice" else INK, style)
                if line.side is not None:
                    pygame.draw.rect(
                        ui.surface, SIDE_COLOURS[line.side], (box.left, y, ui.px(3), ui.px(size * LEADING))
                    )
            y -= ui.px(2)

    def _scroll(self, most: int, notches: int) -> None:
        self._back = max(0, min(most, self._back + 2 * notches))
