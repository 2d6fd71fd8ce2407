"""Whom a profile beats and why, and the changes that were tried, in words."""

from skirmish.lab.results.formatting import Found, Part, number, span
from skirmish.reports.document import Example, TextTable
from skirmish.wording import listed

_MOSTLY = 2  # times as many attacks of one sort as of the other
_SELDOM_ATTACKS, _OFTEN_BY_GOAL, _CLEAR_GAP = 0.7, 0.35, 0.15


def rivals(profiles: list[Found]) -> list[Part]:
    met = [row for row in profiles if row.get("beats") or row.get("loses_to")]  # none until the end
    if not met:
        return []
    rows = [(row["name"], *(_scores(row[key]) for key in ("beats", "loses_to"))) for row in profiles]
    note = "Its score in forces built round each, at fair prices. Only those beyond doubt are shown."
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
    return ", ".join(f"{each['enemy']} {each['score']:.0%}" for each in meetings) or "–"


def why(name: str, met: Found) -> str:
    """How the usual winner of a meeting wins it."""
    sides = [(name, met["ours"]), (met["enemy"], met["theirs"])]
    (winner, won), (loser, lost) = sides if met["score"] > 0.5 else reversed(sides)
    said = [
        f"{winner[0].upper()}{winner[1:]} against {loser}: {max(met['score'], 1 - met['score']):.0%} in "
        f"{met['games']} battles. The winners lose {won['felled']:.0%} of their figures, and the losers "
        f"{lost['felled']:.0%}.",
        f"A unit of the winners {_attacks(won)}, and one of the losers {_attacks(lost)}.",
    ]
    if lost["attacked"] < min(_SELDOM_ATTACKS, won["attacked"] - _CLEAR_GAP):
        said.append(f"{1 - lost['attacked']:.0%} of the losers' units never get to attack.")
    if lost["broke"] > won["broke"] + _CLEAR_GAP:
        said.append(
            f"{lost['broke']:.0%} of the losers' units break, and {won['broke']:.0%} of the winners'."
        )
    if met["by_goal"] >= _OFTEN_BY_GOAL:
        said.append(f"{met['by_goal']:.0%} of the wins come from a goal, or from points when time runs out.")
    return " ".join(said)


def _attacks(tally: Found) -> str:
    shots, blows = f"shoots {tally['shots']:.1f} times", f"strikes {tally['blows']:.1f} times"
    if tally["shots"] > _MOSTLY * tally["blows"]:
        return shots
    return blows if tally["blows"] > _MOSTLY * tally["shots"] else f"{shots} and {blows}"


def change_words(row: Found) -> str:
    def words(change: Found) -> str:
        worth = f"{number(change['worth'])} ({span(change['interval'])})"
        new, old = number(change["to"]), number(change["from"])
        changed = f"with {change['attribute']} {new} in place of {old}"
        return f"{changed} it was worth {worth} in {change['games']} battles"

    if change := row["advice"]["change"]:
        return f"It can keep its price of {number(row['price'])}: {words(change)}."
    if tried := row["advice"]["tried"]:
        return f"No change that was tried makes {number(row['price'])} fair: {listed([*map(words, tried)])}."
    return "No small change comes near to making its price fair."


def changes(profiles: list[Found]) -> list[Part]:
    rows = [
        (row["name"], change_words(row))
        for row in profiles
        if row["advice"] and row["advice"]["tried"] is not None
    ]
    return [TextTable("To keep a price, change the profile", ("Profile", ""), rows)] if rows else []
