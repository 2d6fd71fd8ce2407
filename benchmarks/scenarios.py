"""How often each side wins each shipped scenario, and how the veteran does against the other players."""

import argparse

from skirmish.ruleset import standard_rules
from skirmish.runner import simulate
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print("| Scenario | First side wins | Second side wins | Drawn |\n|---|---|---|---|")
    for name, path in shipped_scenarios().items():
        tally = simulate(load_scenario(path, standard_rules()), ("veteran", "veteran"), games, seed=2026)
        print(
            f"| `{name}` | {' | '.join(f'{count / games:.0%}' for count in (*tally.wins, tally.draws))} |",
            flush=True,
        )
    mirror = load_scenario(shipped_scenarios()["mirror"], standard_rules())
    for other in ("random", "rush", "recruit"):
        tallies = [
            simulate(mirror, levels, games, 2026) for levels in (("veteran", other), (other, "veteran"))
        ]
        score = sum(tally.wins[seat] + tally.draws / 2 for seat, tally in enumerate(tallies)) / (2 * games)
        print(f"On mirror, with seats swapped, veteran scored {score:.0%} against {other}.", flush=True)


if __name__ == "__main__":
    main()
