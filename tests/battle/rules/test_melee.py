"""Who takes part in close combat, the blow in return, and giving ground."""

from itertools import pairwise

import pytest

from skirmish.battle.engine.events import Attacked
from skirmish.battle.engine.position import gap
from skirmish.rules.files import SHIPPED_SETS
from skirmish.table.placing import straggle
from tests.actions import a
from tests.staging import Fight, file_of, patch, unit

FAR = unit("doctor", (45, 45))
every_set = pytest.mark.parametrize("rules", [{"base": name} for name in SHIPPED_SETS], ids=SHIPPED_SETS)
MISS = ((4, 0), (4, 0))


def duel(terrain=(), enemy="chief"):
    west, east = [unit("chief", (10, 10), id="ours")], [unit(enemy, (11, 10), id="theirs"), FAR]
    return Fight(west, east, terrain).activate("ours")


def test_only_figures_in_contact_strike_and_fall():
    ours, theirs = (
        unit("warrior", (10, 10), (10, 11.5), (9, 10)),
        unit("askari", (11, 10), (12, 10), (12, 11.5)),
    )
    strike = Fight([ours], [theirs]).activate("warrior").plan(a.Fight("askari")).strike
    assert (strike.figures, strike.exposed) == ((0,), (0,))


def test_a_sweeping_weapon_reaches_the_next_rank():
    fight = Fight([unit("hero", (10, 10))], [unit("askari", (11, 10), (12, 10), (13, 10))])
    assert fight.activate("hero").plan(a.Fight("askari")).strike.exposed == (0, 1)


def test_the_target_strikes_back_and_the_loser_falls_back():
    fight = duel().do(a.Fight("theirs"), (4, 1), (4, 0), (5, 1), (4, 0), (4, 1), (4, 0), (5, 2), (4, 0))
    assert (fight["ours"].vit, fight["theirs"].vit) == (6, 7)
    assert fight["ours"].places[0] == pytest.approx((7, 10))
    assert fight["theirs"].places == ((11, 10),)


@pytest.mark.parametrize(("ward", "ends"), [((12, 11.5), 11), ((30, 30), 14)])
def test_a_bodyguard_gives_no_ground_while_it_has_a_ward_at_hand(ward, ends):
    east = [unit("guard", (11, 10)), unit("doctor", ward)]
    fight = Fight([unit("chief", (10, 10))], east).activate("chief")
    fight.do(a.Fight("guard"), (4, 1), (3, 0), (5, 1), (5, 0), (3, 0), (4, 0))
    assert fight["guard"].places[0] == pytest.approx((ends, 10))


def test_level_wounds_leave_both_in_contact():
    fight = duel().do(a.Fight("theirs"), *MISS, *MISS)
    assert fight.state.in_contact(fight["ours"])


def test_a_unit_strikes_back_once_a_round():
    fight = duel().do(a.Fight("theirs"), *MISS, *MISS).activate("ours").do(a.Fight("theirs"), *MISS)
    assert sum(isinstance(event, Attacked) for event in fight.events) == 1


def test_the_broken_do_not_strike_back():
    fight = duel().set("theirs", broken=True).do(a.Fight("theirs"), (4, 1), (4, 0), (5, 1), (4, 0))
    assert gap(fight["ours"], fight["theirs"]) == pytest.approx(3)


def test_nobody_falls_back_through_a_cliff():
    fight = duel([patch("cliff", 12.8, 0, 14, 20)]).set("theirs", struck_back=True)
    fight.do(a.Fight("theirs"), (4, 1), (4, 0), (5, 1), (4, 0))
    assert fight["theirs"].places[0][0] <= 12.3
    assert not fight.state.in_contact(fight["ours"])


def test_an_animal_gives_no_ground():
    fight = duel(enemy="beast").do(a.Fight("theirs"), (4, 1), (3, 0), (5, 1), (4, 0), (3, 0), (4, 0))
    assert fight["theirs"].places == ((11, 10),)


def test_bearers_do_not_charge():
    fight = Fight([unit("bearer", *file_of(10, 10, 4))], [unit("chief", (15, 10))])
    fight.activate("bearer").refuses(a.Charge("chief"), "Unarmed henchmen do not charge")


def test_bearers_take_fright_at_a_charge_and_do_not_strike_back():
    fight = Fight([unit("chief", (10, 10))], [unit("bearer", *file_of(15, 10, 4)), FAR])
    fight.activate("chief").do(a.Charge("bearer"), (4, 3), (4, 0), (2, 0))
    assert fight["bearer"].broken


@every_set
def test_no_figure_fights_through_a_cliff(rules):
    ours = unit("warrior", (12.7, 20.6), (11.3, 19.2), (11.3, 18.1), (11.3, 17))
    theirs = unit("askari", (13.2, 19.733), (12.7, 18.2), (12.7, 17.1), (12.7, 16))
    fight = Fight([ours], [theirs], [patch("cliff", 11.9, 0, 12.1, 20)], rules=rules).activate("warrior")
    assert fight.plan(a.Fight("askari")).strike.figures == (0,)


@every_set
def test_a_bodyguard_that_the_attacker_touches_still_has_its_check(rules):
    east = [unit("hero", (11, 10)), unit("guard", (10, 11))]
    fight = Fight([unit("chief", (10, 10))], east, rules=rules).activate("chief").do(a.Fight("hero"))
    assert fight.asked == "bodyguard"
    assert fight.plan(a.Guard("guard")).strike.target == "guard"
    assert fight.plan(a.Guard("guard")).then.units["guard"].places == ((10, 11),)


@every_set
def test_a_bodyguard_meets_a_second_blow_as_it_did_the_first(rules):
    east = [unit("hero", (11, 10)), unit("guard", (11, 12))]
    fight = Fight([unit("chief", (10, 10))], east, rules=rules)
    fight.state.dice.roll = lambda dice: (4,) * dice if dice == 2 else (1,) * dice  # only its Mind scores
    for _ in range(2):
        fight.activate("chief").do(a.Fight("hero"))
        assert fight.asked == "bodyguard"
        fight.do(a.Guard("guard"))
        assert fight.state.in_contact(fight["guard"])


@every_set
def test_irregulars_dive_in_a_canoe(rules):
    east = [unit("warrior", (24, 10), afloat=True), FAR]
    fight = Fight([unit("hero", (10, 10))], east, [patch("river", 22, 0, 26, 48)], rules=rules)
    assert "dived" in fight.activate("hero").do(a.Shoot("warrior"), (6, 0), (3 + 2, 0)).changes


@every_set
@pytest.mark.parametrize("rocks", [patch("rocks", 11.5, 10.8, 14, 20), patch("rocks", 12, 10.6, 19, 30)])
def test_a_charge_past_rocks_keeps_its_group_together(rules, rocks):
    group = unit("warrior", *file_of(10, 10, 4, 1.2))
    fight = Fight([group], [unit("chief", (21, 10))], [rocks], rules=rules).activate("warrior")
    paths = fight.plan(a.Charge("chief")).paths
    assert straggle([path[-1] for path in paths], 0.5, 2, 6) == 0
    legs = [leg for path in paths for leg in pairwise(path)]
    assert not any(fight.state.table.crosses_hard_cover(*leg) for leg in legs)


@every_set
def test_a_charge_that_would_leave_figures_in_the_rocks_is_refused(rules):
    group = unit("warrior", *file_of(10, 10, 4, 1.2))
    fight = Fight([group], [unit("chief", (21, 10))], [patch("rocks", 8, 10.8, 12, 20)], rules=rules)
    fight.activate("warrior").refuses(a.Charge("chief"), "could not keep up")


def test_figures_far_from_the_fight_hold_their_ground():
    line = [(11, 10), (13, 10), (15.5, 10), (17.5, 10)]
    fight = Fight([unit("chief", (10, 10))], [unit("askari", *line, (12, 11.5)), FAR])
    fight.set("askari", struck_back=True).activate("chief")
    fight.do(a.Fight("askari"), (4, 1), (3, 0), (5, 1), (3, 0), (4, 2))
    assert fight["askari"].places[1:3] == ((15.5, 10), (17.5, 10))
    assert gap(fight["chief"], fight["askari"]) > 3


def test_nobody_is_driven_through_a_thorn_fence():
    fight = duel([patch("boma", 12.5, 0, 13, 20)]).set("theirs", struck_back=True)
    fight.do(a.Fight("theirs"), (4, 1), (4, 0), (5, 1), (4, 0))
    assert 11 < fight["theirs"].places[0][0] <= 12.5


def test_the_log_says_when_a_sweep_fells_more_than_one():
    east = [unit("askari", (11, 10), (12, 10), (13, 10), (14, 10)), FAR]
    fight = Fight([unit("hero", (10, 10))], east).set("askari", struck_back=True)
    fight.activate("hero").do(a.Fight("askari"), (5, 1), (3, 0), (5, 3), (3, 0), (1, 2))
    assert "Askari lost 2 figures, by the weapon's sweep." in fight.told()
