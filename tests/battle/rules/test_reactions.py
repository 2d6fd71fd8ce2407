import pytest

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight as Strike
from skirmish.battle.actions.guard import Guard
from skirmish.battle.actions.hold import HeldShot, Hold
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.position import gap
from tests.staging import Fight, file_of, patch, unit


def guarded(attacker, guard_at=(22, 12), terrain=()):
    return Fight([attacker], [unit("chief", (22, 10)), unit("guard", guard_at)], terrain)


def test_a_bodyguard_takes_a_shot_with_its_own_attributes_and_the_declared_cover():
    fight = guarded(unit("hero", (10, 10)), terrain=[patch("scrub", 21, 9, 23, 11)])
    fight.activate("hero").do(Shoot("chief"))
    assert fight.battle.decision.units == ("guard",)
    fight.do(Guard("guard")).do(Dive(False), (6, 1), (3 + 1 - 1, 0), (5, 2), (5, 0))
    assert (fight["guard"].vit, fight["chief"].vit) == (7, 8)
    assert fight.activate("hero").do(Shoot("chief")).asked == "dive"  # once a round


@pytest.mark.parametrize("unfit", [{"prone": True}, {"broken": True}, {"places": ((22, 13.1),)}])
def test_a_bodyguard_must_be_standing_steady_and_near(unfit):
    fight = guarded(unit("hero", (10, 10))).set("guard", **unfit)
    assert fight.activate("hero").do(Shoot("chief")).asked == "dive"


def test_an_engaged_bodyguard_cannot_help():
    fight = Fight(
        [unit("hero", (10, 10)), unit("askari", (22, 13))], [unit("chief", (22, 10)), unit("guard", (22, 12))]
    )
    assert fight.activate("hero").do(Shoot("chief")).asked == "dive"


def test_one_goal_on_mind_intercepts_a_charge():
    fight = guarded(unit("hero", (14, 10))).activate("hero").do(Charge("chief"))
    fight.do(Guard("guard"), (2, 1), (5, 1), (3, 0), (7, 1), (5, 0), (3 + 1, 0), (5, 0))
    assert gap(fight["guard"], fight["hero"]) == pytest.approx(0, abs=1e-9)
    assert (fight["guard"].vit, fight["chief"].vit) == (8, 8)


def test_a_failed_intercept_leaves_the_blow_to_the_ward():
    fight = guarded(unit("hero", (21, 10))).activate("hero").do(Strike("chief"))
    fight.do(Guard("guard"), (2, 0), (5, 1), (4, 0), (5, 1), (4, 0), (4, 0), (5, 0))
    assert (fight["guard"].places, fight["chief"].vit) == (((22, 12),), 7)


def test_a_bodyguard_needs_room_to_intercept():
    walls = [
        patch("hut", 15, 10.55, 22.2, 11.4),
        patch("hut", 15, 8, 22.2, 9.45),
        patch("hut", 15, 8, 20.45, 11),
    ]
    fight = guarded(unit("hero", (21, 10)), (23.5, 10), walls)
    assert fight.activate("hero").do(Strike("chief"), (5, 0), (4, 0), (4, 0), (5, 0)).asked == "act"


def holding(east, terrain=()):
    return Fight([unit("askari", (10, 10), (10, 11))], east, terrain).activate("askari").do(Hold())


def test_holding_needs_five_ap_and_ends_the_activation():
    fight = Fight([unit("askari", (10, 10))], [unit("chief", (20, 20))]).activate("askari")
    fight.do(fight.step(2.5)).refuses(Hold(), "costs 5 AP")
    fight = holding([unit("chief", (20, 20))])
    assert (fight["askari"].holding, fight["askari"].done, fight.asked) == ("musket", True, "activate")
    assert not fight.activate("askari")["askari"].holding


def test_irregulars_and_those_that_have_attacked_cannot_hold():
    fight = Fight([unit("levy", (10, 10)), unit("hero", (10, 15))], [unit("warrior", (30, 15))])
    fight.activate("levy").refuses(Hold(), "Irregulars may not")
    fight.activate("hero").do(Shoot("warrior"), (6, 0), (5, 0)).refuses(Hold(), "after attacking")


def test_a_held_shot_is_taken_at_the_nearest_point_and_a_diving_mover_runs_on():
    fight = holding([unit("chief", (18, 7))]).activate("chief")
    fight.do(fight.step(0, 3.4))
    assert fight.asked == "held-shot"
    assert fight["chief"].places[0] == pytest.approx((18, 10), abs=0.01)
    fight.do(HeldShot(True)).do(Dive(True), (2 * 3, 0), (2 * (4 + 2 - 1), 0))
    assert (fight["chief"].places, fight["chief"].prone, fight["askari"].holding) == (
        ((18, 10.4),),
        False,
        "",
    )


def test_a_declined_shot_is_kept_for_the_next_move():
    fight = holding([unit("chief", (18, 7))]).activate("chief")
    assert fight.do(fight.step(0, 1)).do(HeldShot(False)).asked == "act"
    assert fight.do(fight.step(0, 1)).asked == "held-shot"


def test_no_held_shot_is_offered_out_of_sight_or_range():
    fight = holding([unit("chief", (18, 10)), unit("guard", (40, 10))], [patch("hut", 14, 5, 15, 15)])
    assert fight.activate("chief").do(fight.step(0, 1)).asked == "act"
    assert fight.activate("guard").do(fight.step(-8)).asked == "act"


def test_a_charger_is_shot_three_inches_away_and_stops_if_it_breaks():
    fight = holding([unit("warrior", (20, 10), (21, 10))]).activate("warrior").do(Charge("askari"))
    assert gap(fight["warrior"], fight["askari"]) == pytest.approx(3, abs=0.01)
    fight.do(HeldShot(True), (2 * 3, 1), (2 * (3 + 2 - 1), 0), (4, 1), (3, 0), (1, 0), (5, 0), (5, 1))
    assert fight["warrior"].broken
    assert gap(fight["warrior"], fight["askari"]) > 2.9


def test_one_who_charges_the_holders_friend_is_shot_while_still_clear_of_it():
    west = [unit("askari", (10, 10)), unit("guard", (16, 10))]
    fight = Fight(west, [unit("chief", (22, 10))])
    fight.activate("askari").do(Hold()).activate("chief").do(Charge("guard"))
    assert fight.asked == "held-shot"
    assert gap(fight["chief"], fight["guard"]) == pytest.approx(1, abs=0.02)


def test_a_charger_that_is_not_stopped_strikes_home():
    fight = holding([unit("warrior", *file_of(20, 10, 2))]).activate("warrior").do(Charge("askari"))
    volley, blows = ((2 * 3, 0), (2 * (3 + 2 - 1), 0)), ((2 * 3, 0), (2 * 3, 0))
    fight.do(HeldShot(True), *volley, *blows, *blows)
    assert gap(fight["warrior"], fight["askari"]) == pytest.approx(0, abs=1e-9)
    fight.refuses(HeldShot(True), "Not now")
    assert fight.plan(EndActivation()).ap == 0
