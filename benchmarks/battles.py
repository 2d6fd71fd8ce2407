"""Whole veteran battles a second on one core, and the memory that they take."""

import argparse
import resource
import sys
import time

from skirmish.ai.players import play_out
from skirmish.ruleset import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="mirror")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    scenario = load_scenario(find_scenario(options.scenario), standard_rules())
    play_out(scenario.begin(options.games, history=False), ("veteran", "veteran"))  # loads the kernels
    began = time.perf_counter()
    for seed in range(options.games):
        play_out(scenario.begin(seed, history=False), ("veteran", "veteran"))
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{options.games / seconds:.1f} battles a second; peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
