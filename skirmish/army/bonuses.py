"""Dice for one kind of roll under some conditions, or AP for a friend."""

from typing import NamedTuple

from skirmish.army.conditions import condition_words, conditions_in
from skirmish.army.phrases import plain, taken
from skirmish.dice.pools import signed
from skirmish.files.errors import BadInput, unknown

MOST_DICE = 40
AP = "ap"
# Each roll's display name, followed by other accepted spellings.
ROLLS = {
    "hit": ("to hit", "attack", "accuracy"),
    "defence": ("defence", "defense", "defend"),
    "damage": ("damage", "dmg", "dam"),
    "toughness": ("toughness", "armour", "armor"),
    "stay-up": ("to stay up",),
    "courage": ("courage", "morale", "resolve"),
    "spot": ("to spot", "spotting"),
    "hide": ("to hide",),
    "break-away": ("to break away",),
    "intercept": ("to intercept",),
    "soliloquy": ("Soliloquy",),
    "initiative": ("initiative",),
    "surprise": ("against surprise",),
}
ROLLS_AND_AP = {AP: ("AP", "action points", "action point"), **ROLLS}  # what one unit may give another
_SPELLINGS = {plain(text): roll for roll, texts in ROLLS_AND_AP.items() for text in (roll, *texts)}


class Bonus(NamedTuple):
    dice: int
    roll: str
    when: tuple[str, ...] = ()  # all must hold, and "not-" before one reverses it

    @property
    def conditions(self) -> str:
        return " and ".join(
            condition_words(name, self.roll in ("defence", "toughness")) for name in self.when
        )

    def __str__(self) -> str:
        return f"{signed(self.dice)} {ROLLS_AND_AP[self.roll][0]} {self.conditions}".strip()


class SourcedBonus(NamedTuple):
    """A bonus, with where it comes from."""

    bonus: Bonus
    words: str  # its label in a dice pool
    source: str  # the name of the trait or weapon
    owner: str = ""  # the roster that gives the bonus, if that is another unit


def roll_called(text: str) -> str:
    if plain(text) not in _SPELLINGS:
        raise unknown("roll", text, ROLLS)
    return _SPELLINGS[plain(text)]


def bonus_in(text: str) -> Bonus | None:
    """Parses text such as "+2 damage on a charge" or "courage +1". None if it lacks a roll or a number."""
    rolls = "|".join(sorted(_SPELLINGS, key=len, reverse=True))
    roll, rest = taken(rf"(?<![a-z])({rolls})\b", text)
    number, rest = taken(r"([-+]?) ?(?<![\d.])(\d{1,4})(?![\d.]) ?((extra |more )?(dice|die|d6|d)\b)?", rest)
    if number and number[1] and number[3] and not roll:
        raise BadInput(f'say which roll the dice are for, as in "{number[1]}{number[2]} to hit".')
    if not (roll and number):
        return None
    if not 0 < abs(dice := int(number[1] + number[2])) <= MOST_DICE:
        raise BadInput(f"a bonus is from 1 to {MOST_DICE}, up or down, not {dice}.")
    return Bonus(dice, _SPELLINGS[roll[1]], conditions_in(rest))
