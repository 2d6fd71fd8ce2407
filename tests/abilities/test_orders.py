from tests.abilities.troops import fight_with, odds, veteran
from tests.actions import a
from tests.staging import file_of, unit


def officer(orders='orders +2 AP within 6"', **more):
    friends = [unit("askari", (10, 13 + 2 * k), id=name) for k, name in enumerate(("one", "two", "three"))]
    return fight_with(own=[orders], friends=friends, **more).activate("ours")


def test_a_friend_has_the_ap_for_its_next_activation_only():
    fight = officer().do(a.GiveOrders("one"))
    assert fight.ap == 8 and "One was given +2 AP by orders (Ours)." in fight.told()
    assert fight.activate("one").ap == 9 and fight.do(a.EndActivation()).activate("one").ap == 7


def test_dice_from_orders_are_named_in_the_odds():
    fight = officer("orders +1 to hit").do(a.GiveOrders("one")).activate("one")
    assert "orders (Ours) +1" in str(odds(fight, a.Shoot("warrior")).test.pool)


def test_mind_sets_how_many_are_ordered_and_how_far_if_no_reach_is_given():
    officer().do(a.GiveOrders("one")).do(a.GiveOrders("two")).refuses(a.GiveOrders("three"), "Mind 5")
    officer(profile={"m": 3}).do(a.GiveOrders("one")).refuses(a.GiveOrders("two"), "1 unit")
    assert officer("orders").plan(a.GiveOrders("three"))
    officer("orders", profile={"m": 1}).refuses(a.GiveOrders("three"), "carry")


def test_orders_are_for_an_unbroken_friend_within_reach_and_do_not_add_up():
    officer('orders 3"').refuses(a.GiveOrders("two"), 'carry 3"')
    officer().refuses(a.GiveOrders("warrior"), "another of your units")
    officer().set("one", broken=True).refuses(a.GiveOrders("one"), "broken")
    officer().do(a.GiveOrders("one")).refuses(a.GiveOrders("one"), "already")


def test_the_veteran_gives_them_to_the_unit_that_they_bring_within_a_charge():
    friends = [unit("warrior", *file_of(12, 8, 6, 1.1), id="spears"), unit("bearer", (10, 12))]
    foes = [unit("askari", *file_of(31, 8, 3))]
    fight = fight_with(own=["orders +4 AP"], friends=friends, foes=foes, profile={"m": 2}, seed=1)
    assert [action.target for action in veteran(fight, "ours") if isinstance(action, a.GiveOrders)] == [
        "spears"
    ]
