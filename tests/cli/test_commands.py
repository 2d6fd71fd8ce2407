import os
import subprocess
import sys

import pytest

from skirmish.cli import COMMANDS
from skirmish.files.folders import shipped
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


@pytest.mark.thorough
def test_a_tally_does_not_depend_on_the_number_of_workers(run):
    words = ("simulate", "camp-attack", "--games", 12, "--seed", 4, "--json", "--jobs")
    one, two = (run(*words, jobs).json for jobs in (1, 2))
    assert (one["wins"], one["draws"]) == (two["wins"], two["draws"])
    assert sum(one["wins"]) + one["draws"] == one["games"] == 12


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
