"""How fast the computer plays battles and makes tables, and in how much memory."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from statistics import median

import psutil

from benchmarks.encounters import encounter
from benchmarks.estimates import Aim
from benchmarks.section import Report, Run, Skipped, table
from calibration.quick_battles import KINDS
from skirmish import api
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.battle.actions.activate import Activate
from skirmish.battlefields.generate import generate
from skirmish.files.folders import user_folder
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.river.laying import LAYOUTS, lay_valley
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile, shipped_scenarios
from tests.battlefields.playable import faults, varied

_CATANATRON = """
from catanatron import Color, Game, RandomPlayer
for game in range({games}):
    Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=game).play()
"""
_FEW = 20  # battles that give two workers one batch each
_FIGURES = (50, 100, 250, 500)


def timed(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def _python(*arguments: str) -> tuple[float, float]:
    """The seconds that a whole process takes, and the most megabytes that it was seen to hold."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return time.perf_counter() - began, peak / 1e6


def _mirror(games: int, jobs: int) -> tuple[float, float]:
    return _python("-m", "skirmish", "simulate", "mirror", f"--games={games}", "--seed=1", f"--jobs={jobs}")


def _pace(games: int, jobs: int) -> tuple[float, float]:
    """Battles a second without the start-up, which a short run measures, and the megabytes."""
    (start, _), (whole, memory) = _mirror(_FEW, jobs), _mirror(_FEW + games, jobs)
    return games / (whole - start), memory


def _largest(kind: str) -> tuple[float, float]:
    file = user_folder() / "largest.json"
    file.write_text(json.dumps(encounter(kind, "jungle", 2000, askari=1400, bearer=600)), "utf-8")
    return _python("-m", "skirmish", "encounter", str(file), "--auto", "--seed=1", "--json")


def _activation(figures: int, games: int) -> float:
    """Its mean time in milliseconds."""
    scenario, activations, began = _with_figures(figures), 0, time.process_time()
    for seed in range(games):
        battle, player = scenario.begin(seed, history=False), Player.seated("veteran", seed, 0)
        while decision := battle.decision:
            battle.apply(action := player.choose(battle.view(decision.side)))
            activations += isinstance(action, Activate)
    return 1000 * (time.process_time() - began) / activations


def _listing(figures: int, decisions: int) -> tuple[float, float]:
    """The mean milliseconds of `seat.actions()` and of the veteran's choice, in the same positions."""
    scenario, listing, choosing = _with_figures(figures), 0.0, 0.0
    battle = api.Battle(scenario.begin(0), {})
    for seed in range(decisions):
        while (seat := battle.deciding) is None:
            battle = api.Battle(scenario.begin(seed), {})
        listing += timed(seat.actions)
        began = time.perf_counter()
        choice = seat.choice("veteran")
        choosing += time.perf_counter() - began
        seat.submit(choice)
    return 1000 * listing / decisions, 1000 * choosing / decisions


def battles(run: Run) -> Report:
    warm_up()
    games, tables, valleys = _FEW * run.size(10), range(run.size(60)), range(run.size(300))
    (one, memory), (two, _) = _pace(games, 1), _pace(games, 2)
    each = [f"{_activation(figures, run.size(500 // figures)):.1f}" for figures in _FIGURES]
    listings = {figures: _listing(figures, run.size(1000)) for figures in (_FIGURES[0], _FIGURES[-1])}
    seconds, most = map(max, zip(*map(_largest, KINDS), strict=True))
    valley = max(1000 * median(timed(lay_valley, layout, seed) for seed in valleys) for layout in LAYOUTS)
    began = time.perf_counter()
    fields = [generate(varied(seed), seed) for seed in tables]
    making = (time.perf_counter() - began) / len(tables)
    unplayable = sum(any(faults(varied(seed), fields[seed])) for seed in tables)
    rows = [
        (
            "`veteran` battles a second on `mirror`, on one core",
            f"{one:.1f}",
            Aim(10, style=".0f").judge(one),
        ),
        ("The speed of two workers over one", f"{two / one:.1f}", Aim(1.7, style=".1f").judge(two / one)),
        ("Megabytes for one worker", f"{memory:.0f}", Aim(most=300, style=".0f").judge(memory)),
        (f"Milliseconds an activation, with {', '.join(map(str, _FIGURES))} figures", ", ".join(each), ""),
        *(
            (
                f"`seat.actions()` over the veteran's choice, with {figures} figures",
                f"{listing / choosing:.1f} ({listing:.1f} ms and {choosing:.1f} ms)",
                Aim(most=3, style=".0f").judge(listing / choosing),
            )
            for figures, (listing, choosing) in listings.items()
        ),
        ("2,000 followers against 2,000 warriors, at worst", f"{seconds:.1f} s, {most:.0f} MB", ""),
        (
            "Milliseconds to lay a valley, in the slowest layout",
            f"{valley:.1f}",
            Aim(most=20, style=".0f").judge(valley),
        ),
        ("Seconds to generate a table", f"{making:.2f}", ""),
        ("Tables that are not playable", unplayable, Aim(most=0, style=".0f").judge(unplayable)),
    ]
    sample = f"{games:,} battles, {len(tables):,} tables, {len(valleys):,} valleys of each layout"
    return Report(table(("What", "Result", "Aim"), rows), sample, f"{one:.0f}")


def yardstick(run: Run) -> Report:
    if find_spec("catanatron") is None:
        raise Skipped("The yardstick is an optional install: pip install '.[yardstick]'")
    warm_up()
    games = run.size(400)
    start, whole = (_python("-c", _CATANATRON.format(games=count))[0] for count in (_FEW, _FEW + games))
    ratio = _pace(games, 1)[0] * (whole - start) / games
    text = f"Our speed over the yardstick's is {ratio:.2f}. The aim is {Aim(0.4, style='.1f').judge(ratio)}."
    return Report(text, f"{games:,} games of each")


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
