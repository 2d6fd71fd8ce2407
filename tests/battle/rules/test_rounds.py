import pytest

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.choose_first import ChooseFirst
from skirmish.battle.actions.deploy import Deploy, Ready
from skirmish.battle.actions.end_activation import EndActivation
from tests.staging import begun, patch, unit

WEST = [unit("hero", (5, 5)), unit("askari", (5, 10)), unit("levy", (5, 15))]
EAST = [unit("chief", (40, 5))]


@pytest.mark.parametrize(("rolls", "chooser"), [([(10, 2), (7, 3)], 1), ([(10, 3), (7, 3)], 0)])
def test_more_goals_chooses_who_starts_and_a_tie_goes_to_the_higher_ini(rolls, chooser):
    fight = begun(WEST, EAST, *rolls)
    assert (fight.asked, fight.battle.decision.side) == ("first", chooser)


def test_a_tie_between_equals_is_rolled_again():
    fight = begun([unit("chief", (5, 5), id="ours")], EAST, (7, 1), (7, 1), (7, 0), (7, 1))
    assert fight.battle.decision.side == 1


def test_the_sides_alternate_and_the_larger_finishes():
    fight, order = begun(WEST, EAST, (10, 1), (7, 0)).do(ChooseFirst(0)), []
    for last in (False, False, False, True):
        order.append(fight.battle.decision.units[0])
        fight.do(Activate(order[-1])).do(EndActivation(), *([(10, 1), (7, 0)] if last else []))
        if len(order) == 2:
            fight.refuses(Activate("hero"), "already acted")
    assert order == ["hero", "chief", "askari", "levy"]
    assert (fight.state.round, fight["hero"].done) == (2, False)


def test_the_marked_leader_rolls_and_when_it_is_out_the_best_ini():
    west = [unit("hero", (5, 5)), unit("doctor", (5, 10), leader=True)]
    fight = begun(west, EAST, (6, 1), (7, 0)).do(ChooseFirst(0)).set("doctor", status="fled")
    fight.activate("hero").do(EndActivation()).do(Activate("chief")).do(EndActivation(), (10, 0), (7, 1))
    assert fight.battle.decision.side == 1


def test_in_order_mode_units_act_by_falling_ini_with_a_roll_off():
    fight = begun(WEST, EAST, (5, 1), (5, 1), (5, 0), (5, 2), rules={"initiative": "order"})
    assert fight.state.order == ("hero", "chief", "levy", "askari")
    fight.refuses(Activate("askari"), "order of Ini")
    assert fight.do(Activate("hero")).do(EndActivation()).battle.decision.units == ("chief",)


def deploying(**more):
    return begun(
        [unit("askari", figures=2)], [unit("chief"), unit("warrior", (7, 30))], (5, 0), (7, 1), **more
    )


def test_the_loser_of_a_roll_off_deploys_first_and_may_rearrange():
    fight = deploying()
    fight.refuses(Ready(), "still to be deployed")
    fight.do(Deploy("askari", ((3, 3), (3, 5)))).do(Deploy("askari", ((3, 4), (3, 5))))
    assert "askari" not in fight.battle.view(1).units
    assert fight.do(Ready()).battle.decision.side == 1
    assert fight.battle.view(1).units["askari"].places == ((3, 4), (3, 5))


@pytest.mark.parametrize(
    ("places", "reason"),
    [
        (((8.1, 3), (8, 5)), "deployment area"),
        (((3, 3), (3, 3.5)), "overlap"),
        (((3, 3), (3, 7)), "keeps together"),
        (((5, 30), (4, 30)), 'more than 1" from any enemy'),
        (((0.2, 3), (1, 5)), "off the table"),
        (((3, 3),), "needs 2 places"),
    ],
)
def test_a_refused_deployment_says_why(places, reason):
    deploying().refuses(Deploy("askari", places), reason)


def test_a_unit_with_no_room_stays_out():
    west, pocket = (
        [unit("hero", (20, 20)), unit("askari", figures=5)],
        {"deploy": [[1, 1], [2, 1], [2, 2], [1, 2]]},
    )
    fight = begun(west, EAST, terrain=[patch("scrub", 0, 0, 3, 3)], west_side=pocket)
    assert fight.do(Ready(), (10, 1), (7, 0))["askari"].status == "absent"
