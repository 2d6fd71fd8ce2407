"""Dice under conditions, such as a lance's on the charge."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from skirmish.army.ability import Ability, Remaining
from skirmish.army.bonuses import AP, Bonus, bonus_in
from skirmish.files.errors import BadInput


@dataclass(frozen=True)
class ExtraDice(Ability):
    bonus: Bonus = Bonus(2, "damage", ("charge",))  # noqa: RUF009 (it is a tuple)
    title, name_pattern, in_play = "extra dice", "", False
    about = ""

    @classmethod
    def read(cls, text: str) -> Self | None:
        bonus = bonus_in(text)
        if bonus and bonus.roll == AP:
            raise BadInput("a unit's own AP are in its profile. For a friend's, write \"orders +2 AP\".")
        return cls(bonus) if bonus else None

    def amended(self, text: str) -> Self:
        return self.read(text) or super().amended(text)

    def __str__(self) -> str:
        return str(self.bonus)

    @property
    def name(self) -> str:
        return f"{'extra' if self.bonus.dice > 0 else 'poor'} {self.bonus.roll}"

    @property
    def points(self) -> int:
        return max(0, self.bonus.dice) * (2 if self.bonus.when else 3)

    def bonuses(self, left: Remaining) -> Mapping[Bonus, str]:
        return {self.bonus: ""}
