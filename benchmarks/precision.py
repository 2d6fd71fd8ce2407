"""The variance of the lab's answers over seeds, times its CPU seconds, beside another checkout's."""

import argparse
import json
import math
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, variance
from tempfile import TemporaryDirectory
from typing import Any

from scipy.stats import f as f_distribution

from calibration.caching import ROOT

EIGHT = Path(__file__).with_name("eight.csv")
_COMMANDS = {"audit": ("audit", str(EIGHT)), "duel": ("duel", "forest-small", "caravan-small")}
# The workers' time is counted too, once they have ended.
_TIMED = """
import os, runpy, sys
try:
    runpy.run_module("skirmish", run_name="__main__")
finally:
    print(sum(os.times()[:4]), file=sys.stderr)
"""


def run_lab(checkout: Path, home: str, *words: object) -> dict[str, Any]:
    """A lab command's JSON, with its `cpu` seconds."""
    command = [sys.executable, "-c", _TIMED, "lab", *map(str, words), "--json"]
    settings = os.environ | {"PYTHONPATH": str(checkout), "SKIRMISH_HOME": home}
    ran = subprocess.run(command, cwd=checkout, env=settings, capture_output=True, text=True, check=True)
    return dict(json.loads(ran.stdout), cpu=float(ran.stderr.split()[-1]))


def _estimates(found: dict[str, Any]) -> list[float]:
    """The logarithms of an audit's prices, less their mean, or a duel's score in each kind of battle."""
    if found["command"] == "duel":
        return [part["score"] for part in found["by_battle"].values()]
    logs = [
        math.log(max(0.01, row["fair"])) for row in sorted(found["profiles"], key=lambda row: row["name"])
    ]
    return [each - fmean(logs) for each in logs]


def _variance(runs: Sequence[dict[str, Any]]) -> tuple[float, int]:
    """With its degrees of freedom. A duel's is summed over its kinds of battle, which are independent."""
    each = [variance(column) for column in zip(*map(_estimates, runs), strict=True)]
    parts = len(each) if runs[0]["command"] == "duel" else 1
    return fmean(each) / parts, round((len(runs) - 1) * sum(each) ** 2 / sum(it**2 for it in each))


def _coverage(runs: Sequence[dict[str, Any]]) -> str:
    """The truth is taken to be the mean of the other seeds, which is itself a little out."""
    rows = [{row["name"]: row for row in found["profiles"]} for found in runs]
    covered = [
        row["interval"][0] <= fmean(it[name]["fair"] for it in rows if it is not run) <= row["interval"][1]
        for run in rows
        for name, row in run.items()
    ]
    return f" {sum(covered)} of {len(covered)} intervals cover the mean of the other seeds."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=_COMMANDS)
    parser.add_argument("other", type=Path, help="a checkout of another release")
    parser.add_argument("--games", type=int, default=800)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--seed", type=int, default=5000, help="the first")
    parser.add_argument("--each", action="store_true", help="print each seed's estimates")
    options, products = parser.parse_args(), []
    checkouts, seeds = (options.other.resolve(), ROOT), range(options.seed, options.seed + options.seeds)
    with TemporaryDirectory() as home, ThreadPoolExecutor(os.cpu_count()) as pool:

        def run(checkout: Path, seed: int, games: int) -> dict[str, Any]:
            words = (*_COMMANDS[options.what], "--games", games, "--seed", seed, "--jobs", 1)
            return run_lab(checkout, f"{home}/{checkouts.index(checkout)}", *words)

        list(pool.map(run, checkouts, (0, 0), (80, 80)))  # compiles the kernels and makes the tables
        asked = [
            [pool.submit(run, checkout, seed, options.games) for checkout in checkouts] for seed in seeds
        ]
        for checkout, futures in zip(checkouts, zip(*asked, strict=True), strict=True):
            runs = [future.result() for future in futures]
            (spread, freedom), cpu = _variance(runs), fmean(found["cpu"] for found in runs)
            products.append((spread * cpu, freedom))
            said = f"{checkout}: standard deviation {math.sqrt(spread):.1%} in {cpu:.0f} CPU seconds."
            if options.each:
                print(*(" ".join(f"{it:6.2f}" for it in _estimates(found)) for found in runs), sep="\n")
            print(said + (_coverage(runs) if options.what == "audit" else ""))
    (theirs, their_freedom), (ours, freedom) = products
    low, high = theirs / ours / f_distribution.ppf((0.975, 0.025), their_freedom, freedom)
    print(
        f"This checkout has {theirs / ours:.1f} times the precision for its time ({low:.1f} to {high:.1f})."
    )


if __name__ == "__main__":
    main()
