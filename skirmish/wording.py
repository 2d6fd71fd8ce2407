"""Numbers and lists as people read them."""

from collections.abc import Sequence


def format_number(number: float) -> str:
    """Inches or AP: to two places at most."""
    return f"{round(number, 2) + 0.0:g}"


def counted(number: float, one: str, many: str = "") -> str:
    return f"{number:g} {one if number == 1 else many or one + 's'}"


def listed(things: Sequence[str]) -> str:
    return f"{', '.join(things[:-1])} and {things[-1]}" if len(things) > 1 else "".join(things)


def capitalised(words: object) -> str:
    """Unlike `str.capitalize`, it leaves the names in it alone."""
    text = str(words)
    return text[:1].upper() + text[1:]


def is_costly(people: float, stores: float, leader: str) -> bool:
    """Whether a win is no plain triumph, by the shares that were lost and the fate of the winner's leader."""
    return people >= 1 / 3 or stores >= 1 / 2 or leader in ("dead", "captured")
