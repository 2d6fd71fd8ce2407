"""A gun with a crew, which shoots worse as they fall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from skirmish.army.ability import Ability, NumberField, Remaining
from skirmish.army.bonuses import Bonus


@dataclass(frozen=True)
class Crew(Ability):
    men: int = 3
    title, name_pattern, base = "crew", "crew(ed| served)?", 1.5
    numbers: ClassVar = {"men": NumberField("number of men", 2, 12, "men|man|figures")}
    bars: ClassVar = {
        "charge": "A crew does not leave its gun to charge.",
        "soliloquy": "A gun's crew makes no Soliloquy Attack.",
        "lead": "A gun's crew does not lead a side.",
    }

    def __str__(self) -> str:
        return f"crew {self.men}"

    @property
    def name(self) -> str:
        return str(self)

    @property
    def about(self) -> str:
        return (
            f"One gun, served by {self.men}. For each who falls it shoots with a die fewer to hit and for "
            "damage. It never charges."
        )

    def serving(self, left: Remaining) -> int:
        """A character's Vit is shared among its crew. A group's figures are the crew, and any spare hands."""
        if not left.full_vit:
            return min(self.men, left.figures)
        return max(1, math.ceil(self.men * left.vit / left.full_vit))

    def shooters(self, figures: int) -> int:
        return min(1, figures)

    def bonuses(self, left: Remaining) -> Mapping[Bonus, str]:
        short, words = self.serving(left) - self.men, f"crew {self.serving(left)} of {self.men}"
        return {Bonus(short, roll, ("shooting",)): words for roll in ("hit", "damage") if short}
