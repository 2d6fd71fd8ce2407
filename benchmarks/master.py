"""The master against the veteran, with each seed played from both seats: its score, time and conduct."""

import argparse
import time
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from joblib import Parallel, delayed

from benchmarks.follies import FOLLIES, Follies
from calibration.cases import begun
from skirmish.ai.master.winning import score_of
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.dice.intervals import wilson_interval
from skirmish.runner import sweeping_seldom
from skirmish.scenario.file import shipped_scenarios


class Played(NamedTuple):
    score: float
    seconds: float  # of the master's thought
    longest: float
    follies: Counter[str]


def played(name: str, seed: int, seat: int) -> Played:
    warm_up()
    battle, times, own = begun(name, seed), [], Counter[str]()
    players = [Player.seated("master" if side == seat else "veteran", seed, side) for side in (0, 1)]
    follies = Follies(battle)
    with sweeping_seldom():
        while decision := battle.decision:
            began, before = time.process_time(), follies.counts.copy()
            action = players[decision.side].choose(battle.view(decision.side))
            times += [time.process_time() - began] * (decision.side == seat)
            acting = battle.state.activation and battle.state.acting.side == seat
            follies.note(battle.apply(action))
            own.update(follies.counts - before if acting else ())
    assert battle.result is not None
    return Played(score_of(battle.result.winner, seat), sum(times), max(times), own)


def row(name: str, games: list[Played]) -> None:
    low, high = wilson_interval(score := fmean(game.score for game in games), len(games))
    times = f"{fmean(g.seconds for g in games):.1f} | {max(g.seconds for g in games):.1f}"
    longest = max(game.longest for game in games)
    print(
        f"| {name} | {len(games)} | {score:.0%} ({low:.0%} to {high:.0%}) | {times} | {longest:.2f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    others = [name for name in shipped_scenarios() if name not in ("mirror", "tutorial")]
    parser.add_argument("battles", nargs="*", default=others)
    parser.add_argument("--games", type=int, default=12, help="seeds for each battle")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first")
    options, every = parser.parse_args(), list[Played]()
    print("| Battle | Battles | Score | Seconds of thought in one | At most | The longest decision |")
    print("|---|---|---|---|---|---|")
    with Parallel(-1) as parallel:
        for name in options.battles:
            seeds = range(options.seed, options.seed + options.games)
            games = parallel(delayed(played)(name, seed, seat) for seed in seeds for seat in (0, 1))
            row(name, games)
            every += games
    row("Together", every)
    follies = sum((game.follies for game in every), Counter[str]())
    print(
        "\nIn 100 battles, by its one side:",
        ", ".join(f"{k} {100 * follies[k] / len(every):.0f}" for k in FOLLIES),
    )


if __name__ == "__main__":
    main()
