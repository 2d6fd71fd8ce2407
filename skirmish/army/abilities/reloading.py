"""A weapon that is empty once it has been fired. `battle/actions/reload.py` loads it again."""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.army.ability import Ability, NumberField


@dataclass(frozen=True)
class Reloading(Ability):
    ap: int = 3
    title, name_pattern, of_shots = "reload", "(slow |must )?reload(ing|s)?( takes| costs| time)?", True
    numbers: ClassVar = {"ap": NumberField("AP to reload", 1, 100, "ap|action points?")}

    def __str__(self) -> str:
        return f"reload {self.ap} AP"

    @property
    def about(self) -> str:
        return f"After each shot it takes {self.ap} AP to reload, which may be spread over activations."
