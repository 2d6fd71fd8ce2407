"""How often each side wins each shipped scenario, and how the veteran does against random play."""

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
    mirror, won = load_scenario(shipped_scenarios()["mirror"], standard_rules()), 0
    for seat, levels in enumerate((("veteran", "random"), ("random", "veteran"))):
        won += simulate(mirror, levels, games // 2, seed=2026).wins[seat]
    print(f"On mirror, with seats swapped, veteran beat random in {won} of {games // 2 * 2}.")


if __name__ == "__main__":
    main()
