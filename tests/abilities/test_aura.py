from skirmish.battle.rules.courage import courage_test
from tests.abilities.troops import fight_with
from tests.staging import unit


def near(aura, inches, *more):
    return fight_with(own=[aura], friends=[unit("askari", (10, 11 + inches)), *more])


def courage(fight, name="askari"):
    return str(courage_test(fight.state, fight[name]).pool)


def test_friends_within_it_have_its_dice_by_name_while_it_is_unbroken():
    aura = '+2 morale to friends within 4"'
    assert "aura of courage (Ours) +2" in courage(near(aura, 4))
    assert "aura" not in courage(near(aura, 4.1)) + courage(near(aura, 4), "ours")
    assert "aura" not in courage(near(aura, 4).set("ours", broken=True))


def test_two_of_a_sort_do_not_add_up():
    assert courage(near("aura +1 courage", 2, unit("ours", (12, 13), id="twin"))).count("aura") == 1


def test_ap_go_to_those_who_begin_within_it():
    assert [near("aura +1 AP within 4", inches).activate("askari").ap for inches in (4, 5)] == [8, 7]
