"""Audits the price of every armed profile in the shipped lists."""

import argparse
from dataclasses import replace

from calibration.cases import armed_profiles
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import read_listing, shipped_lists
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    profiles(Settings(standard_rules(), seed=options.seed, games=options.games))


if __name__ == "__main__":
    main()
