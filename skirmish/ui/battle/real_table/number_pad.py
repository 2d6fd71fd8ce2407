"""The one number that a roll of real dice comes to: a click, or its digits."""

import math
from collections.abc import Callable
from functools import partial

from skirmish.battle.engine.decisions import DiceCall
from skirmish.ui.kit.layout import Box, Button

_MOST_BUTTONS = 36  # a larger number can still be typed


class NumberPad:
    def __init__(self, enter: Callable[[int | None], None]) -> None:
        self._enter = enter
        self._typed: tuple[DiceCall, int] | None = None  # a first digit, which another may follow

    def _give(self, number: int | None) -> None:
        self._typed = None
        self._enter(number)

    def _type(self, call: DiceCall, so_far: int, digit: int) -> None:
        number = 10 * so_far + digit
        if 0 < 10 * number <= call.most:
            self._typed = call, number
        else:
            self._give(number)

    def draw(self, room: Box, call: DiceCall, others: list[Button]) -> None:
        """Takes its room from the bottom. `others` are further ways to answer."""
        ui, numbers = room.ui, range(call.least, min(call.most + 1, _MOST_BUTTONS))
        so_far = self._typed[1] if self._typed and self._typed[0] is call else 0
        buttons = [Button("Roll this one for me", partial(self._give, None), "r"), *others]
        if so_far:
            buttons = [
                Button(
                    f"{so_far}, or type its second digit", partial(self._give, so_far), "return", chosen=True
                )
            ]
            ui.key("backspace", partial(setattr, self, "_typed", None))
        room.take_bottom(30, gap=8).buttons(*buttons, size=17)
        across = 6 if len(numbers) <= 18 else 9
        pad = room.take_bottom(46 * math.ceil(len(numbers) / across), gap=4)
        for number, cell in zip(numbers, pad.grid(across, 42, gap=4), strict=False):
            ui.button(cell, str(number), partial(self._give, number), size=26, chosen=0 < so_far == number)
        for digit in range(10):
            ui.key(str(digit), partial(self._type, call, so_far, digit))
