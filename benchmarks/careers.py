"""Whole careers with the quick table: whether they are sound, how long they take, and whether care pays."""

import argparse
import time
from collections import Counter
from statistics import mean, median

from joblib import Parallel, delayed

from skirmish.expedition.audit import faults
from skirmish.expedition.computer.autopilot import MOST_DECISIONS, Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.rules.careers import roll_explorer
from skirmish.expedition.tables import standard_tables


def career(style: str, seed: int, quick: bool) -> Counter[str]:
    """The audit runs whenever the chart has changed, and at the end. Neither it nor start-up is timed."""
    roll_explorer(standard_tables(), 0)
    began, counts = time.process_time(), Counter[str]()
    game = new_career(seed, standard_tables(), {})
    pilot, audited, mapped = Autopilot(game, style, quick), 0.0, 0
    while not game.is_over and counts["decisions"] < MOST_DECISIONS:
        pilot.decide()
        counts["decisions"] += 1
        if game.is_over or len(game.chart.hexes) != mapped:
            paused, mapped = time.process_time(), len(game.chart.hexes)
            counts["faults"] += len(faults(game))
            audited += time.process_time() - paused
    counts.update(
        f"died: {entry.text.removeprefix(game.player.explorer.name).strip(' .')}"
        for entry in game.state.journal
        if entry.tone == "bad"
        and entry.text.startswith(
            tuple(f"{game.player.explorer.name} {how}" for how in ("dies", "is killed"))
        )
    )
    record = game.player.career
    counts.update(
        stalled=not game.is_over,
        expeditions=record.expeditions,
        home=record.expeditions - 1 if record.fate == "dead" else record.expeditions,
        battles=record.battles,
        points=record.points,
        months=game.player.month,
        sources=sum(id.startswith("source") for id in game.chart.published),
        captures=sum(entry.text.endswith("taken prisoner.") for entry in game.state.journal),
        milliseconds=round(1000 * (time.process_time() - began - audited)),
    )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used seeds below this")
    parser.add_argument("--bridge", action="store_true", help="fight automatic battles, not the quick table")
    parser.add_argument("--jobs", type=int, default=-1, help="workers; one for each core unless given")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    for style in ("careful", "reckless"):
        played = Parallel(options.jobs)(delayed(career)(style, seed, not options.bridge) for seed in seeds)
        total, times = sum(played, Counter[str]()), sorted(counts["milliseconds"] for counts in played)
        made, home = total["expeditions"], total["home"] / total["expeditions"]
        print(
            f"{style}: {made} expeditions, home from {home:.1%} ± "
            f"{196 * (home * (1 - home) / made) ** 0.5:.1f}"
        )
        print(
            "  For each:",
            ", ".join(
                f"{key} {total[key] / made:.2f}"
                for key in ("points", "battles", "captures", "sources", "months", "decisions")
            ),
        )
        print(
            "  Deaths:",
            ", ".join(f"{key[6:]} {count}" for key, count in total.most_common() if key.startswith("died")),
        )
        print(
            f"  Stalled {total['stalled']}, faults {total['faults']}.",
            *(seed for seed, c in zip(seeds, played, strict=True) if c["stalled"] or c["faults"]),
        )
        print(
            f"  A career: median {median(times):.0f} ms, mean {mean(times):.0f}, "
            f"99% under {times[len(times) * 99 // 100]}, slowest {times[-1]}"
        )


if __name__ == "__main__":
    main()
