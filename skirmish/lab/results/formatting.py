"""Types and number formatting shared by the report writers."""

from typing import Any

from skirmish.reports.document import Part as Part

Found = dict[str, Any]


def number(value: float) -> str:
    places = 0 if abs(value) >= 100 else 1 if abs(value) >= 1 else 2
    return f"{round(value, places) + 0.0:.12g}".replace("-", "−")


def attributes_of(profile: Found) -> str:
    return " ".join(str(profile[key]) for key in ("ap", "s", "ag", "m", "rs"))


def span(interval: list[float]) -> str:
    return f"{number(interval[0])} to {number(interval[1])}"


def score_words(found: Found) -> str:
    low, high = found["interval"]
    return f"{found['score']:.1%} ({low:.1%} to {high:.1%})" if found["games"] else "–"
