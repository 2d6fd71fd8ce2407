import json
from dataclasses import replace

import pytest

from skirmish.army.profiles import Trait
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight as Strike
from skirmish.battle.actions.land import Land
from skirmish.battle.actions.measured_strike import MeasuredStrike
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.engine.judge import judge
from skirmish.battle.odds.forecast import forecast
from skirmish.battle.records.saves import Recorder, resume
from skirmish.battle.rules.courage import courage_test
from tests.staging import Fight, file_of, patch, unit

FAR = unit("chief", (45, 45))
RIVER = [patch("river", 8, -1, 20, 49)]


def test_a_hunter_has_a_die_more_against_animals_which_never_dive_and_may_turn_tail_when_hurt():
    fight = Fight([unit("stalker", (10, 10))], [unit("beast", (30, 10))]).activate("stalker")
    assert fight.do(Shoot("beast"), (7, 1), (3, 0), (5, 3), (4, 0))["beast"].vit == 5
    assert (
        fight.activate("stalker").do(Shoot("beast"), (7, 1), (3, 0), (5, 1), (4, 0), (4, 1))["beast"].broken
    )


def test_a_vengeful_animal_is_only_enraged():
    fight = Fight([unit("hero", (10, 10))], [unit("bull", (11, 10))]).activate("hero")
    fight.do(Strike("bull"), (5, 1), (3, 0), (5, 6), (4, 0), (3 + 2, 0), (5, 0)).activate("bull")
    fight.refuses(MeasuredStrike("hero"), "An animal cannot")
    fight.refuses(Soliloquy("hero"), "An animal cannot")
    assert not fight.do(Strike("hero"), (3 + 2, 0), (5, 0), (5, 0), (3, 0))["bull"].broken


def test_an_amphibious_animal_charges_out_of_the_water_and_takes_its_prey_but_no_prisoners():
    fight = Fight(
        [unit("hippo", (14, 10))], [unit("askari", *file_of(22, 10, 4))], RIVER, west_side={"goal": "prey"}
    )
    fight.activate("hippo").do(Charge("askari"), (3, 1), (3, 0), (6, 1), (3, 0), (4 - 2, 2), "4")
    result = fight.battle.result
    assert (result.winner, result.ending, result.fates["askari"][0]) == (0, "goal", "wounded")


def test_jungle_craft_makes_soft_cover_cheap_but_not_hard_cover_or_for_a_blind():
    cover = [patch("jungle", 0, 0, 20, 20), patch("rocks", 11, 0, 12, 20)]
    fight = Fight(
        [unit("pathfinder", (10, 10)), unit("pathfinder", (5, 5), id="other", blind=True)], [FAR], cover
    )
    assert fight.activate("pathfinder").do(fight.step(4)).ap == pytest.approx(9 - 6)
    assert fight.activate("Blind 1").do(fight.step(2)).ap == pytest.approx(9 - 4)


def test_the_loyal_never_check_courage_while_their_leader_is_up():
    fight = Fight([unit("hero", (10, 10))], [unit("elder", (15, 10)), FAR]).activate("hero")
    assert not fight.do(Soliloquy("elder"), (5, 1), (4, 0))["elder"].broken
    assert (
        fight.set("chief", status="fled")
        .activate("hero")
        .do(Soliloquy("elder"), (5, 1), (4, 0), (4, 0))["elder"]
        .broken
    )


def test_a_chief_steadies_the_unarmed_only():
    fight = Fight(
        [unit("elder", (10, 10)), unit("bearer", (17, 10)), unit("levy", (12, 10)), unit("hero", (5, 40))],
        [FAR],
    )
    assert [courage_test(fight.state, fight[name]).pool.dice for name in ("bearer", "levy")] == [2, 1]


def paddling(x=14):
    return Fight(
        [unit("levy", (x, 10), (x, 11), afloat=True), unit("doctor", (2, 2))], [unit("hero", (24, 10))], RIVER
    )


def test_a_unit_in_canoes_keeps_to_the_water_and_cannot_charge():
    fight = paddling().activate("levy")
    fight.refuses(fight.step(-6), "impassable")
    fight.refuses(Charge("hero"), "Nobody charges")
    fight.refuses(Land(), "dry ground")
    assert fight.do(fight.step(-4.5)).do(Land()).ap == pytest.approx(0.5)
    assert not fight["levy"].afloat and all(x <= 7.5 for x, _ in fight["levy"].places)


def test_those_who_fall_afloat_may_drown():
    fight = paddling().set("doctor", status="fled").activate("hero")
    fight.do(Shoot("levy"), (6, 1), (4, 0), (5, 1), (3, 0), (1, 2))
    fight.set("levy", status="safe").do(EndActivation(), "3")
    assert fight.battle.result.fates["levy"] == ("dead", "fit")


def waves(**more):
    east = [
        unit("warrior", (30, 10)),
        *(unit("warrior", figures=2, id=f"wave{k}", reserve=True) for k in (1, 2)),
    ]
    return Fight([unit("hero", (10, 10))], east, east_side={"most_figures": 3}, **more)


def test_reserves_are_secret_and_come_on_at_their_own_edge_as_there_is_room():
    fight = waves().set("warrior", done=True)
    assert "wave1" not in fight.battle.view(0).units
    fight.activate("hero").do(EndActivation(), (10, 1), (5, 0))
    assert (fight["wave1"].status, fight["wave2"].status) == ("fighting", "reserve")
    assert all(x >= 40 for x, _ in fight["wave1"].places)


def test_a_side_with_reserves_is_not_wiped_out_or_beaten_on_points():
    fight = waves(rounds=1).activate("hero").do(Shoot("warrior"), (6, 1), (5, 0), (5, 1), (3, 0))
    assert fight["wave1"].fighting
    result = fight.set("wave1", done=True).do(EndActivation(), "1").battle.result
    assert (result.winner, result.fates["wave2"]) == (None, ("fit", "fit"))


def test_a_hunter_has_the_dice_of_the_rules_however_it_was_defined_or_saved():
    for traits in ({}, {"hunter": {"points": 9}}):
        rules = {"traits": {"hunter_dice": 3}}
        fight = Fight(
            [unit("stalker", (10, 10))], [unit("beast", (30, 10))], seed=1, rules=rules, traits=traits
        )
        assert fight.activate("stalker")["stalker"].profile.traits[0].dice == 3
    by_name = replace(fight["stalker"].profile, traits=(Trait("hunter", 1),))  # as the first release saved it
    fight.set("stalker", roster=replace(fight["stalker"].roster, profile=by_name))
    view = resume(json.loads(Recorder(fight.battle).text()))[0].view(0)
    assert ("hunter", 3) in forecast(view, judge(view, Shoot("beast"))).test.pool.parts
