"""Whom a profile beats and why, and the changes that were tried, in words."""

from statistics import median

from skirmish.lab.results.formatting import Found, Part, number, span
from skirmish.reports.document import Example, TextTable
from skirmish.wording import listed

_MOSTLY = 2  # times as many attacks of one sort as of the other
_SELDOM_ATTACKS, _OFTEN_BY_GOAL, _CLEAR_GAP = 0.7, 0.3, 0.15
_REASONS = {  # whether more is better, and the words
    "wounds": (True, "For 100 points it deals {:.1f} wounds a battle ({:.1f})."),
    "idle": (False, "It never attacks in {:.0%} of its battles ({:.0%})."),
    "felled": (False, "It loses {:.0%} of its figures ({:.0%})."),
    "broke": (False, "It breaks in {:.0%} of its battles ({:.0%})."),
}
_NO_REASON = "Its wounds and losses do not explain it. Its numbers, its speed or its leadership may."


def reasons(profiles: list[Found]) -> list[Part]:
    """How each cheap or dear profile's deeds differ from the middling ones of the list."""
    rates = {row["name"]: _rates(row) for row in profiles if row.get("deeds")}
    if not rates:  # there are none until the end
        return []
    middle, rows = {key: median(each[key] for each in rates.values()) for key in _REASONS}, []
    for row in (row for row in profiles if row["name"] in rates and row["verdict"] in ("cheap", "dear")):
        said, is_cheap = [], row["verdict"] == "cheap"
        for key, (more_is_better, words) in _REASONS.items():
            own, usual = rates[row["name"]][key], middle[key]
            least_gap = _CLEAR_GAP * (usual if key == "wounds" else 1)
            if abs(own - usual) > least_gap and ((own > usual) == more_is_better) == is_cheap:
                said.append(words.format(own, usual))
        rows.append((row["name"], row["verdict"], " ".join(said) or _NO_REASON))
    note = "The middle of the list is in brackets. A fair price also counts orders, auras and leadership."
    return [TextTable("Why a price is out", ("Profile", "Verdict", ""), rows, note)] if rows else []


def _rates(row: Found) -> dict[str, float]:
    done = row["deeds"]
    wounds = 100 * done["wounds"] / done["figures"] / row["price"]
    return {"wounds": wounds, "idle": 1 - done["attacked"], "felled": done["felled"], "broke": done["broke"]}


def rivals(profiles: list[Found]) -> list[Part]:
    met = [row for row in profiles if row.get("beats") or row.get("loses_to")]  # none until the end
    if not met:
        return []
    rows = [(row["name"], *(_scores(row[key]) for key in ("beats", "loses_to"))) for row in profiles]
    note = (
        "Its score in forces built round each, at fair prices. A character has troops with it. "
        "A smaller edge may show in one run and not in another."
    )
    parts: list[Part] = [TextTable("Who beats whom", ("Profile", "Beats", "Loses to"), rows, note)]
    told = set[frozenset[str]]()
    for key in ("beats", "loses_to"):
        for row in (row for row in met if row[key]):
            if (both := frozenset((row["name"], (most := row[key][0])["enemy"]))) not in told:
                told.add(both)
                words = why(row["name"], most)
                parts.append(Example(words, most["replay"], most["page"]) if most["replay"] else words)
    return parts


def _scores(meetings: list[Found]) -> str:
    said = (
        f"{it['enemy']} ({it['score']:.0%} ± {50 * (it['interval'][1] - it['interval'][0]):.0f})"
        for it in meetings
    )
    return ", ".join(said) or "–"


def why(name: str, met: Found) -> str:
    """How the usual winner of a meeting wins it."""
    sides = [(name, met["ours"]), (met["enemy"], met["theirs"])]
    (winner, won), (loser, lost) = sides if met["score"] > 0.5 else reversed(sides)
    how = ", mostly by shooting" if won["shots"] > _MOSTLY * won["blows"] else ""
    how = ", mostly in close combat" if won["blows"] > _MOSTLY * won["shots"] else how
    said = [
        f"Forces built round {winner} score {max(met['score'], 1 - met['score']):.0%} against {loser}, in "
        f"{met['games']} battles. At fair prices, the whole forces have "
        f"{won['figures']:.0f} figures against {lost['figures']:.0f}. "
        f"They bring down {lost['felled']:.0%} of the enemy{how}, "
        f"and lose {won['felled']:.0%}."
    ]
    if lost["attacked"] < min(_SELDOM_ATTACKS, won["attacked"] - _CLEAR_GAP):
        said.append(f"{1 - lost['attacked']:.0%} of the enemy's units never get to attack.")
    if lost["broke"] > won["broke"] + _CLEAR_GAP:
        said.append(
            f"{lost['broke']:.0%} of the enemy's units break, and only {won['broke']:.0%} of their own."
        )
    if met["by_goal"] >= _OFTEN_BY_GOAL:
        said.append(
            f"{met['by_goal']:.0%} of their wins come from a goal, or from points when time runs out."
        )
    return " ".join(said)


def deeds(profiles: list[Found]) -> list[Part]:
    rows = [
        (
            row["name"],
            *(f"{done[key]:.1f}" for key in ("shots", "blows", "wounds")),
            f"{_rates(row)['wounds']:.1f}",
            *(f"{share:.0%}" for share in (1 - done["attacked"], done["felled"], done["broke"])),
        )
        for row in profiles
        if (done := row.get("deeds"))  # there are none until the end
    ]
    headings = ("Profile", "Volleys", "Blows", "Wounds", "For 100 points", "Idle", "Its losses", "Breaks")
    note = (
        "Units vary a little in size, so its wounds are also given for 100 points at your price. "
        "An idle unit never attacks."
    )
    return (
        [TextTable("What one unit does in a battle", headings, rows, note, tuple(range(1, 8)))]
        if rows
        else []
    )


def change_words(row: Found) -> str:
    def words(change: Found) -> str:
        worth = f"{number(change['worth'])} ({span(change['interval'])})"
        return f"with {change['words']}, it was worth {worth} in {change['games']} battles"

    price, new = number(row["price"]), f"In the new list it costs {row['new_price']}."
    if change := row["advice"]["change"]:
        return f"It can keep its price of {price}: {words(change)}."
    if tried := row["advice"]["tried"]:
        return f"{new} No change that was tried makes {price} fair: {'; '.join(map(words, tried))}."
    return f"{new} It is too far from {price} for a change of one number to mend."


def changes(profiles: list[Found]) -> list[Part]:
    wrong = [row for row in profiles if row["advice"]]
    rows = [(row["name"], change_words(row)) for row in wrong if row["advice"]["tried"] is not None]
    untried = [row["name"] for row in wrong if row["advice"]["tried"] is None]
    note = f"No change has been tried for {listed(untried)}." if untried else ""
    return [TextTable("To keep a price, change the profile", ("Profile", ""), rows, note)] if rows else []
