from dataclasses import replace

import pytest

from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.spot import Spot
from tests.staging import Fight, begun, patch, unit

HERO, CHIEF = unit("hero", (10, 10)), unit("chief", (30, 10))


def test_each_level_of_luck_makes_one_of_the_sides_own_rolls_again_even_a_second_time():
    fight = Fight([HERO], [CHIEF], west_side={"luck": 2}).activate("hero").do(Shoot("chief"))
    fight.do(Dive(False), (6, 1), (4, 2)).do(RollAgain(True), (6, 0))
    assert fight.asked == "luck"
    fight.do(RollAgain(True), (6, 3), (5, 1), (4, 1))
    assert (fight.asked, fight.state.luck_spent) == ("act", (2, 0))


def test_a_defender_may_roll_again_and_declining_costs_nothing():
    fight = Fight([HERO], [CHIEF], east_side={"luck": 1}).activate("hero").do(Shoot("chief"))
    fight.do(Dive(False), (6, 1), (4, 0)).do(RollAgain(False), (5, 4), (4, 0))
    assert (fight.battle.decision.side, fight["chief"].vit) == (1, 8)
    assert fight.do(RollAgain(True), (4, 3))["chief"].vit == 7


def test_luck_can_win_the_initiative():
    fight = begun([HERO], [CHIEF], (10, 1), (7, 2), west_side={"luck": 1}).do(RollAgain(True), (10, 3))
    assert (fight.asked, fight.battle.decision.side) == ("first", 0)


def test_luck_can_save_a_life_and_then_a_prisoner():
    fight = Fight([HERO], [unit("warrior", (30, 10))], east_side={"luck": 2}).activate("hero")
    fight.do(Shoot("warrior"), (6, 1), (5, 0)).do(RollAgain(False), (5, 1), (3, 0)).do(RollAgain(False), "1")
    fight.do(RollAgain(True), "5", "2").do(RollAgain(True), "6")
    assert fight.battle.result.fates["warrior"] == ("wounded",)


def test_the_offer_of_luck_does_not_show_a_blinds_dice():
    fight = Fight(
        [HERO], [unit("chief", (20, 10), blind=True)], [patch("scrub", 18, 8, 22, 12)], west_side={"luck": 1}
    )
    fight.activate("hero").do(Spot("Blind 1"), (5, 0), (4, 3))
    assert fight.battle.view(0).decision.roll.against.faces == ()


def surprised(*rolls, luck=0, **surprise):
    def terms(plain):
        return replace(plain, surprise=replace(plain.surprise, **surprise))

    east, bush = [CHIEF, unit("warrior", (20, 10), blind=True)], [patch("scrub", 18, 8, 22, 12)]
    more = {"terrain": bush, "surprise": {"side": "west", "stealth": 6}, "west_side": {"luck": luck}}
    return begun([HERO], east, *rolls, terms=terms, **more)


@pytest.mark.parametrize(
    ("goals", "readiness", "first", "ap"),
    [(0, "caught", 1, 5), (1, "startled", 1, 10), (3, "startled", 1, 10), (6, "forewarned", 0, 10)],
)
def test_surprise_settles_who_goes_first(goals, readiness, first, ap):
    fight = surprised((5, goals), (6, 3))
    assert (fight.state.readiness, fight.asked, fight.battle.decision.side) == (readiness, "activate", first)
    assert ("warrior" in fight.state.units) == (readiness == "forewarned")
    assert fight.activate("hero").ap == ap


def test_a_ready_side_rolls_for_initiative_and_a_known_surprise_is_not_rolled():
    assert surprised((5, 4), (6, 3), (10, 1), (7, 0)).asked == "first"
    assert surprised(known="caught")["hero"].ap_lost == 5


def test_a_soldier_and_a_mercenary_each_allow_one_more_roll_before_luck_and_the_last_stands():
    fight, offers = surprised((5, 2), (6, 3), luck=1, second_chances=("soldier", "mercenary")), []
    for goals in (4, 1, 0):
        offers.append(fight.battle.decision.thanks_to)
        fight.do(RollAgain(True), (5, goals))
    assert offers == ["soldier", "mercenary", "Luck"]
    assert (fight.state.readiness, fight.state.luck_spent) == ("caught", (1, 0))
    fight.refuses(EndActivation(), "Not now")
