"""Whether the shipped prices are fair: each armed profile in one audit, and each pair of standard forces."""

import argparse
from dataclasses import replace
from itertools import combinations

from calibration.cases import armed_profiles
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import opposing_lists, read_listing, shipped_lists
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.reports import terminal
from skirmish.rules.files import standard_rules


def profiles(settings: Settings) -> None:
    listing = read_listing(shipped_lists()["expedition"], settings.rules)
    job = jobs.audit_job(
        replace(listing, name="the shipped lists", profiles=armed_profiles()), settings.rules
    )
    finished = jobs.run(job, settings, Progress())
    terminal.show(finished.document, terminal.console())
    print(finished.found["files"]["results"])


def forces(settings: Settings, suffix: str, only: str) -> None:
    print("| Forces | Points | Score of the first | 95% interval |\n|---|---|---|---|")
    for pair in combinations(opposing_lists(settings.rules), 2):
        if only in (*pair, ""):
            job = jobs.duel_job(pair[0] + suffix, pair[1] + suffix, settings.rules)
            found = jobs.run(job, settings, Progress()).found
            points, (low, high) = (
                ", ".join(str(force["points"]) for force in found["forces"]),
                found["interval"],
            )
            print(
                f"| {', '.join(pair)} | {points} | {found['score']:.0%} | {low:.0%} to {high:.0%} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("profiles", "forces", "small-forces"))
    parser.add_argument("--games", type=int, help="usually 8,000 for the profiles, and 320 for each pair")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--only", default="", help="the pairs that have this force")
    options = parser.parse_args()
    games = options.games or (8000 if options.what == "profiles" else 320)
    settings = Settings(standard_rules(), seed=options.seed, games=games)
    if options.what == "profiles":
        profiles(settings)
    else:
        forces(settings, "-small" if options.what == "small-forces" else "", options.only)


if __name__ == "__main__":
    main()
