"""Lays many valleys of each layout on one core: python benchmarks/valleys.py [SEEDS]"""

import statistics
import sys
import time

from skirmish.river.laying import LAYOUTS, lay_valley

TILES = {"single": 12, "forked": 22, "volcano": 22}
TARGET_MS = 20  # for the median


def main(seeds: int) -> int:
    missed = False
    for layout in LAYOUTS:
        times, finished = [], 0
        for seed in range(seeds):
            start = time.perf_counter()
            valley = lay_valley(layout, seed)
            times.append((time.perf_counter() - start) * 1000)
            finished += not valley.ends and len(valley.laid) == TILES[layout]
        median = statistics.median(times)
        print(
            f"{layout:8} {finished} of {seeds} finished; median {median:.1f} ms, slowest {max(times):.0f} ms"
        )
        missed |= finished < seeds or median >= TARGET_MS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))
