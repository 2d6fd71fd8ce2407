"""What every ability says about itself. Each is one file in `abilities/`, and nothing else lists them.

Files, sheets, cards and the editor know an ability by its words. The engine asks it the questions below.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from skirmish.army.bonuses import AP, Bonus, bonus_in
from skirmish.army.phrases import INCHES, NUMBER, nothing_left, taken
from skirmish.files.errors import BadInput

_SURELY_INCHES = 4
KINDS: list[type["Ability"]] = []


class NumberField(NamedTuple):
    """The label and limits of a numeric field of an ability."""

    label: str
    least: float
    most: float
    unit: str = ""  # a regex for the unit that may follow the number

    def checked(self, value: float) -> float:
        whole = isinstance(self.least, int)
        if not self.least <= value <= self.most or (whole and value % 1):
            sort = "a whole number " if whole else ""
            raise BadInput(f"{self.label} must be {sort}from {self.least:g} to {self.most:g}, not {value:g}.")
        return int(value) if whole else value


class Remaining(NamedTuple):
    """What is left of a unit."""

    figures: int
    vit: int
    full_vit: int  # 0 for a group


@dataclass(frozen=True)
class Ability:
    title: ClassVar[str]
    name_pattern: ClassVar[str]  # a pattern for its name, in plain text
    numbers: ClassVar[Mapping[str, NumberField]] = {}  # by the name of the field
    of_shots: ClassVar[bool] = False  # affects shooting: one weapon's, or as a trait every weapon's
    in_play: ClassVar[bool] = True  # whether it counts in every battle, and not only when it is used
    # What the unit may not do, each with the reason. Keys are action tags, "hard-cover" or "lead".
    bars: ClassVar[Mapping[str, str]] = {}
    roots: ClassVar[bool] = False  # the shooter may not move afterwards
    advice: ClassVar[str] = ""  # a hint shown in the editor
    base: ClassVar[float] = 1.0  # times the usual width, where a profile states none

    def __init_subclass__(cls) -> None:
        if "title" in vars(cls):
            KINDS.append(cls)

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Parses plain text. Returns None for another ability, and raises `BadInput` if it is unclear."""
        named = re.match(rf"({NUMBER} ?(?:{INCHES}|m[ae]n|ap)? )?(?:{cls.name_pattern})(?![a-z])", text)
        try:
            return cls().amended(f"{named[1] or ''}{text[named.end() :]}") if named else None
        except BadInput as unclear:
            raise BadInput(f"{unclear} Write it as in: {cls.example()}.") from None

    @classmethod
    def example(cls) -> str:
        return str(cls())

    def amended(self, text: str) -> Self:
        """A copy with its numeric fields read from the text, in order."""
        changed = self
        for name, field in self.numbers.items():
            found, text = taken(rf"\+?({NUMBER}) ?(?:{field.unit or '(?!)'})?", text)
            changed = changed.with_number(name, float(found[1])) if found else changed
        nothing_left(text)
        return changed

    def with_number(self, name: str, value: float) -> Self:
        return replace(self, **{name: self.numbers[name].checked(value)})

    def __str__(self) -> str:
        """The text for display and for files. `read` must be able to parse it."""
        return self.title

    @property
    def name(self) -> str:
        """The name of a trait that consists of this ability alone."""
        return self.title

    @property
    def about(self) -> str:
        """The rule, for a card or a roster."""
        raise NotImplementedError

    @property
    def points(self) -> int:
        """The default cost in the Colonial sum."""
        return 0

    @property
    def nearest(self) -> float:
        """Inches within which it cannot shoot."""
        return 0.0

    def bars_shot(self, weapon: str, moved: bool) -> str:
        """Why that weapon cannot be fired now."""
        return ""

    def shooters(self, figures: int) -> int:
        """The number of shots that this many figures fire."""
        return figures

    def against_cover(self, dice: int) -> int:
        """The change to a target's defence dice, given its `dice` for cover."""
        return 0

    def bonuses(self, left: Remaining) -> Mapping[Bonus, str]:
        """Bonuses to the unit's own rolls, each with its label in the pool ("" for the default)."""
        return {}


@dataclass(frozen=True)
class ForFriends(Ability):
    """A bonus for friends nearby."""

    bonus: Bonus = Bonus(2, AP)  # noqa: RUF009 (it is a tuple)
    within: float = 0.0  # 0 for as far as a leader's voice carries, which goes by Mind
    numbers: ClassVar = {"within": NumberField("reach in inches", 0.0, 120.0)}
    in_play = False

    advice = "With a reach of 0, it carries as far as a leader of its Mind is heard."

    @classmethod
    def example(cls) -> str:
        return str(cls(within=6.0))

    def amended(self, text: str) -> Self:
        changed, text = self, re.sub(r"\b(gives?|friendly|friends?|units?|nearby|ally|allies)\b", " ", text)
        alone = rf"^ *({NUMBER}) *$"
        reach, text = taken(rf"(?:within|range) ({NUMBER}) ?{INCHES}?|({NUMBER}) ?{INCHES}|{alone}", text)
        if reach and reach[3] and float(reach[3]) < _SURELY_INCHES:
            raise BadInput(f"{reach[3]} could be its reach, or what it gives.")
        if reach:
            changed = changed.with_number("within", float(reach[reach.lastindex or 1]))
        if bonus := bonus_in(text):
            if bonus.dice < 0:
                raise BadInput(
                    "it is for friends, and more than 0. To unsettle enemies, there is the trait fearsome."
                )
            if bonus.roll == AP and bonus.when:
                raise BadInput("AP for a friend have no conditions.")
            return replace(changed, bonus=bonus)
        nothing_left(text)
        return changed

    def __str__(self) -> str:
        return f"{self.title} {self.bonus}" + (f' within {self.within:g}"' if self.within else "")

    @property
    def reach_words(self) -> str:
        return f'within {self.within:g}"' if self.within else "within the reach of its voice"
