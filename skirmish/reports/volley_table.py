"""A table with which a whole group's attack is rolled at once, with a d20 for each figure."""

from skirmish.dice.odds import odds_under
from skirmish.rules.ruleset import Rules

FACES = 20
_OWN, _AGAINST = range(1, 10), range(1, 9)


def needed(rules: Rules, dice: int, against: int, margin: int) -> int:
    """The least roll of a d20 that is about as likely as winning by so many goals. Over 20 for none."""
    return FACES + 1 - round(FACES * float(odds_under(rules.dice).margins(dice, against)[margin:].sum()))


def as_html(rules: Rules) -> str:
    good = rules.attack.margin_per_die

    def cell(dice: int, against: int) -> str:
        rolls = (needed(rules, dice, against, margin) for margin in (1, good))
        return "/".join(str(roll) if roll <= FACES else "–" for roll in rolls)

    head = "".join(f"<th>{against}</th>" for against in _AGAINST)
    rows = "".join(
        f"<tr><th>{dice}</th>{''.join(f'<td>{cell(dice, against)}</td>' for against in _AGAINST)}</tr>"
        for dice in _OWN
    )
    return (
        "<section><h2>A volley in one handful</h2>"
        "<p>Roll a d20 for each figure, and read your dice (down) against theirs (across). "
        f"The first number or more wins, and the second by {good} goals. Roll the hits again for damage, "
        "unless the target is a character: then roll that in full.</p>"
        f"<table><tr><th></th>{head}</tr>{rows}</table></section>"
    )
