"""Rolls an explorer: sex, speciality, leadership rating and talents."""

from collections import Counter
from functools import cache
from typing import Any

from skirmish.dice.streams import Stream
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml


@cache
def _tables() -> dict[str, Any]:
    return read_toml(shipped("profiles", "explorers.toml"))


def roll_explorer(dice: Stream) -> dict[str, Any]:
    """Returns the explorer in the form that an encounter's JSON takes."""
    sex = "lady" if sum(dice.roll(2)) in _tables()["lady_on"] else "gentleman"
    table = _tables()[sex]
    speciality, leadership = table["specialities"][sum(dice.roll(2)) - 2], 0
    while not leadership:
        leadership = table["leadership"][dice.roll(1)[0] - 1]
    talents = Counter(luck=table["luck"])
    for _ in range(leadership - 1):  # a higher rating is a weaker leader, with more talents
        row, column = dice.roll(2)
        talent = table["talents"][row - 1][column - 1]
        if talents[talent] and talent not in ("luck", "know"):
            talent = "luck" if column % 2 else "know"
        talents[talent] += 1
    return {
        "id": "explorer",
        "sex": sex,
        "speciality": speciality,
        "leadership": leadership,
        "talents": dict(+talents),
    }
