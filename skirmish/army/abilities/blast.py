"""A shot that bursts. `battle/rules/bursts.py` lays its circle on the table."""

import re
from dataclasses import dataclass
from typing import ClassVar, Self

from skirmish.army.ability import Ability, NumberField
from skirmish.army.phrases import INCHES, NUMBER


@dataclass(frozen=True)
class Blast(Ability):
    across: float = 3.0
    title, name_pattern, of_shots = "blast", "blast|area( of)?( effect)?|explosive|template", True
    numbers: ClassVar = {"across": NumberField("inches across", 0.5, 24.0, INCHES)}

    def amended(self, text: str) -> Self:
        if "radius" in text:
            text = re.sub(NUMBER, lambda number: f"{2 * float(number[0]):g}", text)
        return super().amended(re.sub("radius|diameter|across|template", "", text))

    def __str__(self) -> str:
        return f'blast {self.across:g}"'

    @property
    def about(self) -> str:
        return (
            f'It rolls to hit each enemy figure under a circle {self.across:g}" across, '
            "and is never fired where that would touch a friend."
        )

    @property
    def points(self) -> int:
        return round(5 * self.across)
