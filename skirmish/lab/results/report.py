"""The lab's results in words, tables and plots."""

from skirmish.army.profiles import title_in_a_line
from skirmish.files.errors import fold
from skirmish.lab.results import worths
from skirmish.lab.results.balance import balance
from skirmish.lab.results.comparison import comparison
from skirmish.lab.results.formatting import Found, Part, number, score_words
from skirmish.lab.results.formula import formula
from skirmish.reports.document import Document, Mark, Plot, TextTable
from skirmish.wording import counted

_LIKE_POINTS = 0.1  # two forces whose costs differ by more are not meant to be even


def understood(profiles: list[Found], itemised: bool = False) -> TextTable:
    """A table of the profiles as they were read. The rows come from `listing.priced`."""
    rows = []
    for row in profiles:
        stats = [str(row[key] or "–") for key in ("ap", "s", "ag", "m", "rs", "ini", "vit")]
        if itemised:
            items = (
                f"{_with_abilities(row, item['name'])} ({number(item['points'])})" for item in row["items"]
            )
            fitted = number(row["fitted"]) + "!" * bool(row["beyond"])
            gear = [" + ".join(items), str(row["points"]), number(row["colonial"]), fitted]
        else:
            weapons, traits = (
                ", ".join(_with_abilities(row, name) for name in row[key]) for key in ("weapons", "traits")
            )
            gear = [weapons or "UNARMED", traits]
        price = number(row["price"]) + ("*" if row["stated"] else "")
        kind = " ".join(filter(None, (row.get("faction"), row["kind"])))
        kind += f" ×{row['figures']}" * (row["kind"] != "character")
        rows.append((row["name"], kind, *stats, *gear, price))
    headings = ("Name", "Kind", "AP", "S", "Ag", "M", "Rs", "Ini", "Vit")
    any_stated = any(row["stated"] for row in profiles)
    note = "* is the file's own price. Any other is ours." if any_stated else ""
    note = " ".join(filter(None, (note, *(row["refit"] for row in profiles[:1]))))
    if itemised:
        prices = ("Colonial items", "Sum", "Colonial", "Fitted", "Pays")
        return TextTable("", (*headings, *prices), rows, note, (*range(2, 9), *range(10, 14)))
    title = "The profiles, as understood"
    return TextTable(title, (*headings, "Weapons", "Traits", "A figure"), rows, note, (*range(2, 9), 11))


def _with_abilities(profile: Found, item: str) -> str:
    said = ", ".join(each["ability"] for each in profile["abilities"] if fold(each["from"]) == fold(item))
    title = title_in_a_line(item)
    return said if said.startswith(title) else f"{title} [{said}]" if said else title


def document(found: Found) -> Document:
    writers = {
        "duel": _duel,
        "price": worths.price,
        "audit": worths.audit,
        "formula": formula,
        "balance": balance,
        "attributes": _attributes,
        "compare": comparison,
    }
    title, parts = writers[found["command"]](found)
    if found["refit"]:
        parts.append(found["refit"])
    if found["stopped"] == "interrupted":
        parts.insert(0, "Stopped early. Run it again, and it carries on from here.")
    resumed = f" ({found['resumed']} kept from an earlier run)" if found["resumed"] else ""
    swapped = f"with seats swapped; rules {found['rules']}"
    pairings = {"compare": "half under each set of rules", "balance": f"rules {found['rules']}"}
    pairing = pairings.get(found["command"], swapped)
    footnote = (
        f"{found['games']} battles{resumed} on {counted(found['tables'], 'table')}, {pairing}; "
        f"player {found['player']}; seed {found['seed']}; skirmish {found['version']}. Intervals are 95%."
    )
    return Document(title, parts, footnote)


def _duel(found: Found) -> tuple[str, list[Part]]:
    first, second = found["forces"]
    forces = [
        f"{force['name']} ({force['points']} points, {force['figures']} figures)" for force in (first, second)
    ]
    seats = {f"seated {seat}": part for seat, part in found["by_seat"].items()}
    splits = {"All": found} | found["by_terrain"] | seats | found["by_battle"]
    splits = {name.capitalize(): part for name, part in splits.items() if part["games"]}
    rows = [
        (
            name,
            str(part["games"]),
            score_words(part),
            f"{part['draws'] / part['games']:.0%}",
            f"{part['rounds']:.1f}",
            *(f"{lost:.0%}" for lost in part["losses"]),
        )
        for name, part in splits.items()
    ]
    headings = ("Where", "Battles", "Score", "Drawn", "Rounds", "Its losses", "Theirs")
    note = (
        "A draw scores half, and the luck of the dice is subtracted. "
        "West raids and breaks through, and East lies in ambush."
    )
    marks = [Mark(name, part["score"], *part["interval"]) for name, part in splits.items()]
    return f"{first['name']} against {second['name']}", [
        f"{forces[0]} scores {score_words(found)} against {forces[1]}.{_unequal(first, second)}",
        TextTable("", headings, rows, note, tuple(range(1, 7))),
        Plot("The score, by where it was fought", f"Score of {first['name']}", marks, 0.5, (0.4, 0.6), True),
    ]


def _unequal(*forces: Found) -> str:
    cheaper, dearer = sorted(forces, key=lambda force: force["points"])
    if (more := dearer["points"] / max(1, cheaper["points"]) - 1) <= _LIKE_POINTS:
        return ""
    return f" {dearer['name']} costs {more:.0%} more, so at fair prices it should be the stronger."


def _less_its_price(name: str, found: Found, price: float) -> Mark:
    low, high = found["interval"]
    return Mark(name, found["worth"] - price, low - price, high - price)


def _attributes(found: Found) -> tuple[str, list[Part]]:
    def worth(part: Found) -> str:
        return f"{number(round(part['worth'], 1))} ± {(part['interval'][1] - part['worth']):.1f}"

    parts: list[Part] = [
        "Worths are in the points of a profile's price, "
        "scaled so that the profiles fielded cost in sum what the Colonial price "
        "charges. A weapon is set against bare hands. Close country is jungle and swamp."
    ]
    for sort in ("character", "group"):
        items = [item for item in found["items"] if item[sort]]
        names = [
            {"base": "a figure with no dice and the free AP"}.get(i["kind"], i["name"].replace("-", " "))
            for i in items
        ]
        rows = [
            (
                name,
                number(item["price"]),
                *(worth(part) for part in item[sort].values()),
                "" if item["used"] else "never came into play",
            )
            for name, item in zip(names, items, strict=True)
        ]
        headings = ("Item", "Price", "Worth", "In open country", "In close country", "")
        parts.append(TextTable(f"For a {sort}", headings, rows, figures=(1, 2, 3, 4)))
        marks = [
            _less_its_price(name, item[sort]["all"], item["price"])
            for name, item in zip(names, items, strict=True)
            if item["kind"] != "base"
        ]
        parts.append(Plot("", f"Worth to a {sort}, less its price", marks, 0))
    return "What attributes, weapons and traits are worth", parts
