"""What the order of march is worth: the same people in the same ambushes, arranged well and badly."""

import argparse
import statistics
from typing import Any

from joblib import Parallel, delayed

from skirmish import api
from skirmish.table.layout import REGIONS

_ORDER = ["askari", "explorer", "sergeant", "guide", "bearer", "askari"]
_MARCHES: dict[str, dict[str, list[str]]] = {
    "careless": {"order": ["bearer", "guide", "explorer", "sergeant", "askari"], "scouts": []},
    "no scouts": {"order": _ORDER, "scouts": []},
    "the usual": {},
    "prepared": {"order": _ORDER, "scouts": ["guide", "sergeant"]},
    "bearers as bait": {"order": ["bearer", "explorer", "askari"], "scouts": ["guide", "sergeant"]},
    "askaris scout": {"order": _ORDER, "scouts": ["guide", "askari"]},
}
_PARTY = {"sergeant": 1, "guide": 1, "askari": 12, "bearer": 12}
_WARRIORS = {"veldt": 21, "jungle": 16, "swamp": 18, "desert": 22, "mountain": 20}  # for a near-even fight


def fight(march: str, seed: int, rules: str | None, more: int) -> tuple[float, ...]:
    terrain = REGIONS[seed % len(REGIONS)]
    encounter: dict[str, Any] = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": "ambush",
        "terrain": terrain,
        "explorer": {"leadership": 4},
        "followers": [{"role": role, "count": count} for role, count in _PARTY.items()],
        "opposition": {"warriors": _WARRIORS[terrain] + more},
        "march": _MARCHES[march],
    }
    outcome = api.resolve(encounter, seed=seed, rules=rules)
    fates = outcome["fates"]
    return (
        outcome["winner"] == "expedition",
        outcome["surprise"] in ("caught", "startled"),
        statistics.mean(fate != "fit" for fate in fates.values()),
        fates["guide-1"] != "fit",
    )


def _percent(values: list[float], sign: str = "") -> str:
    return f"{statistics.mean(values):{sign}.0%} ± {196 * statistics.stdev(values) / len(values) ** 0.5:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--rules", help="a house rules file")
    parser.add_argument("--more-warriors", type=int, default=0)
    parser.add_argument("rows", nargs="*", default=list(_MARCHES))
    options = parser.parse_args()
    seeds, first = range(options.first_seed, options.first_seed + options.games), list[float]()
    print(
        f"| March | Wins | More than {options.rows[0]} | Surprised | People not fit | Guide not fit |", end=""
    )
    print(f" Wins in {', '.join(REGIONS)} |\n{'|---' * 7}|")
    with Parallel(options.jobs) as parallel:
        for name in options.rows:
            results = parallel(
                delayed(fight)(name, seed, options.rules, options.more_warriors) for seed in seeds
            )
            wins, *others = ([float(value) for value in column] for column in zip(*results, strict=True))
            first = first or wins
            gain = _percent([ours - theirs for ours, theirs in zip(wins, first, strict=True)], "+")
            count = len(REGIONS)
            each = (statistics.mean(wins[(k - seeds.start) % count :: count]) for k in range(count))
            cells = [_percent(wins), gain, *map(_percent, others), ", ".join(f"{won:.0%}" for won in each)]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
