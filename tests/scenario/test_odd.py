"""What `check` passes can be drawn, printed and played to the end by every level."""

from pathlib import Path

import pytest

from skirmish.ai.players import play_out
from skirmish.rules.files import standard_rules
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.scenario.problems import doubts_about, examine
from skirmish.scenario.writing import spelt_out
from tests.sampling import mostly_thorough
from tests.scenario.odd import odd_scenario, paint, play_in_the_window, play_with_every_level, story

CASES = Path(__file__).parent.parent / "cases" / "faults"
RULES = standard_rules()


def case(name):
    return load_scenario(CASES / f"{name}.toml", RULES)


@pytest.mark.parametrize("seed", mostly_thorough(range(10), [1]))
def test_an_odd_scenario_is_played_told_and_painted(seed, home):
    _, scenario = odd_scenario(seed, largest=12)
    paint(scenario, play_with_every_level(scenario, seed))
    if seed % 5 == 1:
        play_in_the_window(scenario, seed, home / "battle.json")


@pytest.mark.parametrize("name", ["side-vanishes", "blind-no-room"])
def test_a_blind_with_no_room_is_played_in_the_window(name, home):
    play_in_the_window(case(name), 11, home / "battle.json")


def test_terrain_that_only_touches_the_painted_margin_is_drawn(run, tmp_path):
    assert run("table", CASES / "off-edge.toml", "--png", tmp_path / "x.png").code == 0
    assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")


def test_every_level_uses_the_only_room_that_there_is():
    for battle in play_with_every_level(case("no-room-to-deploy"), 1):
        assert battle.state.units["u01"].status != "absent"


def test_every_way_of_deploying_ends_in_a_battle(run):
    arguments = ("--games", 1, "--seed", 1, "--players", "rush,random")
    assert run("simulate", CASES / "no-room-to-deploy.toml", *arguments).code == 0


@pytest.mark.parametrize("surprised", [None, "A", "B"])
def test_a_side_whose_only_blind_finds_no_room_has_lost(surprised):
    document = spelt_out(CASES / "side-vanishes.toml", RULES)
    document |= {"surprise": {"side": surprised, "stealth": 3}} if surprised else {}
    result = play_out(examine(document, RULES).scenario.begin(1), ("veteran", "veteran"))
    assert (result.winner, result.ending) == (1, "nobody-left")


def test_its_reserves_come_on_in_its_place():
    document = spelt_out(CASES / "side-vanishes.toml", RULES)
    document["sides"][0]["units"].append({"id": "late", "profile": "askari", "arrives": 5})
    battle = examine(document, RULES).scenario.begin(1)
    assert battle.state.units["late"].fighting and battle.state.round == 1


def test_the_enemy_never_learns_what_found_no_room():
    battle = case("blind-no-room").begin(1)
    assert "Jumbo (Blind 1) found no room to stand, and took no more part." in story(battle, 0)
    assert "Blind 1 found no room to stand, and took no more part." in story(battle, 1)
    assert "Jumbo" not in " ".join(story(battle, 1))


def test_check_warns_of_terrain_off_the_table(run):
    warning = 'Warning: The hut at (400, 200) is off the table, which is 36" by 24".'
    assert warning in run("check", CASES / "terrain-off-table.toml").out
    assert warning in run("check", CASES / "terrain-off-table.toml", "--json").json["notes"]


@pytest.mark.parametrize("left, off", [(-2, True), (-1.9, False), (36, True)])
def test_terrain_is_on_the_table_if_any_of_it_is(left, off):
    document = spelt_out(CASES / "terrain-off-table.toml", RULES)
    outline = [[left, 1], [left + 2, 1], [left + 2, 2], [left, 2]]
    kinds = [kind for kind in TERRAIN_KINDS if kind != "building"]  # which would need a door
    document["terrain"] = [{"kind": kind, "outline": outline} for kind in kinds]
    document["sides"][0]["goal"] = {"kind": "cross", "area": outline}
    warnings = [doubt for doubt in examine(document, RULES).problems if "off the table" in doubt]
    assert len(warnings) == (len(kinds) + 1 if off else 0)


def test_check_warns_of_units_that_will_never_fight():
    document = spelt_out(CASES / "blind-no-room.toml", RULES)
    document["sides"][1]["units"].append(
        {"id": "late", "name": "Late", "profile": "elephant", "reserve": True}
    )
    assert examine(document, RULES).problems == [
        "Jumbo has room for its marker, but none for its figures.",
        "Late finds no room at the edge where it is to come on.",
    ]


def test_no_shipped_scenario_gets_a_warning():
    assert [
        doubt for path in shipped_scenarios().values() for doubt in doubts_about(load_scenario(path, RULES))
    ] == []
