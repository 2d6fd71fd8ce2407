import math

import pytest

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.show_itself import ShowItself
from skirmish.battle.actions.spot import Spot
from skirmish.battle.engine.position import gap
from tests.staging import Fight, file_of, patch, unit

BUSH = [patch("scrub", 18, 4, 26, 16)]


def test_hiding_costs_two_ap_and_needs_cover_or_no_enemy_in_sight():
    west = [unit("hero", (19, 10)), unit("guard", (10, 30)), unit("askari", (17, 10))]
    fight = Fight(west, [unit("chief", (40, 30))], [*BUSH, patch("hut", 20, 25, 22, 35)])
    assert fight.activate("hero").do(Hide()).ap == 8
    assert fight.activate("guard").do(Hide())["guard"].hidden
    fight.set("askari", places=((30, 10),)).activate("askari").refuses(Hide(), "stand in cover")


def test_no_hiding_in_close_combat_or_after_attacking():
    fight = Fight(
        [unit("hero", (19, 10)), unit("guard", (19, 14))],
        [unit("warrior", (10, 10)), unit("chief", (20, 14))],
        BUSH,
    )
    fight.activate("guard").refuses(Hide(), "close combat")
    fight.activate("hero").do(Shoot("warrior"), (6, 0), (4, 0)).refuses(Hide(), "after attacking")


def lurking(x=10, **how):
    return Fight([unit("hero", (x, 10))], [unit("askari", (20, 10), **(how or {"hidden": True}))], BUSH)


def test_a_hidden_unit_cannot_be_attacked_and_attacks_with_an_extra_die():
    fight = lurking().activate("hero")
    fight.refuses(Shoot("askari"), "hidden")
    fight.refuses(Charge("askari"), "hidden")
    fight.activate("askari").do(Shoot("hero")).do(Dive(False), (4, 0), (5, 0))
    assert not fight["askari"].hidden


def test_each_further_try_at_spotting_adds_a_die_within_one_activation():
    fight = lurking().activate("hero")
    fight.do(Spot("askari"), (5, 0), (3, 0)).do(Spot("askari"), (6, 0), (3, 0)).do(
        Spot("askari"), (7, 1), (3, 1)
    )
    assert (fight.ap, fight["askari"].hidden) == (4, True)
    assert not fight.activate("hero").do(Spot("askari"), (5, 1), (3, 0))["askari"].hidden


def test_hiding_is_harder_within_six_inches():
    assert lurking(13).activate("hero").do(Spot("askari"), (5, 0), (2, 0)).ap == 8


def test_spotting_needs_sight():
    lurking(40).set("askari", places=((19, 10),)).activate("hero").refuses(Spot("askari"), "out of sight")


def test_an_enemy_that_passes_within_an_inch_finds_it():
    fight = lurking().set("hero", places=((18, 8),)).activate("hero")
    assert not fight.do(fight.step(0, 4))["askari"].hidden


def test_a_hider_is_seen_as_it_crosses_the_open():
    cover = [*BUSH, patch("scrub", 18, 16.5, 26, 20)]
    fight = Fight([unit("hero", (10, 16))], [unit("askari", (19, 15.5), hidden=True)], cover).activate(
        "askari"
    )
    fight.do(fight.step(0, 2))
    assert (fight["askari"].hidden, fight["askari"].places) == (False, ((19, 17.5),))


def test_a_blind_moves_as_one_base_with_at_most_six_ap():
    fight = Fight([unit("hero", (5, 10))], [unit("warrior", (20, 10), figures=6, blind=True)], BUSH)
    fight.activate("Blind 1").do(fight.step(0, 2)).refuses(fight.step(0, 1.1), "at most 6 AP")
    assert fight["Blind 1"].places == ((20, 12),)


def test_a_revealed_blind_is_set_down_near_its_marker_and_clear_of_enemies():
    fight = Fight([unit("hero", (17.5, 10))], [unit("warrior", (20, 10), figures=10, blind=True)], BUSH)
    fight.activate("hero").do(Spot("Blind 1"), (5, 1), (2, 0))
    assert "Blind 1" not in fight.state.units
    assert len(fight["warrior"].places) == 10
    assert max(math.dist(place, (20, 10)) for place in fight["warrior"].places) <= 4
    assert gap(fight["warrior"], fight["hero"]) > 1


def test_a_blind_stops_where_it_is_seen():
    fight = Fight([unit("hero", (5, 10))], [unit("chief", (19, 10), blind=True)], BUSH).activate("Blind 1")
    fight.do(Move((((19, 10), (15, 10)),)))
    assert fight["chief"].places[0] == pytest.approx((18, 10), abs=0.11)
    assert fight.ap == pytest.approx(6, abs=0.11)


def test_a_blind_attacks_with_all_its_figures_and_from_hiding():
    fight = lurking(figures=3, blind=True).activate("Blind 1")
    assert (
        fight.do(Shoot("hero")).do(Dive(False), (3 * (3 + 1), 0), (3 * (5 - 1), 0)).state.turn.unit
        == "askari"
    )


def test_a_blind_may_show_itself():
    assert lurking(figures=3, blind=True).activate("Blind 1").do(ShowItself())["askari"].size == 3


def test_a_decoy_defends_with_agility_three_and_vanishes():
    east = [unit("warrior", *file_of(45, 40, 2))]
    fight = Fight([unit("hero", (10, 10))], east, BUSH, east_side={"decoys_at": [[20, 10]]})
    fight.activate("Blind 1").refuses(Shoot("hero"), "no weapon")
    fight.activate("hero").do(Spot("Blind 1"), (5, 1), (3, 0))
    assert "Blind 1" not in fight.battle.view(0).units


@pytest.mark.parametrize("how", ["hidden", "blind"])
@pytest.mark.parametrize(
    ("profile", "base", "stays"),
    [("archer", "standard", True), ("levy", "standard", False), ("archer", "standard-1", False)],
)
def test_a_bow_does_not_give_its_archer_away(how, profile, base, stays):
    east, bush = [unit(profile, (20, 10), figures=1, **{how: True})], [patch("scrub", 18, 5, 25, 15)]
    fight = Fight([unit("chief", (10, 10))], east, bush, seed=1, rules={"base": base})
    fight.activate("Blind 1" if how == "blind" else profile).do(Shoot("chief"))
    assert (fight[profile].hidden, fight[profile].blind) == (stays, False)
