"""Two sets of rules side by side, in words, tables and a plot."""

from skirmish.lab.results.formatting import Found, Part
from skirmish.reports.document import Mark, Plot, TextTable

_CLEAR = "clear"


def comparison(found: Found) -> tuple[str, list[Part]]:
    measures, scenarios = found["measures"], found["by_scenario"]
    whose = "the first side's" if scenarios else "the small expedition's, against the other small forces"
    moved = [
        f"{_lower(each['title'])}, from {_value(each, each['a'])} to {_value(each, each['b'])}"
        for each in measures
        if _is_clear(each)
    ]
    note = (
        f"The score is {whose}. A change is {_CLEAR} if its interval leaves out zero. "
        "With this many measures, one may seem so by chance."
    )
    parts: list[Part] = [
        f"It changes: {'; '.join(moved)}." if moved else "No change stands out from chance.",
        _table("", "Measure", {each["title"]: each for each in measures}, found, note),
    ]
    if scenarios[1:]:
        scores = {f"{each['name']} ({each['side']})": each["measures"][0] for each in scenarios}
        parts.append(_table("The score in each scenario", "Scenario", scores, found, ""))
    shares = (each for each in measures if each["interval"] and each["name"] != "rounds")
    if marks := [Mark(each["title"], each["b"] - each["a"], *each["interval"]) for each in shares]:
        axis = f"Under {found['b']}, less under {found['a']}"
        parts.append(Plot("What changes", axis, marks, 0, None, True))
    return f"From {found['a']} to {found['b']}", parts


def _table(title: str, what: str, measures: dict[str, Found], found: Found, note: str) -> TextTable:
    rows = [
        (label, _value(each, each["a"]), _value(each, each["b"]), _interval(each), _CLEAR * _is_clear(each))
        for label, each in measures.items()
    ]
    headings = (what, found["a"], found["b"], "Change", "")
    return TextTable(title, headings, rows, note, (1, 2, 3), {_CLEAR: "#9c2a1c"})


def _is_clear(measure: Found) -> bool:
    return bool(measure["interval"]) and not measure["interval"][0] <= 0 <= measure["interval"][1]


def _value(measure: Found, value: float | None, sign: str = "") -> str:
    if value is None:
        return "–"
    return (f"{value:{sign}.1f}" if measure["name"] == "rounds" else f"{value:{sign}.1%}").replace("-", "−")


def _interval(measure: Found) -> str:
    if measure["interval"] == [0, 0]:
        return "none seen"
    return " to ".join(_value(measure, end, "+") for end in measure["interval"] or (None,))


def _lower(title: str) -> str:
    return title[0].lower() + title[1:]
