"""Parses the short phrases in which designers write rules, such as Blast 3" or +2 to hit."""

import re
import unicodedata

from skirmish.files.errors import BadInput, shorten

NUMBER = r"\d{1,4}(?:\.\d{1,2})?"
INCHES = r'(?:"|in\b|inch(?:es)?\b)'
_FILLERS = "a an the and if when while it its is are has on at in of to for with from by only all roll rolls"


def plain(text: str) -> str:
    """In lower case, with one sort of minus, one inch mark, and no other punctuation."""
    text = re.sub("[″”“]|''", '"', text[:200])
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).casefold().replace("n't", " not")
    text = re.sub(r"(?<=\d),(?=\d\b)", ".", text)
    text = re.sub(r"[()\[\]:;,=_/&]|\.(?!\d)|(?<=\w)-(?=\w)|-(?! ?\d)", " ", text)
    text = re.sub(rf"({NUMBER}) ?cm\b", lambda found: f'{round(float(found[1]) / 2.54, 1):g}"', text)
    return " ".join(re.sub(r"\b(vs?|versus)\b", "against", text).split())


def key_words(text: str) -> list[str]:
    return [word for word in text.split() if word not in _FILLERS.split()]


def taken(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text without it."""
    found = re.search(pattern, text)
    return found, f"{text[: found.start()]} {text[found.end() :]}".strip() if found else text


def nothing_left(text: str) -> None:
    if words := key_words(text):
        raise BadInput(f'"{shorten(" ".join(words))}" is not understood.')


def split_outside_brackets(text: str, separators: str) -> list[str]:
    marked = re.sub(rf"([(\[][^()\[\]]*[)\]])|{separators}", lambda found: found[1] or "\0", text)
    return [part.strip() for part in marked.split("\0") if part.strip()]
