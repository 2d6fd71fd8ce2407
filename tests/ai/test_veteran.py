from collections import Counter

import pytest

from skirmish.ai.players import Player, play_out
from skirmish.battle.engine.position import gap
from skirmish.battle.rules.scoring import holder
from skirmish.table.paths import middle
from tests.actions import a
from tests.ai.playing import activation, deeds
from tests.staging import ARMIES, Fight, file_of, patch, shipped, unit


def test_spearmen_charge_and_riflemen_shoot():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", *file_of(17, 10, 6))], seed=1)
    assert a.Charge in activation(fight, "warrior")
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", *file_of(32, 10, 6))], seed=1)
    assert a.PrecisionAttack in activation(fight, "hero")


def test_it_spots_what_it_cannot_shoot():
    fight = Fight(
        [unit("hero", (10, 10))], [unit("levy", (20, 10), blind=True)], [patch("scrub", 18, 5, 25, 15)], 1
    )
    assert a.Spot in activation(fight, "hero")


def test_it_advances_into_cover_under_fire():
    east = [unit("hero", (44, 20)), unit("askari", *file_of(40, 18, 6))]
    fight = Fight([unit("chief", (20, 20))], east, [patch("boma", 28, 21, 28.6, 26)], 1)
    activation(fight, "chief")
    (place,) = fight["chief"].places
    assert place[0] > 22 and fight.state.table.cover_from((40.0, 20.0), place)


def test_it_finds_the_ford_and_leaves_by_its_goal_edge():
    water = [patch("river", 20, -1, 23, 49), patch("ford", 20, 28, 23, 32)]
    fight = Fight(
        [unit("askari", *file_of(16, 20, 3))],
        [unit("doctor", (2, 46))],
        water,
        1,
        west_side={"goal": "break-through"},
    )
    for _ in range(8):
        if not fight.battle.result:
            activation(fight, "askari")
    assert fight["askari"].status == "through"


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.thorough
def test_it_beats_random_play(side):
    levels, mirror = ("veteran", "random")[:: 1 - 2 * side], shipped("mirror")
    winners = Counter(play_out(mirror.begin(seed, history=False), levels).winner for seed in range(6))
    assert winners[side] == 6


def test_it_withdraws_from_a_hopeless_fight():
    east = [unit("warrior", *file_of(x, 10, 10), id=f"band{x}") for x in range(30, 45, 3)]
    fight = Fight([unit("askari", *file_of(6, 20, 2))], east, seed=1)
    activation(fight, "askari")
    assert fight["askari"].status == "safe"


def test_a_rifleman_shoots_and_backs_out_of_reach_of_a_charge():
    fight = Fight([unit("stalker", (16, 12))], [unit("warrior", *file_of(25, 7, 10, 1.1))], seed=2)
    assert activation(fight, "stalker")[:2] in ([a.Shoot, a.Move], [a.PrecisionAttack, a.Move])
    assert gap(fight["stalker"], fight["warrior"]) > 8 / 0.8


def test_a_bodyguard_joins_the_one_that_the_goal_names():
    west = [unit("hero", (10, 30), leader=True), unit("doctor", (10, 10)), unit("guard", (10, 17))]
    goal = {"goal": {"kind": "escort", "units": ["doctor"]}}
    fight = Fight(west, [unit("chief", (46, 46))], seed=1, west_side=goal)
    activation(fight, "guard")
    assert gap(fight["guard"], fight["doctor"]) <= 3


def test_askaris_get_between_the_bearers_and_the_enemy():
    west = [unit("bearer", *file_of(14, 20, 5)), unit("askari", *file_of(13, 28, 3))]
    fight = Fight(west, [unit("warrior", *file_of(33, 20, 4))], seed=1)
    activation(fight, "askari")
    x, y = middle(fight["askari"].places)
    assert x > 15 and y < 28


def test_an_ambush_waits_for_a_column_that_is_coming():
    cover = [patch("jungle", 30, 22, 40, 30)]
    east = [unit("warrior", (32, 23), figures=6, blind=True)]
    fight = Fight([unit("askari", *file_of(4, 14, 6))], east, cover, 1, west_side={"goal": "break-through"})
    for _ in range(3):
        activation(fight, "Blind 1")
    assert fight["Blind 1"].hidden


def test_a_decoy_creeps_up_without_giving_itself_away():
    cover = [patch("jungle", 24, 10, 46, 30)]
    fight = Fight(
        [unit("askari", *file_of(4, 18, 4))],
        [unit("chief", (46, 46))],
        cover,
        1,
        east_side={"decoys_at": [[40, 20]]},
    )
    activation(fight, "Blind 1")
    assert fight["Blind 1"].hidden and fight["Blind 1"].places[0][0] < 39


def test_a_shooter_breaks_away_steps_back_and_fires():
    profiles = ARMIES["profiles"] | {
        "sniper": {"kind": "character", "ap": 10, "s": 1, "ag": 12, "m": 1, "rs": 4, "weapons": "rifle"}
    }
    fight = Fight([unit("sniper", (20, 20))], [unit("guard", (21, 20))], seed=1, profiles=profiles)
    assert activation(fight, "sniper")[:3] == [a.BreakAway, a.Move, a.Shoot]


def test_it_charges_with_the_better_of_two_weapons():
    weapons = ARMIES["weapons"] | {"maul": {"damage": 5, "points": 9}}
    profiles = ARMIES["profiles"] | {"brute": ARMIES["profiles"]["chief"] | {"weapons": ["spear", "maul"]}}
    fight = Fight(
        [unit("brute", (20, 20))], [unit("chief", (28, 20))], seed=1, profiles=profiles, weapons=weapons
    )
    assert deeds(fight, "brute")[0] == a.Charge("chief", "maul")


@pytest.mark.parametrize(("when", "in_cover"), [("in-cover", True), ("not-in-cover", False)])
def test_it_goes_where_a_users_own_trait_works(when, in_cover):
    traits = {"knack": {"points": 5, "roll": "hit", "dice": 8, "when": when}}
    profiles = ARMIES["profiles"] | {"crack": ARMIES["profiles"]["hero"] | {"traits": "knack"}}
    scrub, start = [patch("scrub", 8, 21, 14, 26)], (12, 20 if in_cover else 21.6)
    fight = Fight(
        [unit("crack", start)], [unit("guard", (26, 20))], scrub, 1, profiles=profiles, traits=traits
    )
    fight.activate("crack")
    while not isinstance(action := Player.seated("veteran", 0, 0).choose(fight.battle.view(0)), a.Attack):
        fight.do(action)
    assert bool(fight.state.table.cover_at(fight["crack"].places[0])) == in_cover


def test_an_orator_walks_up_to_speak():
    traits = {"golden-tongue": {"points": 5, "roll": "soliloquy", "dice": 8}}
    profiles = ARMIES["profiles"] | {
        "prophet": ARMIES["profiles"]["chief"] | {"s": 1, "traits": "golden-tongue"}
    }
    east = [unit("warrior", *file_of(31, 19, 3))]
    fight = Fight(
        [unit("prophet", (20, 20))],
        east,
        [patch("rocks", 30, 17, 33, 24)],
        1,
        profiles=profiles,
        traits=traits,
    )
    assert activation(fight, "prophet")[:2] == [a.Move, a.Soliloquy]


@pytest.mark.parametrize(("x", "runs"), [(35, True), (20, False)])
def test_a_column_runs_for_the_edge_once_that_is_near(x, runs):
    west, east = [unit("askari", *file_of(x, 20, 6))], [unit("levy", *file_of(x - 8, 22, 6))]
    fight = Fight(west, east, seed=1, west_side={"goal": "break-through"})
    assert (set(activation(fight, "askari")) <= {a.Move, a.EndActivation}) == runs


def test_it_steps_up_to_a_flag_that_is_about_to_win_the_enemy_the_battle():
    goal, flag = {"goal": {"kind": "hold", "points": 100}}, {"at": [24, 20], "within": 3, "points": 20}
    west, east = [unit("askari", *file_of(16, 19, 4))], [unit("hero", (26, 20))]
    fight = Fight(west, east, seed=1, west_side=goal, east_side=goal, objectives=[flag])
    fight.state.earned = (0, 80)
    activation(fight, "askari")
    assert holder(fight.state, fight.state.terms.objectives[0]) != 1
