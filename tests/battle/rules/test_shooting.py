import pytest

from skirmish.battle.actions.concentrated_fire import ConcentratedFire
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.precision_attack import PrecisionAttack
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.rules.attacks import hit_test
from tests.staging import Fight, file_of, patch, unit


def pools(fight, action):
    plan = fight.plan(action)
    test = hit_test(plan.then, plan.strike)
    return str(test.pool), str(test.against)


def duel(x=30, terrain=()):
    return Fight([unit("hero", (10, 10))], [unit("chief", (x, 10))], terrain).activate("hero")


def test_a_shot_goes_to_hit_then_to_damage_with_a_die_for_each_two_goals_of_margin():
    fight = duel().do(Shoot("chief"))
    fight.do(Dive(False), (6, 6), (4, 1), (5 + 2, 4), (4, 1))
    assert (fight["chief"].vit, fight.ap) == (5, 7)
    fight.refuses(Shoot("chief"), "only once")


def test_a_tie_misses():
    assert duel().do(Shoot("chief")).do(Dive(False), (6, 3), (4, 3))["chief"].vit == 8


@pytest.mark.parametrize(
    ("x", "terrain", "against"),
    [
        (23, [], "Agility 4, close range −1"),
        (23.01, [], "Agility 4"),
        (35, [], "Agility 4"),
        (30, [patch("scrub", 29, 0, 31, 20)], "Agility 4, soft cover +1"),
        (30, [patch("boma", 20, 0, 21, 20), patch("scrub", 29, 0, 31, 20)], "Agility 4, hard cover +2"),
        (30, [patch("boma", 12, 0, 13, 20)], "Agility 4"),
        (30, [patch("boma", 12, 0, 13.1, 20)], "Agility 4, hard cover +2"),
    ],
)
def test_range_and_cover_change_the_defence(x, terrain, against):
    assert pools(duel(x, terrain), Shoot("chief")) == ("Agility 5, rifle +1", against)


@pytest.mark.parametrize(
    ("x", "terrain", "reason"),
    [
        (35.01, [], "carries 24"),
        (30, [patch("hut", 19, 9, 20, 11)], "out of sight"),
        (30, [patch("jungle", 15, 0, 19.1, 20), patch("rocks", 20, 0, 21, 20)], "out of sight"),
        (11, [], "out of close combat"),
    ],
)
def test_a_barred_shot_says_why(x, terrain, reason):
    duel(x, terrain).refuses(Shoot("chief"), reason)


def test_nobody_shoots_into_close_combat():
    fight = Fight([unit("hero", (10, 10)), unit("guard", (20, 11))], [unit("chief", (20, 10))]).activate(
        "hero"
    )
    fight.refuses(Shoot("chief"), "into close combat")


def test_lying_prone_costs_the_shooter_a_die_and_gives_the_target_two():
    fight = duel().set("hero", prone=True).set("chief", prone=True)
    assert pools(fight, Shoot("chief")) == ("Agility 5, rifle +1, prone −1", "Agility 4, prone +2")
    assert fight.do(Shoot("chief"), (5, 0), (6, 0)).asked == "act"


def test_a_character_may_dive_and_is_then_prone():
    fight = duel().do(Shoot("chief"))
    assert (fight.asked, fight.battle.decision.side) == ("dive", 1)
    assert fight.do(Dive(True), (6, 0), (6, 0))["chief"].prone


def test_irregulars_always_dive_and_are_up_again_after_a_miss():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", (30, 10))]).activate("hero")
    assert "dived" in fight.do(Shoot("warrior"), (6, 0), (3 + 2, 0)).changes
    assert not fight["warrior"].prone


def test_only_figures_in_range_take_part_and_each_fells_one_of_the_nearest():
    west, east = [unit("askari", (10, 10), (10, 11), (5, 10))], [unit("warrior", *file_of(26, 7, 6))]
    fight = Fight(west, east).activate("askari")
    fight.do(Shoot("warrior"), "411" * 2, "11111" * 2, "6666" * 2, "111" * 2, (1 + 3 - 2, 2))
    assert [place for _, place in fight["warrior"].fallen] == [(26, 10), (26, 11.5)]


def test_figures_that_nobody_sees_do_not_fall():
    west, east = [unit("askari", *file_of(10, 10, 3, 1))], [unit("warrior", (20, 11), (20, 14), (20, 15))]
    fight = Fight(west, east, [patch("hut", 17, 12.5, 19, 17)]).activate("askari")
    fight.do(Shoot("warrior"), "411" * 3, "11111" * 3, "6666" * 3, "111" * 3, (1, 2))
    assert fight["warrior"].figures == (1, 2)


@pytest.mark.parametrize(("sheltered", "against"), [(1, "Agility 3"), (2, "Agility 3, soft cover +1")])
def test_a_group_has_the_cover_of_at_least_half_its_figures(sheltered, against):
    scrub = patch("scrub", 29.5, 9, 31, 9.5 + 1.5 * sheltered)
    fight = Fight([unit("hero", (10, 10))], [unit("askari", *file_of(30, 10, 4))], [scrub]).activate("hero")
    assert pools(fight, Shoot("askari"))[1] == against


def test_a_house_rule_pools_a_groups_shots_into_one_roll():
    west, east = [unit("askari", *file_of(10, 10, 3))], [unit("chief", (24, 10))]
    fight = Fight(west, east, rules={"groups": {"attack": "pooled"}}).activate("askari").do(Shoot("chief"))
    assert fight.do(Dive(False), (3 + 2, 1), (4, 0), (4, 2), (4, 0))["chief"].vit == 6


def volley(profile="askari", figures=3):
    return Fight([unit(profile, *file_of(10, 10, figures))], [unit("chief", (24, 10))]).activate(profile)


def test_a_precision_attack_costs_five_ap_and_adds_a_die_to_hit_for_every_two_mind():
    assert volley().do(PrecisionAttack("chief")).do(Dive(False), (3 * (3 + 1), 0), (3 * 4, 0)).ap == 2
    assert duel().do(PrecisionAttack("chief")).do(Dive(False), (5 + 1 + 2, 0), (4, 0)).ap == 5


def test_concentrated_fire_costs_six_ap_adds_two_dice_to_hit_and_bars_moving():
    fight = volley().do(ConcentratedFire("chief"))
    assert fight.do(Dive(False), (3 * (3 + 2), 1), (3 * 4, 0), (4, 0), (4, 0)).ap == 1
    fight.refuses(fight.step(1), "cannot move")
    fight = volley()
    fight.do(fight.step(1)).refuses(ConcentratedFire("chief"), "has moved")
    volley(figures=1).refuses(ConcentratedFire("chief"), "2 or more figures")
    duel().refuses(ConcentratedFire("chief"), "Only a group")


@pytest.mark.parametrize("special", [PrecisionAttack, ConcentratedFire])
def test_irregulars_have_no_special_shots(special):
    volley("levy").refuses(special("chief"), "Irregulars may not")


@pytest.mark.parametrize(("goals", "status"), [(3, "fighting"), (2, "down")])
def test_at_no_vitality_a_character_checks_resolve_for_three_goals(goals, status):
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (30, 10)), unit("askari", (45, 45))])
    fight.set("chief", vit=2).activate("hero").do(Shoot("chief"))
    fight.do(Dive(False), (6, 1), (4, 0), (5, 9), (4, 0), (4, goals))
    assert (fight["chief"].vit, fight["chief"].status) == (0, status)


def test_the_next_wound_puts_it_down_with_no_check():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (30, 10)), unit("askari", (45, 45))])
    fight.set("chief", vit=0).activate("hero").do(Shoot("chief"))
    assert fight.do(Dive(False), (6, 1), (4, 0), (5, 1), (4, 0))["chief"].status == "down"
