"""A move is never called safe from an enemy that the judge would let attack it there."""

import pytest

from skirmish.play.intents import to_ground
from skirmish.ui.battle.panels.odds_card import _dangers
from tests.abilities.troops import fight_with
from tests.staging import Fight, file_of, patch, shipped, unit
from tests.ui.threat_search import SCENARIOS, verdict_on, verdicts

SAFE = "No enemy that you know of could reach it there."
HUT, POND = patch("hut", 16, 9, 17, 11), patch("lake", 17, 2, 26, 18)


def slip(fight, aim):
    return [words for words, _ in _dangers(to_ground(fight.battle.view(0), [aim]).threats)]


def facing(enemy, terrain=(), friends=(), **changes):
    fight = Fight([unit("hero", (8, 10)), *friends], [enemy], terrain)
    return fight.set(enemy["profile"], **changes).activate("hero")


def assert_warned(fight, aim, enemy, steps):
    verdict = verdict_on(fight.battle, aim, everyone=True)
    assert verdict.attacks[enemy] == steps
    assert enemy in verdict.named and SAFE not in slip(fight, aim)


@pytest.mark.parametrize("changes", [{}, {"done": True}, {"prone": True}])
def test_a_move_that_ends_beside_a_chief_names_him(changes):
    assert slip(facing(unit("chief", (14, 10)), **changes), (13, 10)) == ["Could be struck there by Chief."]


def test_one_too_near_to_charge_walks_up_and_strikes():
    assert slip(facing(unit("chief", (14, 10))), (12, 10)) == ["Could be struck there by Chief."]


@pytest.mark.parametrize(
    ("enemy", "terrain", "changes", "steps"),
    [
        (unit("askari", (24, 10)), [], {"broken": True}, ["rally", "shoot"]),
        (unit("warrior", (15, 10)), [], {"broken": True}, ["rally", "move", "fight"]),
        (unit("bearer", *file_of(16, 10, 2)), [], {}, ["move", "fight"]),
        (unit("warrior", (20, 10)), [HUT], {}, ["move", "charge"]),
        (unit("chief", (26, 10)), [patch("lake", 15, 0, 19, 30)], {}, ["move", "soliloquy"]),
        (unit("warrior", (17.6, 10), afloat=True), [POND], {}, ["land", "charge"]),
    ],
)
def test_an_attack_that_takes_some_preparing_is_foreseen(enemy, terrain, changes, steps):
    assert_warned(facing(enemy, terrain, **changes), (13, 10), enemy["profile"], steps)


def test_an_enemy_in_close_combat_may_break_away():
    fight = facing(unit("warrior", (16, 10)), friends=[unit("guard", (17, 10))])
    assert_warned(fight, (13, 10), "warrior", ["break-away", "move", "charge"])


def test_a_hidden_unit_may_be_spotted_first():
    fight = facing(unit("askari", (22, 10)), [patch("scrub", 6, 8, 11, 12)]).set("hero", hidden=True)
    assert_warned(fight, (9.5, 10), "askari", ["spot", "shoot"])


def test_orders_may_lengthen_a_charge():
    officer = {"own": ['orders +2 AP within 8"'], "at": [(2, 2)], "profile": {"weapons": []}}
    fight = fight_with(friends=[unit("warrior", (6, 6))], foes=[unit("guard", (21, 6))], **officer)
    verdict = verdict_on(fight.activate("guard").battle, (18, 6), everyone=True)
    assert verdict.attacks["warrior"] == ["orders", "charge"] and "warrior" in verdict.named


def test_a_gun_that_cannot_be_loaded_in_time_is_no_threat():
    for ap, attacks in ((9.0, {}), (5.0, {"ours": ["reload", "move", "shoot"]})):
        fight = fight_with(["reload 9 AP"], foes=[unit("guard", (39, 10))]).set("ours", empty=(("gun", ap),))
        verdict = verdict_on(fight.activate("guard").battle, (36, 10), everyone=True)
        assert verdict.attacks == attacks and verdict.named == attacks.keys()


def test_a_place_beyond_all_reach_is_called_safe_unless_there_are_blinds():
    assert slip(facing(unit("chief", (30, 10))), (12, 10)) == [SAFE]
    ground, east = (
        [patch("hut", 14, 6, 16, 14), patch("scrub", 17, 9, 20, 11)],
        [unit("chief", (18, 10), blind=True)],
    )
    fight = Fight([unit("hero", (8, 10))], east, ground).activate("hero")
    assert slip(fight, (12, 10)) == ["Only a blind could reach it there."]


def assert_none_left_out(name, seed, share):
    found = list(verdicts(shipped(name), seed, share))
    assert len(found) >= 5
    assert [(each.where, each.attacks) for each in found if each.attacks] == []


@pytest.mark.thorough
def test_no_enemy_that_a_preview_leaves_out_finds_an_attack():
    assert_none_left_out("flying-column", 0, 0.4)


@pytest.mark.thorough
@pytest.mark.parametrize("name", SCENARIOS)
def test_nor_in_other_battles(name):
    assert_none_left_out(name, 1, 0.15)
