import pytest

from skirmish.army.abilities.crew import Crew
from skirmish.army.lists import shipped_catalogue
from skirmish.draw.figures.looks import look_in_play
from skirmish.rules.files import standard_rules
from tests.abilities.troops import fight_with, odds, spears
from tests.actions import a
from tests.staging import file_of


def dice(fight):
    outlook = odds(fight.activate("ours"), a.Shoot("warrior"))
    return outlook.test.pool.dice, outlook.damage.pool.dice, outlook.rolls


@pytest.mark.parametrize("vit, men", [(8, 4), (7, 4), (6, 3), (3, 2), (1, 1), (0, 1)])
def test_a_gun_loses_a_die_of_each_and_a_figure_for_each_of_its_crew(vit, men):
    fight = fight_with(own=["Crew 4"], profile={"vit": 8}).set("ours", vit=vit)
    assert dice(fight) == (1 + men, 1 + men, 1) and look_in_play(fight["ours"], 0).crew == men


def test_a_group_that_is_a_crew_fires_one_gun():
    def manned_by(count):
        return dice(fight_with(own=["crew 3"], like="askari", at=file_of(10, 10, count, 1.6)))

    assert [manned_by(count) for count in (4, 3, 2)] == [(3, 5, 1), (3, 5, 1), (2, 4, 1)]


def test_a_crew_does_not_charge():
    fight_with(own=["crew 3"], foes=[spears(15)]).activate("ours").refuses(
        a.Charge("warrior"), "leave its gun"
    )


@pytest.mark.parametrize("name", ["maxim-gun", "swivel-gun"])
def test_the_shipped_guns_are_crewed(name):
    assert shipped_catalogue().profile(name, standard_rules()).having(Crew)
