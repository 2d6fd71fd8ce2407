import pytest

from skirmish.battle.engine.events import Attacked
from tests.abilities.troops import fight_with, odds, spears, veteran
from tests.actions import a
from tests.staging import unit


def test_it_rolls_for_each_figure_that_its_circle_touches():
    def rolls(across):
        return odds(
            fight_with([f"blast {across}"], foes=[spears(count=8)]).activate("ours"), a.Shoot("warrior")
        ).rolls

    assert [rolls(across) for across in (1, 3, 4, 12)] == [1, 3, 5, 8]


def test_only_those_under_it_fall_and_as_many_as_the_odds_say():
    fight, shot = fight_with(["blast 3"], friends=[unit("doctor", (2, 40))], seed=1), a.Shoot("warrior")
    expected, under = odds(fight.activate("ours"), shot).expected_wounds, fight.plan(shot).strike.exposed
    fallen = [{figure for figure, _ in fight["warrior"].fallen} for _ in fight.repeat(shot, 300)]
    assert set().union(*fallen) == set(under)
    assert sum(map(len, fallen)) / len(fallen) == pytest.approx(expected, abs=0.15)


def test_it_catches_a_second_unit_and_no_bodyguard_can_step_in():
    foes = [unit("chief", (24, 10)), unit("guard", (24, 11.5))]
    fight = fight_with(["blast 3", "reload 5"], foes=foes, seed=1).activate("ours").do(a.Shoot("chief"))
    while fight.asked == "dive":
        fight.do(a.Dive(False))
    strikes = [entry.event.strike for entry in fight.battle.log if isinstance(entry.event, Attacked)]
    assert [(strike.target, strike.bystander) for strike in strikes] == [("chief", False), ("guard", True)]
    assert fight["ours"].empty == (("gun", 5),)


def test_it_is_never_laid_on_a_friend():
    fight = fight_with(["blast 6"], friends=[unit("doctor", (21, 10))], foes=[unit("chief", (24, 10))])
    fight.activate("ours").refuses(a.Shoot("chief"), "would touch a friend")


def test_the_veteran_prefers_the_crowd():
    loose = unit("warrior", *[(22, 2 + 2.9 * k) for k in range(3)], id="loose")
    fight = fight_with(["blast 3", "move or fire"], ["crew 3"], foes=[loose, spears(23, 13, 3)], seed=1)
    assert veteran(fight, "ours")[0].target == "warrior"
