"""How long the commands and the calls of `skirmish.api` take, on a small input and on a large one."""

import json
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from benchmarks.encounters import encounter
from benchmarks.section import Report, Run, table
from benchmarks.speed import timed
from skirmish import api
from skirmish.ai.warming import warm_up

# What is timed, and its words with the small input and with the large one.
_COMMANDS = {
    "`points`: a force; 500 profiles": ("points expedition", "points sheet.csv"),
    "`check`: house rules; 500 profiles": ("check rules.toml", "check sheet.csv"),
    "`check` a scenario": ("check mirror", "check limits.toml"),
    "`odds`": ("odds jungle-ambush courage bearers", "odds limits.toml courage West-0"),
    "`encounter --auto`": ("encounter small.json --auto --seed 1", "encounter large.json --auto --seed 1"),
}
_ENCOUNTERS = {"small": encounter(), "large": encounter(warriors=2000, askari=1400, bearer=600)}
_LONG_FORECAST = 60  # battles
_DECISIONS = 12  # of each battle, at which a seat's calls are timed


def at_the_limits() -> dict[str, Any]:
    """A scenario on the largest table, with the most pieces, corners, doors and figures."""
    terrain: list[dict[str, Any]] = []
    for number, (x, y) in enumerate(product(range(25, 225, 10), range(12, 237, 9))):
        if number % 2:
            outline, doors = (
                [[x + across, y + up] for across, up in ring]
                for ring in (((-2, -2), (2, -2), (2, 2), (-2, 2)), ((0, -2), (2, 0), (0, 2), (-2, 0)))
            )
            terrain.append({"kind": "building", "outline": outline, "doors": doors})
        else:
            ring = ((math.tau * k / 76, 3 + k % 2 / 5) for k in range(76))
            outline = [
                [round(x + r * math.cos(turn), 2), round(y + r * math.sin(turn), 2)] for turn, r in ring
            ]
            terrain.append({"kind": ("jungle", "hill", "rocks", "lake")[number // 2 % 4], "outline": outline})
    sides = []
    for name, x in (("West", 2), ("East", 226)):
        units: list[dict[str, Any]] = [
            {"id": f"{name}-{k}", "profile": "askari", "figures": 10} for k in range(100)
        ]
        for k, unit in enumerate(units[:50]):  # the rest are still to deploy
            unit["at"] = [[x + 1.25 * figure, 5 + 4.5 * k] for figure in range(10)]
        sides.append({"name": name, "edge": name.lower(), "units": units})
    return {"table": {"width": 240, "depth": 240}, "terrain": terrain, "sides": sides}


def write_inputs(folder: Path) -> None:
    rows = (f"Sort {k},regular,7,{2 + k % 3},{2 + k % 4},2,{2 + k % 5},rifle" for k in range(500))
    files = {
        "sheet.csv": "\n".join(("Name,Kind,AP,S,Ag,M,Rs,Weapons", *rows)),
        "rules.toml": "[charge]\ndamage = 3\n",
        "limits.toml": tomlkit.dumps(at_the_limits()),
    }
    for size, fight in _ENCOUNTERS.items():
        files[f"{size}.json"] = json.dumps(fight)
    api.resolve(_ENCOUNTERS["small"], seed=1, replay=folder / "small-fight.json")
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")


def _command(words: str, folder: Path) -> float:
    command = [sys.executable, "-m", "skirmish", *words.split()]
    # A user's Python keeps its byte code, and finds this copy of skirmish from any folder.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(Path(__file__).parents[1])}
    return timed(lambda: subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True))


def _calls(fight: dict[str, Any], file: Path) -> Iterator[tuple[str, float]]:
    yield "begin_encounter", timed(lambda: api.begin_encounter(fight, seed=2))
    battle, decisions = api.begin_encounter(fight, seed=2), 0
    while seat := battle.deciding:
        if decisions < _DECISIONS and seat.view()["decision"]["kind"] == "act":
            decisions += 1
            yield from (
                (f"seat.{name}", timed(getattr(seat, name))) for name in ("view", "actions", "choice")
            )
            yield "seat.move_towards", timed(seat.move_towards, 24, 24)
            yield "seat.odds", timed(seat.odds, seat.choice())
        yield "seat.submit", timed(seat.submit, seat.choice())
    yield "seat.log", timed(battle.seat(0).log)
    yield "battle.save", timed(battle.save, file)
    yield "resume", timed(api.resume, file)
    yield "battle.outcome", timed(battle.outcome)
    yield "check_outcome", timed(api.check_outcome, fight, battle.outcome())


def commands(run: Run) -> Report:
    warm_up()
    calls: dict[str, dict[str, list[float]]] = {}
    with TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        _command("replay small-fight.json --json", folder)  # so that the byte code is there
        seconds = [
            (what, *(f"{_command(words, folder):.1f}" for words in both)) for what, both in _COMMANDS.items()
        ]
        games = run.size(_LONG_FORECAST)
        one, two = (
            _command(f"encounter small.json --forecast {games} --seed 1 --jobs {jobs}", folder)
            for jobs in (1, 2)
        )
        api.resume(folder / "small-fight.json")
        for size, fight in _ENCOUNTERS.items():
            for call, took in _calls(fight, folder / "saved.json"):
                calls.setdefault(call, {}).setdefault(size, []).append(1000 * took)
    medians = [(f"`{call}`", *(f"{median(each):,.1f}" for each in by.values())) for call, by in calls.items()]
    tables = table(("Seconds", "Small", "Large"), seconds), table(("Milliseconds", "Small", "Large"), medians)
    cores = (
        f"A small encounter's `--forecast {games}` takes {one:.1f} s on one core and {two:.1f} s on two, "
        f"which is {one / two:.2f} times as fast."
    )
    return Report(
        "\n\n".join((*tables, cores)),
        "one run of each command, and the median call in one battle of each size",
    )
