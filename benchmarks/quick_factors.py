"""Fits what the quick table multiplies the odds by, for a people's way of fighting and the like.

Each factor makes the table give the party as many wins as it had in battles of that sort.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from benchmarks.quick_battles import Document, battles, encounter
from skirmish.expedition.rules import quick
from skirmish.expedition.tables import standard_tables

WAYS = ("spears", "bows", "javelins", "muskets", "regiments")
SORTS = (*WAYS, "rescue", "seasoned")
_FACTORS = [round(0.4 + 0.05 * step, 2) for step in range(50)]


def _of_a_sort(seed: int) -> Document:
    sort, fight = SORTS[seed % len(SORTS)], _between_people(seed)
    if sort in WAYS:
        return fight | {"opposition": fight["opposition"] | {"way": sort}}
    if sort == "rescue":
        soldiers = [each for each in fight["followers"] if each["role"] not in ("bearer", "chief")]
        return fight | {"kind": sort, "followers": [*soldiers, {"role": "bearer", "count": 4, "held": True}]}
    changes = {"attributes": {("rs", "ag", "s")[seed // len(SORTS) % 3]: 1}}  # everyone has one die more
    return fight | {"followers": [each | changes for each in fight["followers"]]}


def _between_people(seed: int) -> Document:
    fights = (encounter(seed * 100 + attempt) for attempt in range(100))
    return next(fight for fight in fights if fight["kind"] != "animal") | {"id": str(seed)}


def _table_wins(fights: list[Document]) -> Callable[[float], float]:
    def wins(factor: float) -> float:
        shares = []
        for fight in fights:
            plain = _between_people(int(fight["id"]))
            plain["kind"] = "charge" if fight["kind"] == "rescue" else fight["kind"]
            plain["opposition"]["warriors"] *= factor
            shares.append(
                mean(r.winner == "expedition" for r in quick.column(standard_tables().quick, plain))
            )
        return mean(shares)

    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kept", type=Path, help="a file for the battles, so that none is fought twice")
    parser.add_argument("--games", type=int, default=300, help="of each sort")
    options = parser.parse_args()
    fought = battles(range(options.games * len(SORTS)), options.kept, _of_a_sort)
    for number, sort in enumerate(SORTS):
        fights, outcomes = zip(*fought[number :: len(SORTS)], strict=True)
        won, wins = mean(outcome["winner"] == "expedition" for outcome in outcomes), _table_wins(list(fights))
        _, factor = min((abs(wins(factor) - won), factor) for factor in _FACTORS)
        print(f"{sort}: won {won:.0%}, and {wins(1):.0%} by the plain table. Factor {factor}")
    beaten = (o for fight, o in fought if o["winner"] == "opposition" and fight["kind"] != "rescue")
    lost = [fate for outcome in beaten for fate in outcome["fates"].values()]
    taken = lost.count("captured") / (lost.count("captured") + lost.count("fled"))
    print(f"Of a beaten party's missing, {taken:.0%} were captured")


if __name__ == "__main__":
    main()
