"""How even a scenario was found to be, in words, tables and a plot."""

from skirmish.lab.results.formatting import Found, Part
from skirmish.reports.document import Mark, Plot, TextTable


def score_of_first(found: Found) -> str:
    low, high = found["interval"]
    return f"{found['score']:.0%} ({low:.0%} to {high:.0%})"


def headline(found: Found) -> str:
    if not found["battles"]:
        return "No battle was finished."
    first, second = found["sides"]
    scored = f"{first} scores {score_of_first(found)} against {second} in {found['battles']} battles"
    if found["even"]:
        return f"{scored}. That is near enough to even."
    low, high = found["interval"]
    if low <= 0.5 <= high:
        return f"{scored}. That is too few to tell whom it favours."
    none = "" if found["changes"] else " No change that was tried has been shown to even it."
    return f"{scored}, so it favours {first if found['score'] > 0.5 else second}.{none}"


def endings(found: Found) -> TextTable:
    rows = [(each["words"], f"{each['games'] / found['battles']:.0%}") for each in found["endings"]]
    note = f"A battle lasts {found['rounds']:.1f} rounds on average." if rows else ""
    return TextTable("How battles end", ("Ending", "Share"), rows, note, (1,))


def units(found: Found) -> TextTable:
    rows = [
        (
            unit["name"],
            found["sides"][unit["side"]],
            *(str(unit[key]) for key in ("figures", "points")),
            *(f"{unit[key]:.1f}" for key in ("shots", "blows", "wounds")),
            *(f"{unit[key]:.0%}" for key in ("felled", "broke")),
        )
        for unit in found["units"]
    ]
    headings = ("Unit", "Side", "Figures", "Points", "Shots", "Blows", "Wounds", "Felled", "Breaks")
    note = "In an average battle. Wounds are those that it deals, and Felled is the share of it that falls."
    return TextTable("What each unit does", headings, rows, note, tuple(range(2, 9)))


def balance(found: Found) -> tuple[str, list[Part]]:
    parts, whose = list[Part]([headline(found)]), f"Score of {found['sides'][0]}"
    if changes := found["changes"]:
        rows = [
            (f"{number}. {each['change']}", score_of_first(each), str(each["battles"]))
            for number, each in enumerate(changes, 1)
        ]
        note = "Make only one of them. Each was found on some seeds, and then fought on fresh ones."
        parts.append(TextTable("What would even it", ("Change", whose, "Fresh battles"), rows, note, (1, 2)))
    if found["rejected"]:
        tried = [
            (each["change"], score_of_first(each) if each["battles"] else f"about {each['expected']:.0%}")
            for each in found["rejected"]
        ]
        parts.append(
            TextTable("Also tried, and not shown to even it", ("Change", whose), tried, figures=(1,))
        )
    shown = {"As it stands": found} | {f"Change {number}": each for number, each in enumerate(changes, 1)}
    marks = [Mark(name, each["score"], *each["interval"]) for name, each in shown.items()]
    parts += [Plot("", whose, marks, 0.5, (0.4, 0.6), True), endings(found), units(found)]
    return f"The balance of {found['scenario']}", parts
