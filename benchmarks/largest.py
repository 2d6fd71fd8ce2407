"""The time and memory that the largest encounters take to resolve, with start-up included."""

import json
import resource
import subprocess
import sys
import time


def main() -> None:
    slowest = 0.0
    for kind in ("charge", "ambush", "camp-attack", "river-ambush"):
        encounter = {
            "format": "skirmish-encounter",
            "version": 1,
            "id": "largest",
            "kind": kind,
            "terrain": "jungle",
            "river": True,
            "explorer": {},
            "followers": [{"role": "askari", "count": 1400}, {"role": "bearer", "count": 600}],
            "opposition": {"warriors": 2000},
        }
        for seed in ("1", "2", "3"):
            began = time.perf_counter()
            command = [sys.executable, "-m", "skirmish", "encounter", "-", "--auto", "--seed", seed, "--json"]
            subprocess.run(command, input=json.dumps(encounter).encode(), capture_output=True, check=True)
            slowest = max(slowest, time.perf_counter() - began)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"slowest {slowest:.1f} s; peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
