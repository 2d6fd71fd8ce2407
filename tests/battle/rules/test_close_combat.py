import math

import pytest

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight as Strike
from skirmish.battle.actions.measured_strike import MeasuredStrike
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.engine.events import Rolled
from tests.staging import Fight, file_of, patch, unit


def test_damage_is_strength_and_weapon_and_cover_does_not_count():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (11.01, 10))], [patch("rocks", 0, 0, 20, 20)])
    fight.activate("hero").do(Strike("chief"), (5, 1), (4, 0), (5, 3), (4, 1), (4, 0), (5, 0))
    assert (fight["chief"].vit, fight.ap) == (6, 7)


def test_it_needs_contact():
    Fight([unit("hero", (10, 10))], [unit("chief", (11.02, 10))]).activate("hero").refuses(
        Strike("chief"), "contact"
    )


def test_everyone_can_fight_unarmed():
    fight = Fight([unit("askari", (10, 10))], [unit("chief", (11, 10))]).activate("askari")
    assert fight.do(Strike("chief"), (3, 1), (4, 0), (3, 1), (4, 0), (4, 0), (3, 0))["chief"].vit == 7


@pytest.mark.parametrize(("rules", "figures"), [({}, (0,)), ({"close_combat": {"reach": 2}}, (0, 1))])
def test_only_a_house_rule_lets_figures_out_of_contact_take_part(rules, figures):
    fight = Fight([unit("warrior", (10, 10), (8, 10), (6.9, 10))], [unit("chief", (11, 10))], rules=rules)
    assert fight.activate("warrior").plan(Strike("chief")).strike.figures == figures


def test_a_prone_target_and_up_to_two_friends_add_dice():
    friends = [unit("askari", place, id=f"f{k}") for k, place in enumerate([(12, 10), (11, 11), (11, 9)])]
    fight = Fight([unit("hero", (10, 10)), *friends], [unit("chief", (11, 10))]).set("chief", prone=True)
    fight.activate("hero").do(Strike("chief"), (5 + 1 + 2, 0), (4, 0), (4 - 1, 0), (5, 0))
    blow, answer = (str(event.throw.pool) for event in fight.events if isinstance(event, Rolled))
    assert blow == "Agility 5, prone target +1, friends in contact +2"
    assert answer == "Agility 4, prone −1"


def test_a_measured_strike_adds_a_die_for_every_two_mind_and_a_sabre_fells_two():
    fight = Fight([unit("hero", (10, 10))], [unit("askari", *file_of(11, 10, 6))]).activate("hero")
    fight.do(MeasuredStrike("askari"), (5 + 2, 1), (3, 0), (5, 9), (3, 0), (4 - 2, 2))
    assert (fight["askari"].size, fight.ap) == (4, 5)
    fight = Fight([unit("warrior", (10, 10))], [unit("chief", (11, 10))]).activate("warrior")
    fight.refuses(MeasuredStrike("chief"), "Irregulars may not")


def rush(x, terrain=(), west=None):
    return Fight(west or [unit("warrior", (10, 10))], [unit("chief", (x, 10))], terrain).activate("warrior")


@pytest.mark.parametrize(
    ("x", "terrain", "ap"),
    [(13, [], 5), (19, [], 6.4), (21, [], 8), (17, [patch("scrub", 12, 0, 15, 20)], 7.2)],
)
def test_a_charge_costs_80_percent_of_the_move_and_at_least_five_and_adds_two_damage_dice(x, terrain, ap):
    fight = rush(x, terrain).do(Charge("chief"), (3, 1), (4, 0), (3 + 1 + 2, 0), (4, 0), (4, 0), (3, 0))
    assert fight.ap == pytest.approx(8 - ap)
    assert fight["warrior"].places[0] == pytest.approx((x - 1, 10))
    fight.refuses(Strike("chief"), "only once")


@pytest.mark.parametrize(
    ("x", "terrain", "reason"),
    [
        (12.9, [], "a run of 2"),
        (21.1, [], "8.08 AP"),
        (11, [], "in close combat"),
        (18, [patch("rocks", 9, 9, 10.5, 11)], "start in hard cover"),
        (18, [patch("boma", 13, 0, 13.5, 20)], "through hard cover"),
        (18, [patch("river", 13, 0, 14, 20)], "no clear straight line"),
        (18, [patch("hut", 13, 9, 14, 11)], "out of sight"),
    ],
)
def test_a_barred_charge_says_why(x, terrain, reason):
    rush(x, terrain).refuses(Charge("chief"), reason)


def test_the_others_follow_as_far_as_the_units_ap_carry_them_and_it_pays_for_the_dearest():
    west = [unit("warrior", (10, 10), (9, 11), (5, 10))]
    fight = rush(19, [], west)
    plan = fight.plan(Charge("chief"))
    assert math.dist(*plan.paths[2]) == pytest.approx(8 / 0.8, abs=0.05)
    assert plan.ap == pytest.approx(8, abs=0.05)
    assert plan.strike.figures == (0, 1)


def test_a_soliloquy_takes_the_margin_in_ap_and_forces_a_check():
    fight = Fight([unit("hero", (10, 10))], [unit("askari", (19, 10))]).activate("hero")
    assert fight.do(Soliloquy("askari"), (5, 7), (4, 1), (4, 2)).ap == 7
    assert fight.activate("askari").ap == 7 - 4
    assert fight.activate("askari").ap == 7


def test_a_soliloquy_is_for_characters_within_eight_inches():
    fight = Fight([unit("hero", (10, 10))], [unit("askari", (19.1, 10))])
    fight.activate("hero").refuses(Soliloquy("askari"), "carries 8")
    fight.activate("askari").refuses(Soliloquy("hero"), "Only a character")


def test_a_soliloquy_forces_no_check_on_the_broken():
    fight = Fight([unit("hero", (10, 10))], [unit("askari", (15, 10))]).set("askari", broken=True)
    assert fight.activate("hero").do(Soliloquy("askari"), (5, 2), (4, 0))["askari"].ap_lost == 2


def test_a_group_steps_into_contact_though_one_of_it_is_walled_in():
    walls = [patch("cliff", 16, 8, 17.4, 12), *(patch("cliff", 17.4, y, 19, y + 1.4) for y in (8, 10.6))]
    west = [unit("warrior", (18, 10), (19.6, 11.2), (20.8, 11.2))]
    fight = Fight(west, [unit("chief", (22.2, 11.2)), unit("doctor", (19.2, 10))], walls).activate("warrior")
    fight.do(Strike("chief").approach(fight.battle.view(0)))
    assert fight.plan(Strike("chief"))


def test_a_soliloquy_is_resisted_by_courage_dice():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", *file_of(17, 10, 10))]).activate("hero")
    against = fight.plan(Soliloquy("warrior")).test.against
    assert against.dice > fight["warrior"].profile.rs and "safety in numbers" in str(against)
