"""An audit's finished list in words and tables."""

from statistics import median

from skirmish.lab.results.formatting import Found, Part, number
from skirmish.lab.statistics.verdicts import EVEN_WITHIN, FEWEST_PAIRS, SAME_COST
from skirmish.reports.document import TextTable
from skirmish.wording import counted, listed

_LONGER = "Run it for longer. It carries on from these battles."
_ENOUGH_KEPT_BACK = 250  # battles


def parts(found: Found) -> list[Part]:
    finished, order = found["finished"], [row["name"] for row in found["understood"]]
    scores = {each["name"]: each for each in finished["scores"] if not each["against"]}
    profiles = sorted(found["profiles"], key=lambda r: order.index(r["name"]) if r["name"] in order else 0)
    rows = [
        (
            row["name"],
            number(row["price"]),
            *map(str, (row["new_price"], row["figures"], row["new_unit_price"])),
            _score(scores.get(row["name"])),
        )
        for row in profiles
    ]
    fickle = [row["name"] for row in profiles if row["warning"]]
    cautions = (
        (finished["unmeasured"], "The battles say too little as yet of {}, so your own price stands in."),
        (
            fickle,
            "The worth of {} depends much on the enemy or the country. The new price is an average.",
        ),
    )
    title = "A draft of the list" if finished["even"] is None else "The finished list"
    headings = ("Profile", "Was", "A figure", "Figures", "The unit", "Forces with it score")
    return [
        TextTable(title, headings, rows, _scaling(found), (1, 2, 3, 4, 5)),
        _proof(found),
        *(words.format(listed(names)) for names, words in cautions if names),
    ]


def _score(found: Found | None) -> str:
    if not found or found["games"] < 2 * FEWEST_PAIRS:
        return "–"
    low, high = found["interval"]
    return f"{found['score']:.0%} ({low:.0%} to {high:.0%})"


def _scaling(found: Found) -> str:
    """Why the new prices are not just the fair ones, rounded."""
    times, stretch = found["finished"]["times"], found["finished"]["stretch"]
    if found["scale"] == "shipped":
        return (
            "These are in the points of the armies that come with the game, which may not be your own scale."
        )
    said = []
    if times > 1:
        said.append(
            f"Every price is multiplied by {times}, since the cheapest could not be fair as whole numbers "
            "otherwise. Multiply your budgets too."
        )
    if abs(stretch - 1) >= 0.02:
        said.append(
            f"Before rounding, every fair price was {'raised' if stretch > 1 else 'lowered'} by "
            f"{abs(stretch - 1):.0%}, which brings the cheapest nearer to whole numbers. So a new price "
            "may lie outside its interval. Take the new prices all together, since only their ratios matter."
        )
    return " ".join(said)


def _proof(found: Found) -> str:
    finished = found["finished"]
    battles = (
        f"{counted(finished['games'], 'battle')} that played no part in setting the prices, between mixed "
        f"forces that cost the same to within {SAME_COST:.0%}"
    )
    if finished["even"] is None:
        enough_were_fought = finished["kept_back"] > _ENOUGH_KEPT_BACK > 4 * finished["games"]
        why = "At these prices few of its forces cost the same." if enough_were_fought else _LONGER
        return f"Not yet confirmed: too few battles could test it ({finished['games']}). {why}"
    if finished["even"]:
        holds = all(row["new_price"] == row["price"] for row in found["profiles"])
        band = f"{0.5 - EVEN_WITHIN:.0%} to {0.5 + EVEN_WITHIN:.0%}"
        said = "Your list holds as it is. " * holds
        said += f"Confirmed in {battles}: no score is clearly outside {band}."
        margin = median(high - low for low, high in (each["interval"] for each in finished["scores"])) / 2
        said += f" This test is coarse, since a score is known only to about {margin:.0%} either way."
    else:
        names = listed([each["name"] for each in finished["scores"] if each["uneven"]])
        said = f"Not confirmed. In {battles}, forces with {names} were not even."
        said += " It may be that no one price suits every mixture."
    sides = (each for each in finished["scores"] if each["against"])
    return " ".join([said, *(f"{it['name']} against {it['against']}: {_score(it)}." for it in sides)])
