"""AP or dice for all friends nearby, without an action. `battle/rules/auras.py` finds who is near."""

import re
from dataclasses import dataclass
from typing import Self

from skirmish.army.ability import ForFriends
from skirmish.army.bonuses import AP, Bonus


@dataclass(frozen=True)
class Aura(ForFriends):
    bonus: Bonus = Bonus(1, "courage")  # noqa: RUF009 (it is a tuple)
    title, name_pattern = "aura", "aura"

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Any bonus "to friends" is an aura too."""
        for_friends = re.fullmatch(r"([-+]|friends).*", text) and re.search(r"\b(friends|allies)\b", text)
        return cls().amended(text) if for_friends else super().read(text)

    @property
    def name(self) -> str:
        return f"aura of {self.bonus.roll}"

    @property
    def about(self) -> str:
        who = "that begin their activation " if self.bonus.roll == AP else ""
        return f"While it is unbroken, friends {who}{self.reach_words} have {self.bonus}."

    @property
    def points(self) -> int:
        return (3 if self.bonus.roll == "courage" else 8) * max(0, self.bonus.dice)
