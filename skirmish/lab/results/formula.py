"""A fitted formula, and how well it priced the profiles that it never saw."""

from collections.abc import Mapping

from skirmish.army.formula.terms import BY_SORT, HALFWAY, SHARED, SORTS, Term
from skirmish.lab.results.formatting import Found, Part, attributes_of, number
from skirmish.reports.document import TextTable

SHAPE = (
    "A unit's price is body × (its best weapon + a share of each other) + presence + help. Each part is the "
    "product of its lines. A usual figure has 3 dice of S and Ag, 4 of Rs and 5 for damage. "
    "A blow, if only with bare hands, is also multiplied by staying power, and a shot "
    f"by staying power to the power {HALFWAY} / (reach + {HALFWAY}). Reach is range + (AP − 5) / 3. "
    "No character costs less than the last line gives."
)
_PARTS = ("body", "staying power", "shot", "blow", "weapons", "presence", "help", "least")


def headline(found: Found) -> str:
    fitted = f"The formula was fitted on {found['fitted_on']} battles."
    if found["median_error"] is None:
        return f"{fitted} Too few were left to try it on profiles that it never saw, so it is not saved."
    verdict = "" if found["better"] else " The new one is no better, so it is not saved. Try a longer run."
    return (
        f"{fitted} On {len(found['unseen'])} profiles that it never saw, its median error is "
        f"{found['median_error']:.1%}, and nine in ten are within {found['nine_in_ten']:.1%}. The dice alone "
        f"would give a perfect formula a median error of {found['noise']:.1%}. The formula that it "
        f"replaces has {found['before']['median_error']:.1%} and {found['before']['nine_in_ten']:.1%}."
        f"{verdict}"
    )


def terms_table(numbers: Mapping[str, float]) -> TextTable:
    def shown(term: Term, key: str) -> str:
        return f"{'to the power ' if term.measure else '× '}{numbers[key]:.4g}"

    lines = [(term, [f"{sort}_{name}" for sort in SORTS]) for name, term in BY_SORT.items()]
    lines += [(term, [name] * len(SORTS)) for name, term in SHARED.items()]
    rows = [
        (term.part.capitalize(), term.words, term.measure, *(shown(term, key) for key in keys))
        for term, keys in sorted(lines, key=lambda line: _PARTS.index(line[0].part))
    ]
    return TextTable(
        "The formula, for a spreadsheet", ("Part", "Term", "Take", "Character", "Group"), rows, SHAPE, (3, 4)
    )


def formula(found: Found) -> tuple[str, list[Part]]:
    rows = [
        (
            row["kind"] if row["vit"] is None else f"character, Vit {row['vit']}",
            attributes_of(row),
            "; ".join(row["gear"]),
            *(number(row[key]) for key in ("fitted", "fair")),
            _percent(row["error"]),
        )
        for row in found["unseen"]
    ]
    headings = ("Kind", "AP S Ag M Rs", "Weapons and traits", "Fitted", "Fought", "Error")
    note = "Fought is the price at which it traded evenly against the shipped armies, for one figure."
    unseen = [TextTable("The profiles that it never saw", headings, rows, note, (3, 4, 5))] if rows else []
    changes = [
        (row["name"], number(row["was"]), number(row["now"]), _percent(row["now"] / row["was"] - 1))
        for row in found["examples"]
    ]
    note = "For one figure, and for a group in a unit of the usual size."
    if notice := found["before"]["refit"]:
        note += (
            " Was is from a formula that is not fitted to these rules." if found["better"] else f" {notice}"
        )
    examples = TextTable(
        "What it does to some prices", ("Profile", "Was", "Now", "Change"), changes, note, (1, 2, 3)
    )
    parts: list[Part] = [headline(found), examples, *unseen, terms_table(found["formula"])]
    return f"A price formula for {found['rules']}", parts


def _percent(share: float) -> str:
    return f"{round(share, 2) + 0.0:+.0%}".replace("-", "−")
