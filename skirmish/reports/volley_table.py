"""A table with which a whole group's attack is rolled at once, with a d20 for each figure."""

from skirmish.dice.odds import odds_under
from skirmish.rules.ruleset import Rules

FACES = 20


def needed(rules: Rules, dice: int, against: int, margin: int) -> int:
    """The d20 roll needed that is about as likely as winning by `margin` goals. Over 20 if none is."""
    return FACES + 1 - round(FACES * float(odds_under(rules.dice).margins(dice, against)[margin:].sum()))


def cell(rules: Rules, dice: int, against: int) -> str:
    """The rolls needed to win, and to win by enough for another die of damage."""
    rolls = (needed(rules, dice, against, margin) for margin in (1, rules.attack.margin_per_die))
    return "/".join(str(roll) if roll <= FACES else "–" for roll in rolls)
