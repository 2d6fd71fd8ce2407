"""Measures and writes the figures of docs/measurements.md and the README. Run it again to resume."""

import argparse
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from joblib.externals.loky import ProcessPoolExecutor

from benchmarks import (
    absurdities,
    ambushes,
    careers,
    commands,
    encounters,
    fights,
    ground,
    league,
    online,
    opponent,
    prices,
    quick_table,
    real_table,
    speed,
    window,
)
from benchmarks.pages import PAGE, README, blocks, machine_stamp, rules_stamp, write_block
from benchmarks.section import USUAL_SEED, Report, Run, Section, Skipped
from calibration.caching import ROOT, folder_for
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules

COMMAND = "python -m benchmarks.manual"
# A section with no marker in the page runs only if it is named, and is only printed.
OF_THE_RULES: dict[str, Section] = {
    "battles": fights.how_battles_go,
    "scenarios": fights.scenarios,
    "mechanics": fights.mechanics,
    "ground": ground.scenarios,
    "ground-use": ground.use,
    "leader": fights.leader,
    "flags": fights.flags,
    "encounters": encounters.kinds,
    "encounter-changes": encounters.changes,
    "march": encounters.march,
    "ambushes": ambushes.ambushes,
    "plans": ambushes.plans,
    "numbers": ambushes.numbers,
    "battle-tricks": ambushes.tricks,
    "real-table": real_table.section,
    "absurdities": absurdities.section,
    "strength": opponent.strength,
    "master": opponent.master,
    "league": league.standings,
    "standing-still": league.standing_still,
    "conduct": opponent.conduct,
    "winning": opponent.winning,
    "usage": opponent.usage,
    "forces": prices.shipped_pairs,
    "formula": prices.formula_error,
    "abuse": prices.strongest_by_hand,
    "abuse-all": prices.all_by_hand,
    "abuse-search": prices.search,
    "careers": careers.careers,
    "tricks": careers.tricks,
    "quick-table": quick_table.against_battles,
}
TIMED: dict[str, Section] = {
    "speed": speed.battles,
    "ground-speed": ground.speed,
    "yardstick": speed.yardstick,
    "commands": commands.commands,
    "window": window.frames,
    "online": online.delays,
}
_BUSY = 25  # percent of all the cores
_FULL = 8  # times the usual sample


def _timed(section: Section, run: Run, for_the_page: bool) -> Report:
    """In a new process, so that earlier sections leave nothing in its caches or its window."""
    if for_the_page and psutil.cpu_percent(interval=1) > _BUSY:
        raise Skipped("Other programs are using the processor, so its timings would be wrong.")
    with ProcessPoolExecutor(1) as pool:
        report: Report = pool.submit(section, run).result()
    return report


def _cpu_seconds() -> float:
    """Of this process and its workers, whether or not they have ended."""
    seconds = sum(os.times()[:4])
    for worker in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(worker.cpu_times()[:4])
    return seconds


def measure(names: Sequence[str], run: Run, pages: tuple[Path, Path] | None) -> list[str]:
    """Prints each section, and writes it to the page and the README if given. Returns those that failed."""
    failed = []
    for name in names:
        began = _cpu_seconds()
        try:
            report = _timed(TIMED[name], run, bool(pages)) if name in TIMED else OF_THE_RULES[name](run)
        except Skipped as why:
            print(f"{name}: skipped, so the page keeps what it had. {why}\n", flush=True)
            continue
        except Exception:  # a long run goes on with the other sections
            traceback.print_exc()
            failed.append(name)
            continue
        stamp = machine_stamp() if name in TIMED else f"seed {run.seed}, {rules_stamp(standard_rules())}"
        text = f"\n\n{report.text}\n\n<sub>`{name}`: {report.sample}, {stamp}.</sub>\n\n"
        if pages:
            write_block(pages[0], name, text)
            write_block(pages[1], name, report.headline)
        print(f"{name}: {_cpu_seconds() - began:.0f} CPU seconds.{text}", end="", flush=True)
    return failed


def main() -> None:
    known = [*OF_THE_RULES, *TIMED]
    parser = argparse.ArgumentParser(COMMAND, description=__doc__)
    parser.add_argument("--only", nargs="+", choices=known, metavar="NAME", help=", ".join(known))
    parser.add_argument("--full", action="store_true", help=f"take samples {_FULL} times as large")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every sample's size")
    parser.add_argument("--seed", type=int, default=USUAL_SEED)
    parser.add_argument("--jobs", type=int, help="worker processes; usually one for each core")
    parser.add_argument("--print", action="store_true", help="write no page")
    options = parser.parse_args()
    if not 0.001 <= options.scale <= 100:
        parser.error("--scale must be from 0.001 to 100")
    if not 0 <= options.seed <= 10_000_000:
        parser.error("--seed must be from 0 to 10000000, since the calibration fits to higher ones")
    if options.jobs is not None and options.jobs < 1:
        parser.error("--jobs must be at least 1")
    folder = folder_for("measurements", ROOT / "benchmarks", *sorted(shipped("profiles", "fitted").glob("*")))
    run = Run(folder, options.seed, options.scale * (_FULL if options.full else 1), options.jobs)
    names = [name for name in known if name in (options.only or blocks(PAGE))]
    print(f"Battles are cached in {folder}\n", flush=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["SKIRMISH_HOME"] = home  # the user's own settings and saves play no part
        failed = measure(names, run, None if options.print else (PAGE, README))
    if failed:
        sys.exit(f"Some sections failed. When they are mended, run: {COMMAND} --only {' '.join(failed)}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command resumes.")
