"""The error that users see, and the help that it gives with names."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
_Name = TypeVar("_Name", bound=str)
# Escape sequences, other control codes, bidirectional overrides and lone surrogates.
_CONTROLS = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b[\]PX^_]|[\x90\x9d])[^\x07\x1b\x9c\n]*(?:[\x07\x9c]|\x1b\\)"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


class BadInput(ValueError):
    """Something that the user can put right. The message says where it is and why."""

    def __str__(self) -> str:
        return printable(super().__str__())


def printable(text: str) -> str:
    """The text without any codes that a terminal would obey."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return printable(re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text))


@contextmanager
def within(place: object) -> Iterator[None]:
    """Prefixes `place` to the message of any `BadInput` raised in the block."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


@lru_cache(4096)
def fold(name: str) -> str:
    """Normalises a name, so that "Tall Grass" and "tall_grass" are both tall-grass."""
    return re.sub(r"[\s_]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())


def shorten(value: object, most: int = 40) -> str:
    text = one_line(str(value))
    return text if len(text) <= most else text[: most - 1] + "…"


def closest(name: str, known: Iterable[str], cutoff: float) -> str:
    """The known name most like this one, or "" if none is as similar as `cutoff`, from 0 to 1."""
    return "".join(difflib.get_close_matches(fold(name)[:80], list(known), n=1, cutoff=cutoff))


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    """An error for an unknown name, which suggests the nearest known one."""
    choices = list(known)
    if nearest := closest(name, choices, 0.55):
        advice = f'Did you mean "{nearest}"?'
    elif choices:
        advice = f"Choose from: {', '.join(choices[:24])}{', …' if len(choices) > 24 else '.'}"
    else:
        advice = "None is defined."
    return BadInput(f'unknown {what} "{shorten(name)}". {advice}')


def choose(what: str, name: str, known: Iterable[_Name]) -> _Name:
    """The normalised name. Raises `BadInput` if it is not among those known."""
    return look_up(what, name, {each: each for each in known})


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    if fold(name) not in known:
        raise unknown(what, name, known)
    return known[fold(name)]
