"""An audit's finished list in words and tables."""

from skirmish.lab.results.formatting import Found, Part, number
from skirmish.lab.statistics.verdicts import SAME_COST
from skirmish.reports.document import TextTable
from skirmish.wording import counted, listed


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
    headings = ("Profile", "Was", "A figure", "Figures", "The unit", "Forces with it score")
    return [TextTable("The finished list", headings, rows, figures=(1, 2, 3, 4, 5)), headline(found)]


def _score(found: Found | None) -> str:
    if not (found and found["games"]):
        return "–"
    low, high = found["interval"]
    return f"{found['score']:.0%} ({low:.0%} to {high:.0%})"


def headline(found: Found) -> str:
    finished, said = found["finished"], []
    if finished["times"] > 1:
        said.append(
            f"Every price is multiplied by {finished['times']}, since the cheapest could not be fair as "
            "whole numbers otherwise. Multiply your budgets too."
        )
    elif all(row["new_price"] == row["price"] for row in found["profiles"]) and finished["even"]:
        said.append("Your list holds as it is.")
    battles = (
        f"{counted(finished['games'], 'battle')} that played no part in setting the prices, between mixed "
        f"forces that cost the same to within {SAME_COST:.0%}"
    )
    if finished["even"] is None:
        return " ".join([*said, f"Not yet confirmed: there were only {battles}. Run it for longer."])
    if finished["even"]:
        said.append(f"Confirmed in {battles}: no side or profile had a clear edge.")
    else:
        names = [each["name"] for each in finished["scores"] if each["uneven"]]
        said.append(f"Not confirmed. In {battles}, forces with {listed(names)} were not even.")
        said.append("One price may not suit every mixture: see what each beats and loses to.")
    sides = (each for each in finished["scores"] if each["against"])
    return " ".join([*said, *(f"{it['name']} against {it['against']}: {_score(it)}." for it in sides)])
