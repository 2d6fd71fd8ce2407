"""The lab's results in words, tables and plots."""

from typing import Any

from skirmish.army.profiles import title_in_a_line
from skirmish.files.errors import fold
from skirmish.lab.results.comparison import comparison
from skirmish.lab.statistics.verdicts import FAIR_WITHIN
from skirmish.reports.document import Document, Mark, Plot, Table

Found = dict[str, Any]
Part = str | Table | Plot
TONES = {"cheap": "#9c2a1c", "dear": "#24508f", "fair": "#3d6428", "unknown": "#7a6a55"}
VERDICTS = (
    f"Cheap or dear: the fair price is over {FAIR_WITHIN:.0%} above or below the price, "
    "and the interval excludes the price. "
    f"Fair: the whole interval is within {FAIR_WITHIN:.0%} of the price. A group's prices are for one figure."
)
SCALES = {
    "list": "Fair prices are on the list's own scale, on which its middling profiles are fair.",
    "shipped": "Fair prices are in the points of the armies that come with the game.",
}


def number(value: float) -> str:
    return (
        f"{value:.0f}" if abs(value) >= 100 else f"{round(value, 1 if abs(value) >= 1 else 2) + 0.0:g}"
    ).replace("-", "−")


def span(interval: list[float]) -> str:
    return f"{number(interval[0])} to {number(interval[1])}"


def _fair_band(price: float) -> tuple[float, float]:
    return price * (1 - FAIR_WITHIN), price * (1 + FAIR_WITHIN)


def _score(found: Found) -> str:
    low, high = found["interval"]
    return f"{found['score']:.1%} ({low:.1%} to {high:.1%})" if found["games"] else "–"


def understood(profiles: list[Found], itemised: bool = False) -> Table:
    """From `listing.priced`."""
    rows = []
    for row in profiles:
        stats = [str(row[key] or "–") for key in ("ap", "s", "ag", "m", "rs", "ini", "vit")]
        if itemised:
            items = (
                f"{_with_abilities(row, item['name'])} ({number(item['points'])})" for item in row["items"]
            )
            gear = [" + ".join(items), str(row["points"])]
        else:
            weapons, traits = (
                ", ".join(_with_abilities(row, name) for name in row[key]) for key in ("weapons", "traits")
            )
            gear = [weapons or "UNARMED", traits]
        price = number(row["price"]) + ("*" if row["stated"] else "")
        kind = " ".join(filter(None, (row.get("faction"), row["kind"])))
        rows.append((row["name"], kind, *stats, *gear, price))
    headings = ("Name", "Kind", "AP", "S", "Ag", "M", "Rs", "Ini", "Vit")
    any_stated = any(row["stated"] for row in profiles)
    note = "* is the file's own price. Any other is our formula's." if any_stated else ""
    if itemised:
        return Table("", (*headings, "Items", "Sum", "A figure"), rows, note, (*range(2, 9), 10, 11))
    title = "The profiles, as understood"
    return Table(title, (*headings, "Weapons", "Traits", "A figure"), rows, note, (*range(2, 9), 11))


def _with_abilities(profile: Found, item: str) -> str:
    said = ", ".join(
        each["ability"] for each in profile.get("abilities", ()) if fold(each["from"]) == fold(item)
    )
    title = title_in_a_line(item)
    return said if said.startswith(title) else f"{title} [{said}]" if said else title


def document(found: Found) -> Document:
    writers = {
        "duel": _duel,
        "price": _price,
        "audit": _audit,
        "attributes": _attributes,
        "compare": comparison,
    }
    title, parts = writers[found["command"]](found)
    if found["stopped"] == "interrupted":
        parts.insert(0, "Stopped early. The same command carries on from here.")
    resumed = f" ({found['resumed']} kept from an earlier run)" if found["resumed"] else ""
    tables = "table" if found["tables"] == 1 else "tables"
    swapped = f"with seats swapped; rules {found['rules']}"
    pairing = "half under each set of rules" if found["command"] == "compare" else swapped
    footnote = (
        f"{found['games']} battles{resumed} on {found['tables']} {tables}, {pairing}; "
        f"player {found['player']}; seed {found['seed']}; skirmish {found['version']}. Intervals are 95%."
    )
    return Document(title, parts, footnote)


def _duel(found: Found) -> tuple[str, list[Part]]:
    first, second = found["forces"]
    forces = [
        f"{force['name']} ({force['points']} points, {force['figures']} figures)" for force in (first, second)
    ]
    splits = {
        "All": found,
        **found["by_terrain"],
        **{f"seated {seat}": part for seat, part in found["by_seat"].items()},
    }
    splits = {
        name.capitalize(): part for name, part in (splits | found["by_battle"]).items() if part["games"]
    }
    rows: list[tuple[str, ...]] = [
        (
            name,
            str(part["games"]),
            _score(part),
            f"{part['draws'] / part['games']:.0%}",
            f"{part['rounds']:.1f}",
            *(f"{lost:.0%}" for lost in part["losses"]),
        )
        for name, part in splits.items()
    ]
    headings = ("Where", "Battles", "Score", "Drawn", "Rounds", "Its losses", "Theirs")
    note = "A draw scores half. West raids and breaks through, and East lies in ambush."
    marks = [Mark(name, part["score"], *part["interval"]) for name, part in splits.items()]
    return f"{first['name']} against {second['name']}", [
        f"{forces[0]} scores {_score(found)} against {forces[1]}.",
        Table("", headings, rows, note, tuple(range(1, 7))),
        Plot("The score, by where it was fought", f"Score of {first['name']}", marks, 0.5, (0.4, 0.6), True),
    ]


def _price(found: Found) -> tuple[str, list[Part]]:
    each = "" if found["kind"] == "character" else " a figure"
    armies = {"All": found} | {name.capitalize(): part for name, part in found["against"].items()}
    rows: list[tuple[str, ...]] = [
        (name, number(part["fair"]), span(part["interval"])) for name, part in armies.items()
    ]
    price = found["price"]
    marks = [Mark(name, part["fair"], *part["interval"]) for name, part in armies.items()]
    return f"The price of {found['name']}", [
        f"It costs {number(price)} points{each}, and trades evenly at {number(found['fair'])} "
        f"({span(found['interval'])}).",
        f"Verdict: {found['verdict']}. {found['why']}".strip(),
        Table("", ("Against", "Fair price", "Interval"), rows, VERDICTS, (1, 2)),
        Plot("Against each list", f"Fair price{each}", marks, price, _fair_band(price)),
    ]


def _audit(found: Found) -> tuple[str, list[Part]]:
    tested = [row for row in found["profiles"] if row["fair"] is not None]
    rows: list[tuple[str, ...]] = [
        (
            row["name"],
            number(row["price"]),
            *((number(row["fair"]), span(row["interval"])) if row in tested else ("–", "–")),
            row["verdict"],
            str(row["games"]),
            row["why"],
        )
        for row in found["profiles"]
    ]
    marks = [_as_shares(row) for row in tested]
    headings = ("Profile", "Price", "Fair price", "Interval", "Verdict", "Battles", "")
    parts: list[Part] = [
        SCALES[found["scale"]],
        Table("", headings, rows, VERDICTS, (1, 2, 3, 5), TONES),
        Plot("What each is worth", "Fair price, as a share of its price", marks, 1, _fair_band(1), True),
    ]
    if "matchups" in found:
        parts.append(_matchups(found["matchups"], [row["name"] for row in tested]))
    return f"Audit of {found['list']}", parts + (_abuse(found["abuse"]) if "abuse" in found else [])


def _as_shares(row: Found) -> Mark:
    fair, low, high = (value / row["price"] for value in (row["fair"], *row["interval"]))
    return Mark(row["name"], fair, low, high, TONES[row["verdict"]])


def _matchups(matchups: list[Found], names: list[str]) -> Table:
    scores = {}
    for matchup in (matchup for matchup in matchups if matchup["games"]):
        one, other = matchup["profiles"]
        scores[one, other], scores[other, one] = f"{matchup['score']:.0%}", f"{1 - matchup['score']:.0%}"
    rows = [
        (f"{k}. {one}", *(scores.get((one, other), "") for other in names)) for k, one in enumerate(names, 1)
    ]
    games = min((matchup["games"] for matchup in matchups), default=0)
    note = (
        "Each row's score against each column, in forces of nothing else at about equal points: "
        f"{games} battles or more, "
    )
    note += f"so give or take {min(0.5, 1 / max(1, games) ** 0.5):.0%}."
    return Table(
        "Match-ups", ("", *map(str, range(1, len(names) + 1))), rows, note, tuple(range(1, len(names) + 1))
    )


def _abuse(found: Found) -> list[Part]:
    tables: list[Part] = []
    for force in found["forces"]:
        rows = [
            (
                unit["name"],
                str(unit["figures"]),
                str(unit["cost"]),
                " ".join(str(unit[key]) for key in ("ap", "s", "ag", "m", "rs")),
            )
            for unit in force["units"]
        ]
        title = "The most abusive force" + (
            ", if profiles may be made up" if force["family"] == "extreme" else " from the list"
        )
        how = "fresh battles" if found["confirmed"] else "battles of an unfinished search, which flatter it,"
        note = (
            f"The best of {force['tried']} tried, at {force['points']} of {found['budget']:g} "
            f"points: {force['idea']}. "
            f"In {force['games']} {how} against ordinary forces from the list, it scored {_score(force)}."
        )
        tables.append(Table(title, ("Unit", "Figures", "Points", "AP S Ag M Rs"), list(rows), note, (1, 2)))
    return tables


def _less_its_price(name: str, found: Found, price: float) -> Mark:
    low, high = found["interval"]
    return Mark(name, found["worth"] - price, low - price, high - price)


def _attributes(found: Found) -> tuple[str, list[Part]]:
    def worth(part: Found) -> str:
        return f"{number(round(part['worth'], 1))} ± {(part['interval'][1] - part['worth']):.1f}"

    parts: list[Part] = [
        "Worths are in the points of a profile's price, "
        "scaled so that the profiles fielded cost in sum what our formula "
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
        parts.append(Table(f"For a {sort}", headings, list(rows), figures=(1, 2, 3, 4)))
        marks = [
            _less_its_price(name, item[sort]["all"], item["price"])
            for name, item in zip(names, items, strict=True)
            if item["kind"] != "base"
        ]
        parts.append(Plot("", f"Worth to a {sort}, less its price", marks, 0))
    return "What attributes, weapons and traits are worth", parts
