"""What an audit or a price found, in words, tables and plots."""

from skirmish.lab.results import advice, finished_list
from skirmish.lab.results.formatting import Found, Part, attributes_of, number, score_words, span
from skirmish.lab.statistics.verdicts import FAIR_WITHIN, ON_THE_EDGE
from skirmish.reports.document import Mark, Plot, TextTable

TONES = {"cheap": "#9c2a1c", "dear": "#24508f", "fair": "#3d6428", "unknown": "#7a6a55"}
TONES["borderline"] = TONES["unknown"]
VERDICTS = (
    f"Cheap or dear: the fair price is over {FAIR_WITHIN:.0%} above or below the price, "
    "and the interval excludes the price. "
    f"Fair: the whole interval is within {FAIR_WITHIN:.0%} of the price. "
    "Unknown: more battles may tell. Borderline: so near the edge of fair that they would not. "
    "A group's prices are for one figure."
)
ELSEWHERE = (
    "The verdict is for the enemies that it met. In other company is the wider range to expect among others."
)
SCALES = {
    "list": "Fair prices are on the list's own scale, on which its middling profiles are right on average. "
    "So they all shift when you change a price, and cannot be compared with the game's own.",
    "shipped": "Fair prices are in the points of the armies that come with the game.",
}


def verdict_word(row: Found) -> str:
    """Tells a worth that is well known, but on the edge of fair, from one that is not yet known."""
    return "borderline" if ON_THE_EDGE in row.get("why", "") else str(row["verdict"])


def _fair_band(price: float) -> tuple[float, float]:
    return price * (1 - FAIR_WITHIN), price * (1 + FAIR_WITHIN)


def price(found: Found) -> tuple[str, list[Part]]:
    each = "" if found["kind"] == "character" else " a figure"
    armies = {"All": found} | {name.capitalize(): part for name, part in found["against"].items()}
    rows = [(name, number(part["fair"]), span(part["interval"])) for name, part in armies.items()]
    price = found["price"]
    marks = [Mark(name, part["fair"], *part["interval"]) for name, part in armies.items()]
    return f"The price of {found['name']}", [
        f"It costs {number(price)} points{each}, and trades evenly at {number(found['fair'])} "
        f"({span(found['interval'])}).",
        f"Verdict: {verdict_word(found)}. {found['why']}".strip(),
        f"The fair price as a whole number is {found['new_price']}"
        + f", or {found['new_unit_price']} for a unit of {found['figures']}" * (found["figures"] > 1)
        + f". Among other enemies, expect {span(found['interval_elsewhere'])}.",
        TextTable("", ("Against", "Fair price", "Interval"), rows, VERDICTS, (1, 2)),
        Plot("Against each list", f"Fair price{each}", marks, price, _fair_band(price)),
        *advice.deeds([found]),
        *advice.rivals([found]),
        *_dependence([found]),
    ]


def audit(found: Found) -> tuple[str, list[Part]]:
    tested = [row for row in found["profiles"] if row["fair"] is not None]
    rows = [
        (
            row["name"],
            number(row["price"]),
            *((number(row["fair"]), span(row["interval"])) if row in tested else ("–", "–")),
            verdict_word(row),
            span(row["interval_elsewhere"]) if row in tested else "–",
            str(row["games"]),
            row["why"],
        )
        for row in found["profiles"]
    ]
    marks = [_as_shares(row) for row in tested]
    headings = ("Profile", "Price", "Fair price", "Interval", "Verdict", "In other company", "Battles", "")
    parts: list[Part] = [
        *finished_list.parts(found),
        TextTable(
            "Your prices",
            headings,
            rows,
            f"{SCALES[found['scale']]} {VERDICTS} {ELSEWHERE}",
            (1, 2, 3, 5, 6),
            TONES,
        ),
        Plot("What each is worth", "Fair price, as a share of its price", marks, 1, _fair_band(1), True),
        *explanations(found),
    ]
    if "matchups" in found:
        parts.append(_matchups(found["matchups"], [row["name"] for row in tested]))
    return f"Audit of {found['list']}", parts + (_abuse(found["abuse"]) if "abuse" in found else [])


def explanations(found: Found) -> list[Part]:
    """What an audit says besides its verdicts."""
    tested = [row for row in found["profiles"] if row["fair"] is not None]
    return [
        *advice.reasons(tested),
        *advice.changes(tested),
        *advice.deeds(tested),
        *advice.rivals(tested),
        *([_factions(found["factions"])] if "factions" in found else []),
        *_dependence(tested),
    ]


def _as_shares(row: Found) -> Mark:
    fair, low, high = (value / row["price"] for value in (row["fair"], *row["interval"]))
    return Mark(row["name"], fair, low, high, TONES[row["verdict"]])


def _matchups(matchups: list[Found], names: list[str]) -> TextTable:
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
        f"{games} battles or more, so give or take {min(0.5, 1 / max(1, games) ** 0.5):.0%}."
    )
    columns = range(1, len(names) + 1)
    return TextTable("Match-ups", ("", *map(str, columns)), rows, note, tuple(columns))


def _abuse(found: Found) -> list[Part]:
    tables: list[Part] = []
    for force in found["forces"]:
        rows = [(u["name"], str(u["figures"]), str(u["cost"]), attributes_of(u)) for u in force["units"]]
        whence = ", if profiles may be made up" if force["family"] == "extreme" else " from the list"
        title = f"The most abusive force{whence}"
        how = "fresh battles" if found["confirmed"] else "battles of an unfinished search, which flatter it,"
        note = (
            f"The best of {force['tried']} tried, at {force['points']} of {found['budget']:g} "
            f"points: {force['idea']}. "
            f"In {force['games']} {how} against ordinary forces from the list, "
            f"it scored {score_words(force)}."
        )
        tables.append(TextTable(title, ("Unit", "Figures", "Points", "AP S Ag M Rs"), rows, note, (1, 2)))
    return tables


def _factions(meetings: list[Found]) -> TextTable:
    rows = [(*each["factions"], score_words(each)) for each in meetings]
    note = (
        "What the battles imply for forces with some of every profile, at equal points. A draw scores half."
    )
    return TextTable("The factions, at your prices", ("Faction", "Against", "Its score"), rows, note, (2,))


def _dependence(profiles: list[Found]) -> list[Part]:
    def cell(worth: Found | None) -> str:
        return f"{number(worth['fair'])} ({span(worth['interval'])})" if worth else "–"

    rows = [(row["name"], *map(cell, (row["by_enemy"] | row["by_country"]).values())) for row in profiles]
    headings = ("Against shooters", "Close fighters", "Characters", "In open country", "In close country")
    note = "Its fair price against a force of nothing else. A dash is for what it has hardly met."
    table = TextTable("What its worth depends on", ("Profile", *headings), rows, note, tuple(range(1, 6)))
    return [table, *(f"{row['name']}: {row['warning']}" for row in profiles if row["warning"])]
