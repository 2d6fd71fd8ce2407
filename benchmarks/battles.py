"""How fast the computer plays whole battles, and in how much memory."""

import argparse
import gc
import resource
import subprocess
import sys
import time
from importlib.util import find_spec

from calibration.cases import case
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.battle.actions.activate import Activate
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.rules.files import standard_rules
from skirmish.runner import simulate
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile, shipped_scenarios

_VETERANS = ("veteran", "veteran")
_TURNS = 10
_CATANATRON = """
from catanatron import Color, Game, RandomPlayer
for game in range({games}):
    Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed={turn} * {games} + game).play()
"""


def yardstick(games: int) -> None:
    """Whole processes, start-up and all. They take turns, so that a machine whose speed drifts slows both."""
    if find_spec("catanatron") is None:
        sys.exit("The yardstick is an optional install: pip install '.[yardstick]'")

    def seconds(*arguments: str) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    for turn in range(1, 4):
        ours = seconds(
            "-m", "skirmish", "simulate", "mirror", f"--games={games}", f"--seed={turn}", "--jobs=1"
        )
        theirs = seconds("-c", _CATANATRON.format(games=games, turn=turn))
        speeds = f"{games / ours:.1f} battles a second, and {games / theirs:.1f} games of Catanatron"
        print(f"{speeds}: {theirs / ours:.2f}", flush=True)


def workers(games: int) -> None:
    seconds = []
    for jobs in (1, 2):
        began = time.perf_counter()
        simulate(case("mirror", 0), _VETERANS, games, 0, jobs)
        seconds.append(time.perf_counter() - began)
    print(
        f"One worker {seconds[0]:.0f} s; two, with their start-up, {seconds[1]:.0f} s: "
        f"{seconds[0] / seconds[1]:.2f}"
    )


def memory(games: int) -> None:
    for turn in range(_TURNS):
        simulate(case("mirror", 0), _VETERANS, games // _TURNS, turn, jobs=1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"After {(turn + 1) * (games // _TURNS)} battles, the peak is {peak:.0f} MB", flush=True)


def size(games: int) -> None:
    for figures in (50, 100, 250, 500):
        scenario, activations, seeds = _with_figures(figures), 0, max(2, games // figures)
        gc.collect()
        began = time.process_time()
        for seed in range(seeds):
            battle, player = scenario.begin(seed, history=False), Player.seated("veteran", seed, 0)
            while decision := battle.decision:
                battle.apply(action := player.choose(battle.view(decision.side)))
                activations += isinstance(action, Activate)
        print(f"{figures} figures: {1000 * (time.process_time() - began) / activations:.1f} ms an activation")


def _with_figures(figures: int) -> Scenario:
    """The table of `mirror`, with a company of 25 on each side for every 50 figures."""
    company = {"expedition-leader": 1, "sergeant": 1, "askari": 7, "warrior": 9, "archer": 7}
    file = read_toml(shipped_scenarios()["mirror"])
    for side in file["sides"]:
        del side["force"]
        x = 34 if side["edge"] == "east" else 0
        side["deploy"] = [[x, 0], [x + 14, 0], [x + 14, 48], [x, 48]]
        side["units"] = [
            {"id": f"{side['name']} {name} {number}", "profile": name, "figures": count}
            for number in range(figures // 50)
            for name, count in company.items()
        ]
    return build(check(ScenarioFile, file), standard_rules())


def main() -> None:
    parts = {
        "yardstick": (yardstick, 400),
        "workers": (workers, 600),
        "memory": (memory, 10_000),
        "size": (size, 1000),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=parts)
    parser.add_argument("--games", type=int)
    options = parser.parse_args()
    measure, usual = parts[options.what]
    warm_up()
    measure(options.games or usual)


if __name__ == "__main__":
    main()
