"""Shells that burst overhead, and shot that goes through a fence."""

from dataclasses import dataclass

from skirmish.army.ability import Ability


@dataclass(frozen=True)
class IgnoresCover(Ability):
    title, name_pattern, of_shots = (
        "ignores cover",
        "(ignor(e|es|ing)|no|negates?) (all )?cover( bonus)?",
        True,
    )
    about = "Its target has no dice for cover, but must still be in sight."
    points = 4

    def against_cover(self, dice: int) -> int:
        return -dice
