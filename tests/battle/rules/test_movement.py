import math

import pytest

from skirmish.battle.actions.break_away import BreakAway
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.stand_up import StandUp
from tests.staging import Fight, file_of, patch, unit

FAR = [unit("chief", (45, 45))]


@pytest.mark.parametrize(
    ("terrain", "ap"),
    [
        ([], 3),
        ([patch("jungle", 11, 0, 12.25, 20)], 4.25),
        ([patch("rocks", 11, 0, 12, 20)], 5),
        ([patch("jungle", 11, 0, 13, 20), patch("thicket", 12, 0, 13, 20), patch("scrub", 11, 0, 13, 20)], 6),
        ([patch("trail", 0, 9, 20, 11), patch("rocks", 11, 0, 12, 20)], 3),
        ([patch("river", 11, 0, 12, 20), patch("ford", 11, 9, 12, 11)], 4),
        ([patch("river", 11, 0, 12, 20), patch("bridge", 10, 9, 13, 11)], 3),
    ],
)
def test_a_move_costs_exactly_what_the_centre_crosses(terrain, ap):
    fight = Fight([unit("hero", (10, 10))], FAR, terrain).activate("hero")
    assert fight.do(fight.step(3)).ap == pytest.approx(10 - ap)
    assert fight["hero"].places == ((13, 10),)


def test_a_group_pays_for_its_dearest_figure():
    fight = Fight([unit("askari", (10, 10), (10, 12))], FAR, [patch("scrub", 0, 11, 20, 20)]).activate(
        "askari"
    )
    assert fight.do(fight.step(2)).ap == pytest.approx(3)


def test_a_move_may_be_split_round_an_attack_but_not_overspent():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", (30, 10))]).activate("hero")
    fight.do(fight.step(3)).do(Shoot("warrior"), (6, 0), (5, 0))
    fight.refuses(fight.step(4.01), "costs 4.01 AP, and the unit has 4")
    assert fight.do(fight.step(4)).ap == 0


def test_a_base_passes_through_friends_but_not_enemies_or_walls():
    west = [unit("hero", (10, 10)), unit("guard", (12, 10))]
    fight = Fight(west, [unit("chief", (10, 13))], [patch("hut", 6, 10.4, 8, 12)]).activate("hero")
    fight.refuses(fight.step(2.5), "overlap another")
    fight.refuses(fight.step(0, 6), "through an enemy")
    fight.refuses(fight.step(-6), "impassable")
    fight.refuses(fight.step(0, -9.6), "leaves the table")
    fight.refuses(fight.step(math.nan), "leaves the table")
    fight.refuses(Move((((11, 10), (14, 10)),)), "must start where")
    assert fight.do(fight.step(4))["hero"].places == ((14, 10),)


def test_a_canoe_moves_only_on_water():
    fight = Fight([unit("canoe", (10, 10))], FAR, [patch("river", 0, 8, 30, 12)]).activate("canoe")
    fight.refuses(fight.step(0, 3), "impassable")
    assert fight.do(fight.step(5)).ap == pytest.approx(3)


def test_a_group_ends_in_a_chain():
    fight = Fight([unit("askari", (10, 10), (10, 11))], FAR).activate("askari")
    fight.refuses(Move((((10, 10),), ((10, 11), (10, 13.1)))), "keeps together")
    fight.do(Move((((10, 10),), ((10, 11), (10, 13)))))


def test_a_group_stays_within_six_inches_of_one_figure():
    fight = Fight([unit("askari", *file_of(10, 10, 7, 2))], FAR).activate("askari")
    stretched = zip(fight["askari"].places, file_of(10, 8.5, 7, 2.5), strict=True)
    fight.refuses(Move(tuple(stretched)), "keeps together")


def test_a_broken_chain_must_close_up():
    fight = Fight([unit("askari", (10, 10), (10, 30))], FAR).activate("askari")
    fight.refuses(fight.step(1), "keeps together")
    fight.do(Move((((10, 10), (10, 13)), ((10, 30), (10, 27)))))


def test_a_prone_unit_pays_two_ap_to_stand_before_it_moves():
    fight = Fight([unit("hero", (10, 10))], FAR).set("hero", prone=True).activate("hero")
    fight.refuses(fight.step(1), "must stand up")
    assert fight.do(StandUp()).ap == 8
    fight.refuses(StandUp(), "already standing")


def test_a_unit_walks_off_its_own_edge_only():
    fight = Fight([unit("hero", (3, 3)), unit("guard", (9, 9))], FAR).activate("hero")
    fight.refuses(Leave((((3, 3), (3, 0.5)),)), "west edge")
    assert fight.do(Leave((((3, 3), (0.5, 3)),)))["hero"].status == "safe"


def engaged(enemy="chief"):
    return Fight([unit("hero", (10, 10))], [unit(enemy, (11, 10)), unit("askari", (10, 11))]).activate("hero")


def test_breaking_away_is_an_opposed_roll_against_the_best_enemy():
    fight = engaged()
    fight.refuses(fight.step(-3), "must break away")
    assert fight.do(BreakAway(), (5, 2), (4, 1)).ap == 8
    fight.do(fight.step(-3)).do(fight.step(3))
    fight.refuses(fight.step(-3), "must break away")


def test_a_failed_break_away_is_not_tried_again_in_that_activation():
    fight = engaged().do(BreakAway(), (5, 2), (4, 2))
    fight.refuses(BreakAway(), "only once")
    fight.refuses(fight.step(-3), "must break away")
    fight.do(EndActivation()).activate("hero").do(BreakAway(), (5, 1), (4, 0))


@pytest.mark.parametrize(
    ("figures", "enemy", "free"), [(3, "chief", True), (2, "chief", False), (1, "bearer", True)]
)
def test_breaking_away_is_free_at_three_to_one_and_from_the_unarmed(figures, enemy, free):
    fight = Fight([unit("askari", *file_of(10, 10, figures))], [unit(enemy, (11, 10))]).activate("askari")
    if free:
        assert fight.do(fight.step(-2)).ap == 5
    else:
        fight.refuses(fight.step(-2), "must break away")


def test_the_free_figures_of_an_engaged_group_may_close_in():
    fight = Fight([unit("askari", (10, 10), (8, 10))], [unit("chief", (11, 10))]).activate("askari")
    fight.do(Move((((10, 10),), ((8, 10), (10, 11)))))
    assert fight["askari"].places == ((10, 10), (10, 11))
