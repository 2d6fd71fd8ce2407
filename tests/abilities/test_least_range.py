import pytest

from skirmish.files.errors import BadInput
from tests.abilities.troops import fight_with, spears, veteran
from tests.actions import a


def at(inches):
    return fight_with(['min range 6"'], foes=[unit_at(inches)]).activate("ours")


def unit_at(inches, **more):
    return spears(11 + inches, count=3, **more)


def test_it_shoots_from_its_least_range_and_no_nearer():
    assert at(6).plan(a.Shoot("warrior"))
    at(5.9).refuses(a.Shoot("warrior"), 'least range of 6"')


def test_a_held_shot_is_taken_before_the_enemy_is_under_it():
    fight = at(8).do(a.Hold()).activate("warrior")
    fight.do(fight.step(-5))
    assert (
        fight.battle.decision.strike.inches == pytest.approx(6, abs=0.3)
        and fight.battle.decision.strike.inches >= 6
    )


def test_it_must_be_less_than_the_range():
    with pytest.raises(BadInput, match="less than its range"):
        fight_with(["least range 24"])


def test_the_veteran_shoots_at_the_enemy_that_it_can_reach():
    foes = [unit_at(4), spears(24, 16, id="far")]
    taken = veteran(fight_with(["least range 6", "move or fire"], ["crew 3"], foes=foes, seed=1), "ours")
    assert [action.target for action in taken if isinstance(action, a.Shoot)] == ["far"]
