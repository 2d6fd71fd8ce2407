"""`skirmish host` and `skirmish join`, as real processes."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from tests.remote.tables import until

SCENARIO = """
name = "Picket"
table = { width = 24, depth = 18 }
[[sides]]
name = "West"
edge = "west"
force = "expedition-small"
[[sides]]
name = "East"
edge = "east"
force = "village-small"
"""


@pytest.fixture
def start(tmp_path):
    """Each player has a folder of its own, as on another computer."""
    started = []

    def start_one(who, *arguments):
        (folder := tmp_path / who).mkdir(exist_ok=True)
        environment = os.environ | {"SKIRMISH_HOME": str(folder)}
        command = [sys.executable, "-m", "skirmish", *map(str, arguments), "--json"]
        started.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start_one
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.thorough
def test_two_guests_play_a_whole_battle_whoever_is_killed(start, run, tmp_path):
    (scenario := tmp_path / "picket.toml").write_text(SCENARIO, encoding="utf-8")
    file, chance = tmp_path / "invitations.txt", Random(1)
    commands = {"host": ("host", scenario, "--listen", "127.0.0.1:0", "--invitations", file)}
    running = {"host": start("host", *commands["host"])}
    until(file.exists)
    invitations = file.read_text(encoding="utf-8")
    for side, invitation in enumerate(invitations.split()):
        commands[str(side)] = ("join", invitation, "--player", "rush")
        running[str(side)] = start(str(side), *commands[str(side)])
    (save,) = (tmp_path / "host" / "hosted" / "umpired").glob("*.json")

    def logged():
        return len(json.loads(save.read_text(encoding="utf-8"))["log"])

    for victim in ("host", "0", "host", "1"):
        due = logged() + chance.randint(3, 9)
        until(lambda due=due: logged() >= due)
        running[victim].kill()
        running[victim].wait()
        running[victim] = start(victim, *commands[victim])
    host, *guests = (json.loads(process.communicate(timeout=300)[0]) for process in running.values())
    result = {"winner": host["winner"], "rounds": host["rounds"]}
    assert guests == [result | {"dice_verified": True}] * 2
    assert file.read_text(encoding="utf-8") == invitations and not save.exists()
    for who in running:
        (replay,) = (tmp_path / who / "replays").iterdir()
        assert run("replay", replay, "--json").json.items() >= result.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("host", "mirror", "--listen", "7457"), "not an address and a port"),
        (("host", "mirror", "--listen", "nile:7457"), "in numbers"),
        (("host", "nowhere", "--listen", "127.0.0.1:0"), "nowhere"),
        (("join", "skirmish://127.0.0.1:1/abc"), "cut short"),
        (("join", f"skirmish://127.0.0.1:1/{'a' * 32}/{'b' * 52}", "--player", "god"), "--player"),
    ],
)
def test_bad_arguments_are_named(run, tmp_path, arguments, cause):
    file = tmp_path / "invitations.txt"
    ran = run(*arguments, *(("--invitations", file) if arguments[0] == "host" else ()))
    assert ran.code == 2 and cause in ran.err and not file.exists()
