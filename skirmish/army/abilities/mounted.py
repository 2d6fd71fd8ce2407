"""Riders. Their speed is in their AP, and their size as a target in the dice of the trait."""

import re
from dataclasses import dataclass
from typing import ClassVar, Self

from skirmish.army.ability import Ability


@dataclass(frozen=True)
class Mounted(Ability):
    title, name_pattern, base = "mounted", "mounted|cavalry|on horseback|horsemen|riders?|camel(ry|s)?", 1.25
    about = "It cannot dive or enter hard cover."
    advice = "It has a die fewer against shots, and so costs less. For speed, give it about 4 more AP."
    bars: ClassVar = {"dive": "A rider cannot dive.", "hard-cover": "Riders cannot enter hard cover."}

    def amended(self, text: str) -> Self:
        return super().amended(re.sub(r"\b(horse|camel|mule)s?|pon(y|ies)|infantry|troops|corps\b", "", text))
