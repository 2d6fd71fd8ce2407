"""Riders. Their speed is in their AP, and their size as a target in the dice of the trait."""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.army.ability import Ability


@dataclass(frozen=True)
class Mounted(Ability):
    title, called, base = "mounted", "mounted|cavalry|on horseback|horsemen|riders?", 1.25
    bars: ClassVar = {"dive": "A rider cannot dive.", "hard-cover": "Riders cannot enter hard cover."}

    @property
    def about(self) -> str:
        return "It cannot dive or enter hard cover."
