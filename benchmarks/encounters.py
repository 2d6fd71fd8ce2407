"""Whether encounters make sense: how the result moves when one thing about a fight is changed."""

import argparse
import statistics
from typing import Any

from joblib import Parallel, delayed

from skirmish import api

_FRESH = 1_000_000  # no seed from here on was tuned on
_ROWS: dict[str, dict[str, Any]] = {
    "The usual": {},
    "8 askaris": {"askari": 8},
    "16 askaris": {"askari": 16},
    "A charge": {"kind": "charge"},
    "In jungle": {"terrain": "jungle"},
    **{f"Leadership {rating}": {"leadership": rating} for rating in (2, 3, 5, 6)},
    "Luck 4": {"luck": 4},
    "A charge, 48 against 58": {"kind": "charge", "askari": 48, "bearer": 0, "warriors": 58},
    "A charge, 53 against 64": {"kind": "charge", "askari": 53, "bearer": 0, "warriors": 64},
}
_USUAL = {
    "kind": "ambush",
    "terrain": "veldt",
    "askari": 12,
    "bearer": 12,
    "warriors": 18,
    "leadership": 4,
    "luck": 0,
}


def fight(changes: dict[str, Any], seed: int) -> tuple[float, float, float]:
    facts = _USUAL | changes
    encounter = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": facts["kind"],
        "terrain": facts["terrain"],
        "explorer": {"leadership": facts["leadership"], "talents": {"luck": facts["luck"]}},
        "followers": [{"role": role, "count": facts[role]} for role in ("askari", "bearer")],
        "opposition": {"warriors": facts["warriors"]},
    }
    outcome = api.resolve(encounter, seed=seed)
    lost = [fate in ("dead", "fled", "captured") for fate in outcome["fates"].values()]
    return outcome["winner"] == "expedition", statistics.mean(lost), lost[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("rows", nargs="*", default=list(_ROWS))
    options = parser.parse_args()
    print("| Fight | Expedition wins | People lost | Explorer lost |\n|---|---|---|---|")
    with Parallel(-1) as parallel:
        for name in options.rows:
            results = parallel(
                delayed(fight)(_ROWS[name], seed) for seed in range(_FRESH, _FRESH + options.games)
            )
            columns = [[float(value) for value in column] for column in zip(*results, strict=True)]
            cells = (
                f"{statistics.mean(c):.0%} ± {196 * statistics.stdev(c) / len(c) ** 0.5:.0f}" for c in columns
            )
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
