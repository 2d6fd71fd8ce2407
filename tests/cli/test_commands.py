import os
import re
import subprocess
import sys

import pytest

from skirmish.ai.players import play_out
from skirmish.battle.records.results import summary_of
from skirmish.cli import COMMANDS
from skirmish.dice.streams import derive
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario
from tests.staging import CASES

SHIPPED = [
    *shipped("scenarios").rglob("*.*"),
    *shipped("profiles", "lists").iterdir(),
    *shipped("profiles", "forces").iterdir(),
    shipped("profiles", "standard-1.toml"),
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example(run, command):
    assert f"Example: skirmish {command}" in run(command, "--help").out


def test_scenarios_are_listed(run):
    assert {"mirror", "jungle-ambush", "camp-attack"} <= {s["name"] for s in run("scenarios", "--json").json}


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_every_shipped_file_is_sound(run, path):
    assert run("check", path, "--json").json["ok"]


def test_written_rules_can_be_edited_and_used_and_an_edited_copy_is_never_lost(run, tmp_path):
    mine = tmp_path / "mine.toml"
    assert run("rules", "--out", mine).code == 0
    edited = mine.read_text(encoding="utf-8").replace("soft = 2 ", "soft = 4 ")
    mine.write_text(edited, encoding="utf-8")
    assert (
        run("measure", CASES / "positions.toml", "14,4", "24,4", "--rules", mine, "--json").json["ap"] == 22
    )
    assert "mine.toml.old" in run("rules", "--out", mine).err
    assert (tmp_path / "mine.toml.old").read_text(encoding="utf-8") == edited


def test_a_simulation_tells_each_sides_mean_losses(run):
    scenario = load_scenario(find_scenario("tutorial"), standard_rules())
    battles = [scenario.begin(derive(4, "game", game)) for game in range(3)]
    for battle in battles:
        play_out(battle, ["rush", "rush"])
    means = [round(sum(summary_of(battle.state).lost[side] for battle in battles) / 3, 1) for side in (0, 1)]
    told = run("simulate", "tutorial", "--games", 3, "--seed", 4, "--players", "rush,rush").out
    assert list(map(float, re.findall(r"and lost ([\d.]+) figures? a battle", told))) == means
    assert means[0] != means[1] and sum(means) > 1


@pytest.mark.thorough
def test_a_tally_does_not_depend_on_the_number_of_workers(run):
    words = ("simulate", "camp-attack", "--games", 12, "--seed", 4, "--json", "--jobs")
    one, two = (run(*words, jobs).json for jobs in (1, 2))
    assert (one["wins"], one["draws"]) == (two["wins"], two["draws"])
    assert sum(one["wins"]) + one["draws"] == one["games"] == 12


def test_quick_commands_leave_the_slow_libraries_alone(run):
    line = ["measure", "mirror", "4,25", "20,25"]
    assert run(*line).code == 0  # so that its kernels are in the cache
    program = f"""
import contextlib, sys
from skirmish.cli import main
for words, unwanted in (
    (["check", "profiles/standard-1.toml"], {{"numba"}}),
    (["check", "profiles/forces/expedition.toml"], {{"numba"}}),
    ({line}, {{"scipy.linalg", "numba.np.arraymath", "joblib"}}),
):
    with contextlib.suppress(SystemExit):
        main(words)
    assert not unwanted & sys.modules.keys(), words
"""
    said = subprocess.check_output([sys.executable, "-c", program], cwd=shipped(), text=True)
    assert said.count("a sound") == 2 and '16"' in said


@pytest.mark.thorough
def test_a_seed_gives_the_same_log_for_any_hash_seed():
    program = (
        "from skirmish.ai.players import play_out; from skirmish.battle.records.saves import Recorder\n"
        "from tests.battle.melee import melee\n"
        "battle = melee().begin(5); play_out(battle, ['veteran', 'random']); print(Recorder(battle).text())"
    )
    logs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, cwd=shipped()
        )
        for seed in ("1", "2")
    }
    assert len(logs) == 1 and len(logs.pop()) > 10_000


@pytest.mark.parametrize(
    ("line", "ap", "levels", "climb", "blocked_by", "words"),
    [
        (("2,5", "6,5"), 8, [0, 2], 4, None, "8 AP (4 to climb). It runs from level 0 to level 2."),
        (("6,5", "2,5"), 4, [2, 0], 0, None, "in sight"),
        (("2,5", "10,5"), 12, [0, 2], 4, "dead ground", "dead ground"),
        (("2,5", "16,5"), 18, [0, 0], 4, "hill", "higher ground"),
        (("18,5", "21,5"), 5, [0, 0], 0, None, "5 AP."),
        (("18,3", "25,3"), None, [0, 0], 0, "wall", "impassable"),
        (("2,15", "9,15"), None, [0, 0], 0, "obstacle", "something solid"),
        (("11,15", "29,15"), 34, [0, 0], 0, "cover", "too much cover"),
    ],
)
def test_the_tape_tells_of_levels_and_of_what_blocks_sight(run, line, ap, levels, climb, blocked_by, words):
    told = run("measure", CASES / "heights.toml", *line, "--json").json
    assert (told["ap"], told["levels"], told["climb_ap"]) == (ap, levels, climb)
    assert (told["sight"], told["blocked_by"]) == (blocked_by is None, blocked_by)
    assert words in run("measure", CASES / "heights.toml", *line).out
