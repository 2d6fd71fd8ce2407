"""Numbers and lists as a book prints them."""

from collections.abc import Sequence

from skirmish.expedition.goods import in_a_row

_UNITS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
]
_ROMAN = (
    (100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


def number(count: int) -> str:
    if count < 20:
        return _UNITS[count]
    tens, units = divmod(count, 10)
    return f"{count:,}" if tens > 9 else _TENS[tens - 2] + f"-{_UNITS[units]}" * bool(units)


def ordinal(count: int) -> str:
    if count <= len(_ORDINALS):
        return _ORDINALS[count - 1]
    return (
        f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"
    )


def roman(count: int) -> str:
    return next((letters + roman(count - worth) for worth, letters in _ROMAN if worth <= count), "")


def so_many(count: int, thing: str) -> str:
    return f"{number(count)} {thing}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def a_few(names: Sequence[str], most: int = 3) -> str:
    rest = names[most - 1 :]
    return in_a_row(names if len(names) <= most else [*names[: most - 1], so_many(len(rest), "other")])


def in_a_sentence(title: str) -> str:
    """A title without the capital of its first word, unless that may be a name's."""
    first, _, rest = title.partition(" ")
    is_common = first in ("A", "An", "The", "One") or rest[:1].islower()
    return title[:1].lower() + title[1:] if is_common else title
