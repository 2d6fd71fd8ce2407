"""Sets the expedition's quick table against automatic battles that it was not fitted to."""

import argparse
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from calibration.quick_battles import KINDS, Fought, battles
from calibration.quick_table import as_result, expected
from calibration.stage import Run, Size
from skirmish.expedition.tables import standard_tables

_FRESH = 1_000_000


def check(fights: list[Fought]) -> None:
    shown = {
        "Party wins": ["expedition"],
        "Soldiers lost": ["soldiers 0", "soldiers 2"],
        "Others lost": ["others 0", "others 2"],
        "Explorer lost": ["explorer 0", "explorer 1"],
        "Stores lost": ["stores"],
    }
    print(f"| Fight | Battles | {' | '.join(shown)} |\n{'|---' * 7}|")
    for kind in (*KINDS, "animal"):
        pairs = [
            (as_result(*battle), expected(standard_tables().quick, battle[0]))
            for battle in fights
            if battle[0]["kind"] == kind
        ]
        cells = [
            ", ".join(
                f"{mean(sum(pair[k][key] for key in keys) for pair in pairs if keys[0] in pair[0]):.0f}"
                for k in (0, 1)
            )
            for keys in shown.values()
        ]
        print(f"| `{kind}` | {len(pairs)} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1100)
    seeds = range(_FRESH, _FRESH + parser.parse_args().games)
    with TemporaryDirectory() as folder:
        check(battles(Run(Size(0, 0), 0, Path(folder)), seeds))


if __name__ == "__main__":
    main()
