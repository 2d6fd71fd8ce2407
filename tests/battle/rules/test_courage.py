import pytest

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.rules.courage import courage_test
from tests.staging import Fight, file_of, patch, unit

FAR = unit("chief", (45, 45))


@pytest.mark.parametrize(
    ("profile", "figures", "dice"), [("askari", 10, 4), ("warrior", 1, 1), ("warrior", 8, 6), ("levy", 2, 2)]
)
def test_irregulars_lose_two_dice_and_gain_up_to_five_for_numbers(profile, figures, dice):
    fight = Fight([unit(profile, *file_of(10, 10, figures))], [FAR])
    assert courage_test(fight.state, fight[profile]).pool.dice == dice


@pytest.mark.parametrize(("x", "broken", "dice"), [(21, False, 5), (21.1, False, 4), (21, True, 4)])
def test_an_unbroken_leader_adds_a_die_within_two_inches_for_each_die_of_its_mind(x, broken, dice):
    fight = Fight([unit("askari", (10, 10)), unit("hero", (x, 10))], [FAR]).set("hero", broken=broken)
    assert courage_test(fight.state, fight["askari"]).pool.dice == dice
    assert courage_test(fight.state, fight["hero"]).pool.dice == 5


def shot(figures, felled, *check, **already):
    west, east = [unit("levy", *file_of(10, 10, 4))], [unit("askari", *file_of(22, 10, figures)), FAR]
    fight = Fight(west, east).set("askari", **already).activate("levy").do(Shoot("askari"))
    hits, harm = ("411" * 4, "111" * 4), ("4111" * felled + "1111" * (4 - felled), "111" * 4)
    return fight.do(Dive(False), *hits, *harm, *check)["askari"]


@pytest.mark.parametrize(
    ("figures", "felled", "dice"), [(10, 1, 4), (10, 2, 4), (10, 3, 2), (4, 1, 2), (4, 2, 1)]
)
def test_a_group_checks_at_any_loss_with_two_dice_fewer_for_each_full_quarter(figures, felled, dice):
    assert shot(figures, felled, (dice, 1)).broken
    assert not shot(figures, felled, (dice, 2)).broken


def test_a_group_that_is_hit_but_loses_nobody_does_not_check():
    assert not shot(4, 0).broken


@pytest.mark.parametrize(("wounds", "check"), [(3, []), (4, [(4, 1)])])
def test_a_character_checks_at_a_wound_that_leaves_it_half_its_vitality(wounds, check):
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (30, 10))]).activate("hero").do(Shoot("chief"))
    assert fight.do(Dive(False), (6, 1), (4, 0), (5, wounds), (4, 0), *check)["chief"].broken == bool(check)


def test_breaking_ends_a_hold_and_a_second_failure_is_flight():
    assert shot(4, 1, (2, 0), holding="musket").holding == ""
    assert shot(4, 1, (2, 0), broken=True).status == "fled"


def test_groups_within_twelve_inches_check_when_their_leader_goes_down():
    east = [
        unit("chief", (30, 10)),
        unit("askari", (30, 23)),
        unit("warrior", (43.1, 10)),
        unit("guard", (35, 10)),
    ]
    fight = Fight([unit("hero", (10, 10))], east).set("chief", vit=0).activate("hero").do(Shoot("chief"))
    fight.do(Dive(False), (6, 1), (4, 0), (5, 1), (4, 0), (4, 1))
    assert [name for name, unit in fight.state.units.items() if unit.broken] == ["askari"]


def test_a_fearsome_enemy_forces_a_check_as_it_comes_into_contact():
    fight = Fight([unit("lion", (10, 10))], [unit("askari", (18, 10))]).activate("lion")
    assert fight.do(Charge("askari"), (4, 1), (4, 0), (3, 0))["askari"].broken


def broken(at, terrain=(), east=FAR, **more):
    west = [unit("askari", *at), unit("doctor", (3, 45))]
    return Fight(west, [east], terrain).set("askari", broken=True, **more)


def test_a_unit_that_rallies_has_half_its_ap():
    fight = broken([(20, 10)]).activate("askari", (4, 2))
    assert (fight["askari"].broken, fight.ap) == (False, 3.5)


def test_one_that_does_not_runs_for_its_own_edge_with_no_break_away_roll():
    fight = broken([(20, 10), (20, 12)], east=unit("chief", (21, 10))).activate("askari", (4, 1))
    assert [round(x, 3) for x, _ in fight["askari"].places] == [13, 13]
    assert fight["askari"].done


def test_those_who_run_go_ahead_of_one_in_the_jungle_as_far_as_the_chain_allows():
    fight = broken([(20, 10), (20, 12)], [patch("jungle", 0, 11.4, 30, 48)]).activate("askari", (4, 1))
    assert fight["askari"].places[0] == pytest.approx((13, 10), abs=0.01)


def test_the_log_says_that_a_broken_unit_which_passes_a_check_is_still_broken():
    fight = Fight([unit("lion", (10, 10))], [unit("askari", (18, 10))]).set("askari", broken=True)
    fight.activate("lion").do(Charge("askari"), (4, 2), (4, 0), (3, 0))
    assert fight["askari"].broken
    assert any(line.endswith("needing 2: did not flee, but is still broken.") for line in fight.told())


def test_it_stands_up_first_and_has_fled_when_it_leaves():
    fight = broken([(10, 10)], prone=True).activate("askari", (4, 0))
    assert fight["askari"].places[0] == pytest.approx((5, 10))
    assert fight.activate("askari", (4, 0))["askari"].status == "fled"


def test_a_rout_is_in_the_log_before_a_held_shot_stops_it():
    fight = broken([(20, 10)], east=unit("levy", (20, 18))).set("levy", holding="musket")
    fight.activate("askari", (4, 0))
    logged = [u for entry in fight.battle.log for u in entry.changed if u.id == "askari"]
    assert fight.state.asked.side == 1 and logged[-1].routed


def test_cut_off_from_its_own_edge_it_takes_the_nearest():
    fight = broken([(20, 10)], [patch("river", 10, -1, 12, 49)]).activate("askari", (4, 0))
    assert fight["askari"].places[0] == pytest.approx((20, 3))


def test_with_no_way_out_it_cowers_and_is_captured_on_contact():
    moat = [
        patch("lake", *box) for box in [(10, 7, 30, 8), (10, 12, 30, 13), (10, 5, 11, 15), (29, 5, 30, 15)]
    ]
    fight = broken([(12, 10)], moat, unit("chief", (17, 10))).activate("askari", (4, 0))
    assert fight["askari"].cowering
    assert fight.activate("chief").do(fight.step(-4))["askari"].status == "captured"


def test_a_character_can_break_too():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (15, 10))]).activate("hero")
    assert fight.do(Soliloquy("chief"), (5, 1), (4, 0), (4, 1))["chief"].broken
