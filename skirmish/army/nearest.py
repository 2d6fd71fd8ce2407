"""For a rule or a weapon that the game cannot express, the nearest that it can."""

import difflib
import re
from collections.abc import Collection
from functools import cache

from skirmish.army.ability import KINDS
from skirmish.army.phrases import plain
from skirmish.files.errors import BadInput, closest, fold, shorten, unknown
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml

_WORDS_MATCHED = 3  # only a rule's first words are matched; the rest say when it applies
_DENIALS = r"(?!not mounted)\b(no|not|never|cannot|immune|ignores?|anti|hates?|against|vs)\b"


@cache
def _keywords_in(file: str) -> dict[str, list[str]]:
    return read_toml(shipped("profiles", file))


def nearest_to(rule: str) -> str:
    """The supported rule most like this one, or "" if there is none."""
    text = plain(rule)
    start = re.split(_DENIALS, " ".join(text.replace("-", " ").split()[:_WORDS_MATCHED]))[0]
    for phrase, clues in _keywords_in("nearest.toml").items():
        if re.search(rf"\b({'|'.join(map(re.escape, clues))})", start):
            return phrase
    titles, words = {kind.title: kind for kind in KINDS}, re.sub(r"[^a-z ]", "", text).strip()
    close = difflib.get_close_matches(words, titles, n=1, cutoff=0.8)
    return str(titles[close[0]]()) if close else ""


def unknown_weapon(name: str, known: Collection[str]) -> BadInput:
    """An error that suggests a fix for a typo, or else a similar weapon, or else lists the weapons."""
    if closest(name, known, 0.8):
        return unknown("weapon", name, known)
    words, start = fold(name).replace("-", " "), f'unknown weapon "{shorten(name)}".'
    for weapon, clues in _keywords_in("nearest-weapons.toml").items():
        if weapon in known and re.search(rf"\b({'|'.join(map(re.escape, clues))})s?\b", words):
            return BadInput(f'{start} The nearest that the game has is "{weapon}".')
    if closest(name, known, 0.65):
        return unknown("weapon", name, known)
    return BadInput(f"{start} Choose from: {shorten(', '.join(sorted(known)), 400)}.")


def advice_on(rule: str) -> str:
    if nearest := nearest_to(rule):
        return f"The nearest that it has is: {nearest}."
    return f"Its abilities are such as: {'; '.join(str(kind()) for kind in KINDS)}."
