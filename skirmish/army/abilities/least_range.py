"""A weapon that cannot be brought to bear on those who are too near."""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.army.ability import Ability, NumberField
from skirmish.army.phrases import INCHES


@dataclass(frozen=True)
class LeastRange(Ability):
    inches: float = 6.0
    title, name_pattern, of_shots = "least range", "(least|min|minimum) (range|rng)", True
    numbers: ClassVar = {"inches": NumberField("inches", 0.5, 1000.0, INCHES)}

    def __str__(self) -> str:
        return f'least range {self.inches:g}"'

    @property
    def about(self) -> str:
        return f'It cannot shoot at a unit that it sees nearer than {self.inches:g}".'

    @property
    def nearest(self) -> float:
        return self.inches
