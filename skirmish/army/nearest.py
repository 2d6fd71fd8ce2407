"""For a rule that the game cannot express, the nearest that it can."""

import difflib
import re
from functools import cache

from skirmish.army.ability import KINDS
from skirmish.army.phrases import plain
from skirmish.files.errors import shorten
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml


@cache
def _likenesses() -> dict[str, list[str]]:
    return read_toml(shipped("profiles", "nearest.toml"))


def nearest_to(*texts: str) -> str:
    """By the first text that gives a clue, such as a trait's name and then its notes. Empty if none does."""
    for text in map(plain, texts):
        for phrase, clues in _likenesses().items():
            if re.search(rf"\b({'|'.join(map(re.escape, clues))})", text):
                return phrase
        titles, words = {kind.title: kind for kind in KINDS}, re.sub(r"[^a-z ]", "", text).strip()
        if close := difflib.get_close_matches(words, titles, n=1, cutoff=0.7):
            return str(titles[close[0]]())
    return ""


def advice_on(*texts: str) -> str:
    if nearest := nearest_to(*texts):
        return f"The nearest that it has is: {nearest}."
    return f"Its abilities are such as: {'; '.join(str(kind()) for kind in KINDS)}."


def cannot_express(text: str) -> str:
    return f'"{shorten(text, 60)}" is not an ability that the game has. {advice_on(text)}'
