"""The dice of the special attacks, which both the battle and the price formula use."""

from typing import TypeVar

from skirmish.rules.ruleset import Rules

_Number = TypeVar("_Number", int, float)


def special_dice(rules: Rules, special: str, mind: _Number) -> _Number:
    by_mind = special != "concentrated" and rules.special.mind_per_die
    return int(getattr(rules.special, f"{special}_dice")) + (mind // by_mind if by_mind else 0)
