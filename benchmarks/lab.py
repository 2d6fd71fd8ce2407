"""How soon the lab answers, and what it adds to the cost of its battles."""

import argparse
import time
from dataclasses import replace
from unittest.mock import patch

from benchmarks.precision import EIGHT
from calibration.cases import armed_profiles
from skirmish.ai.warming import warm_up
from skirmish.army.points import figure_price
from skirmish.lab import jobs
from skirmish.lab.experiments.audit import Audit
from skirmish.lab.inputs.listing import read_listing, shipped_lists
from skirmish.lab.running.battle_runner import BattleRunner, Progress, Settings
from skirmish.lab.running.worker_task import fight
from skirmish.lab.statistics.observations import Observations
from skirmish.reports import terminal
from skirmish.rules.files import standard_rules

_HONEST = (
    "askari boer mercenary sergeant baluchi arab-askari ruga-ruga warrior archer champion "
    "senior-regiment young-regiment forest-archer"
)
_PLANTS = {"household-guard": 0.5, "forest-hunter": 2.0}


def _planted(settings: Settings) -> jobs.Job:
    known, rules = armed_profiles(), settings.rules
    profiles = {name: known[name] for name in _HONEST.split()} | {
        name: replace(known[name], name=f"Plant ×{by:g}", points=by * figure_price(known[name], rules))
        for name, by in _PLANTS.items()
    }
    listing = read_listing(shipped_lists()["expedition"], rules)
    return jobs.audit_job(replace(listing, name="fifteen profiles", profiles=profiles), rules)


def duel(settings: Settings) -> None:
    job = jobs.duel_job("expedition-small", "village-small", settings.rules)
    found = jobs.run(job, replace(settings, minutes=2), Progress()).found
    low, high = found["interval"]
    print(f"{found['games']} battles in {found['seconds']} s: {found['score']:.1%} ± {50 * (high - low):.1f}")


def audit(settings: Settings) -> None:
    finished = jobs.run(_planted(settings), replace(settings, minutes=10), Progress())
    terminal.show(finished.document, terminal.console())


def holds(settings: Settings) -> None:
    """An audit, its prices beside those from wins alone, and then an audit of its finished list."""
    rules = settings.rules
    with patch.object(Audit, "run", autospec=True, side_effect=Audit.run) as ran:
        first = jobs.run(jobs.audit_job(read_listing(EIGHT, rules), rules), settings, Progress()).found
    experiment = ran.call_args.args[0]
    blended = experiment.in_battle_points().worths
    fought, experiment.observations = (
        experiment.observations.fought,
        Observations(len(blended), experiment.ingredients),
    )
    for number, (pair, result) in enumerate(fought):
        won = (result.score - result.mean_luck,) * 2
        experiment.observations.add(number, pair, result._replace(standings=won))
    for profile, ratio in zip(
        experiment.profiles, blended / experiment.in_battle_points().worths, strict=False
    ):
        print(f"{profile.name}: {ratio - 1:+.1%} on its price from wins alone")
    finished, again = read_listing(first["files"]["prices"], rules), replace(settings, seed=settings.seed + 1)
    for found in (first, jobs.run(jobs.audit_job(finished, rules), again, Progress()).found):
        print(f"{found['games']} battles in {found['seconds']} s. Confirmed: {found['finished']['even']}")
        for row in found["profiles"]:
            print(*(row[key] for key in ("name", "price", "fair", "interval", "verdict", "new_price")))


def overhead(settings: Settings) -> None:
    """An audit with one worker, from its start to its report, against the same battles in a bare loop."""
    with patch.object(BattleRunner, "fight", autospec=True, side_effect=BattleRunner.fight) as asked:
        began = time.perf_counter()
        jobs.run(_planted(settings), replace(settings, games=1200, jobs=1), Progress())
        whole = time.perf_counter() - began
    pairs = [pair for call in asked.call_args_list for pair in call.args[1]]
    began = time.perf_counter()
    fight(sorted(dict.fromkeys(pairs), key=lambda pair: pair.table), settings.rules, settings.level)
    bare = time.perf_counter() - began
    print(f"The lab {whole:.0f} s, and its battles and tables alone {bare:.0f} s: {whole / bare - 1:+.1%}")


def main() -> None:
    parts = {"duel": duel, "audit": audit, "holds": holds, "overhead": overhead}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=parts)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    warm_up()
    parts[options.what](Settings(standard_rules(), seed=options.seed, fresh=True))


if __name__ == "__main__":
    main()
