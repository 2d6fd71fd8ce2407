"""Generates many tables of every sort, times them, and checks that each is playable."""

import argparse
import statistics
import sys
import time

from skirmish.battlefields.generate import generate
from tests.battlefields.playable import faults, varied


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    seconds, unplayable = [], 0
    for seed in range(parser.parse_args().tables):
        began = time.perf_counter()
        field = generate(varied(seed), seed)
        seconds.append(time.perf_counter() - began)
        if found := list(faults(varied(seed), field)):
            unplayable += 1
            print(seed, varied(seed), *found)
    slow = statistics.quantiles(seconds, n=100)[-1]
    print(f"median {statistics.median(seconds):.2f} s, 99% under {slow:.2f} s, slowest {max(seconds):.2f} s")
    print(f"{unplayable} of {len(seconds)} unplayable")
    return int(unplayable > 0)


if __name__ == "__main__":
    sys.exit(main())
