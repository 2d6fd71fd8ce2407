"""Whether audits of the same profiles in different company agree within their intervals."""

import argparse
import math
from dataclasses import replace
from itertools import combinations

from calibration.cases import armed_profiles
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import read_listing, shipped_lists
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.rules.files import standard_rules

_EVERYWHERE = "askari boer warrior young-regiment forest-archer sergeant champion"
_COMPANIES = {
    "shooters": "baluchi arab-askari mercenary archer musketeer",
    "close fighters": "senior-regiment royal-guard forest-spearman net-hunter skirmisher",
    "characters": "chief general merchant master-archer big-game-hunter",
    "mixed": "forest-hunter ruga-ruga household-guard scout jemadar",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2400, help="for each audit")
    parser.add_argument("--seed", type=int, default=2026)
    options, rules, known, audits = parser.parse_args(), standard_rules(), armed_profiles(), []
    for number, (name, company) in enumerate(_COMPANIES.items()):
        profiles = {key: known[key] for key in f"{_EVERYWHERE} {company}".split()}
        listing = replace(read_listing(shipped_lists()["expedition"], rules), name=name, profiles=profiles)
        settings = Settings(rules, seed=options.seed + number, games=options.games)
        found = jobs.run(jobs.audit_job(listing, rules), settings, Progress()).found
        audits.append({row["name"]: row for row in found["profiles"]})
        for row in found["profiles"]:
            print(
                name,
                *(row[key] for key in ("name", "price", "fair", "interval", "interval_elsewhere", "verdict")),
            )
    names = [known[key].name for key in _EVERYWHERE.split()]
    pairs = [(one[name], other[name]) for one, other in combinations(audits, 2) for name in names]
    for key in ("interval_elsewhere", "interval"):
        margins = ([(row[key][1] - row[key][0]) / 2 for row in pair] for pair in pairs)
        gaps = [
            abs(a["fair"] - b["fair"]) / math.hypot(*two) for (a, b), two in zip(pairs, margins, strict=True)
        ]
        spread = 1.96 * math.sqrt(sum(gap**2 for gap in gaps) / len(gaps))
        print(f"{key}: {sum(gap <= 1 for gap in gaps)} of {len(gaps)} agree. Spread: {spread:.2f}x")


if __name__ == "__main__":
    main()
