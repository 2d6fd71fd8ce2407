from pathlib import Path
from random import Random

import pytest

from skirmish.battle.records.measures import TITLES, Measuring
from skirmish.lab.statistics.paired_ratios import difference
from tests.actions import a
from tests.staging import Fight, file_of, unit

SKIRMISH = """rounds = 3
table = { width = 24, depth = 12 }
[[sides]]
name = "Rifles"
edge = "west"
units = [{ profile = "boer", at = [[2, 4], [2, 5.5], [2, 7]] }]
[[sides]]
name = "Spears"
edge = "east"
units = [{ profile = "warrior", at = [[22, 3], [22, 4.5], [22, 6], [22, 7.5]] }]
"""


@pytest.fixture
def compare(run, tmp_path):
    (tmp_path / "small.toml").write_text(SKIRMISH)
    (tmp_path / "slow.toml").write_text(
        "shooting.ap = 50\nspecial = { precision_ap = 50, concentrated_ap = 50, hold_ap = 50 }"
    )

    def comparing(second, *more):
        return run("lab", "compare", "standard", second.replace("HERE", str(tmp_path)), "--jobs", 1, *more)

    return comparing


def by_name(found):
    return {measure["name"]: measure for measure in found["measures"]}


@pytest.mark.thorough
def test_rules_under_which_nobody_can_shoot_are_seen_to_end_shooting(compare, tmp_path):
    asked = (
        "HERE/slow.toml",
        "--scenario",
        tmp_path / "small.toml",
        "--scenario",
        "veldt-charge",
        "--games",
        24,
    )
    found = compare(*asked, "--json").json
    shot = by_name(found)["felled_by_shooting"]
    assert shot["a"] > 0.1 and shot["b"] == 0 and shot["interval"][0] < -shot["a"] < shot["interval"][1] < 0
    assert [each["name"] for each in found["by_scenario"]] == ["small", "veldt-charge"]
    assert by_name(found["by_scenario"][0])["followers_fled"]["a"] is None
    assert "felled by shooting" in Path(found["files"]["report"]).read_text("utf-8")
    said = compare(*asked).out
    assert "It changes: " in said and "(24 kept from an earlier run)" in said and "small (Rifles)" in said


def test_the_same_rules_on_the_labs_tables_differ_in_nothing(compare):
    found = compare("Standard", "--games", 6, "--json").json
    assert list(by_name(found)) == list(TITLES) and (found["games"], found["tables"]) == (6, 3)
    assert all(m["a"] == m["b"] and m["interval"] in (None, [0, 0]) for m in found["measures"])


def test_a_misspelt_scenario_or_set_is_refused(compare):
    assert 'Did you mean "mirror"' in compare("standard", "--scenario", "mirrer").err
    assert compare("HERE/none.toml").code == 2


def test_a_battle_is_measured_as_it_was_fought():
    fight = Fight([unit("askari", *file_of(10, 10, 5))], [unit("warrior", *file_of(20, 10, 4))]).activate(
        "askari"
    )
    measuring, before = Measuring(fight.battle), len(fight.battle.log)
    fight.do(shot := a.Shoot("warrior"), "411" * 5, "11111" * 5, "6666" * 5, "111" * 5, *"666611")
    measuring.note(shot, fight.battle.log[before:])
    counts = measuring.counts(1)
    assert counts == {
        **dict.fromkeys(("score", "time_up", "won_by_goal", "costly_wins", "too_many_prisoners"), (0, 1)),
        **{
            "felled": (4, 9),
            "felled_by_shooting": (4, 4),
            "groups_destroyed": (1, 2),
            "groups_broken": (0, 2),
        },
        **{"destroyed_at_once": (1, 1), "rounds": (1, 1), "followers_fled": (0, 0), "beaten_lost": (4, 4)},
    }


def test_the_interval_covers_a_known_difference_about_95_times_in_100():
    chance, covered = Random(1), 0
    for _ in range(400):
        pairs = []
        for _ in range(40):
            size, luck = chance.randint(2, 12), chance.uniform(0.1, 0.7)  # shared by both battles of a seed
            pairs.append(
                [(sum(chance.random() < luck + more for _ in range(size)), size) for more in (0, 0.1)]
            )
        low, high = difference(pairs).interval
        covered += low < 0.1 < high
    assert 0.92 <= covered / 400 <= 0.98


def test_simulate_says_how_battles_ended_and_keeps_them_as_replays(run, tmp_path):
    (tmp_path / "small.toml").write_text(SKIRMISH)
    asked = ("simulate", tmp_path / "small.toml", "--games", 5, "--seed", 1, "--json")
    plain, kept = run(*asked).json, run(*asked, "--records", tmp_path / "kept").json
    assert plain | {"seconds": 0} == kept | {"seconds": 0} and sum(kept["endings"].values()) == 5
    assert (
        kept["interval"][0] <= kept["score"] <= kept["interval"][1]
        and kept["interval"][1] - kept["interval"][0] > 0.4
    )
    winners = [run("replay", path, "--json").json["winner"] for path in (tmp_path / "kept").glob("*.json")]
    assert len(winners) == 5 and winners.count(0) == kept["wins"][0]


def test_two_seeds_that_agree_prove_nothing():
    low, high = difference([[(0, 1), (1, 1)]] * 2).interval
    assert low < 0 < high
