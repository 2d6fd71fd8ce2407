import pytest

from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.goals import goal_of, goal_words
from tests.staging import Fight, file_of, patch, unit


def felled(fight, name, count):
    was = fight[name]
    fallen = tuple(zip(was.figures[:count], was.places[:count], strict=True))
    status = "down" if count == was.size else "fighting"
    return fight.set(
        name, figures=was.figures[count:], places=was.places[count:], fallen=fallen, status=status
    )


def end_round(fight, *rolls):
    last, *others = [name for name, unit in fight.state.units.items() if unit.fighting]
    for name in others:
        fight.set(name, done=True)
    return fight.activate(last).do(EndActivation(), *rolls).battle.result


def lines(*more_west, **more):
    return Fight([unit("askari", *file_of(5, 5, 3)), *more_west], [unit("levy", *file_of(40, 5, 3))], **more)


def test_a_side_with_nobody_left_loses_at_once():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", (30, 10))]).activate("hero")
    result = fight.do(Shoot("warrior"), (6, 1), (5, 0), (5, 1), (3, 0), "2").battle.result
    assert (result.winner, result.ending, result.fates) == (
        0,
        "nobody-left",
        {"hero": ("fit",), "warrior": ("dead",)},
    )
    fight.refuses(EndActivation(), "over")


def second_round(*more_west):
    """The first in which a side can give way."""
    fight = lines(*more_west)
    fight.state.round = 2
    return fight


def test_a_side_that_gives_way_loses_at_the_end_of_the_round_and_the_wounded_may_be_captured():
    result = end_round(felled(second_round(), "askari", 2), "3", "3", "6", "4")
    assert (result.winner, result.ending) == (1, "losses")
    assert result.fates["askari"] == ("captured", "wounded", "fit")


def test_unarmed_followers_do_not_count_towards_that():
    fight = second_round(unit("bearer", *file_of(8, 5, 10)), unit("bearer", *file_of(10, 5, 10), id="more"))
    assert end_round(fight.set("bearer", status="fled").set("more", status="fled"), (5, 1), (5, 0)) is None


def test_if_both_have_lost_that_much_it_is_a_draw_and_nobody_is_captured():
    result = end_round(felled(felled(second_round(), "askari", 2), "levy", 2), "1", "3", "3", "3")
    assert result.winner is None
    assert result.fates == {"askari": ("dead", "wounded", "fit"), "levy": ("wounded", "wounded", "fit")}


def test_at_the_round_limit_the_better_score_wins_figure_by_figure():
    fight = felled(lines(rounds=1), "levy", 1)
    result = end_round(fight, "1")
    assert (result.winner, result.ending) == (0, "round-limit")
    assert result.scores == pytest.approx((fight["levy"].roster.points / 3, 0))
    assert end_round(lines(rounds=1)).winner is None


def test_a_doctor_who_is_up_adds_one():
    fight = felled(lines(unit("doctor", (8, 8)), rounds=1), "askari", 1)
    assert end_round(fight, "2", "6").fates["askari"][0] == "wounded"
    fight = felled(lines(unit("doctor", (8, 8)), unit("hero", (9, 9)), rounds=1), "askari", 1)
    assert end_round(fight.set("doctor", status="fled"), "2").fates["askari"][0] == "dead"


@pytest.mark.parametrize(("vit", "fate"), [(5, "fit"), (4, "wounded")])
def test_a_character_at_half_vitality_is_wounded(vit, fate):
    assert end_round(lines(unit("chief", (8, 8)), rounds=1).set("chief", vit=vit)).fates["chief"] == (fate,)


def test_those_who_surrender_are_captured():
    result = lines().do(Surrender()).battle.result
    assert (result.winner, result.fates["askari"]) == (1, ("captured",) * 3)


def test_withdrawal_is_safe_but_gives_up_the_field():
    fight = lines().activate("askari")
    result = fight.do(Leave(fight.step(-4.5).paths)).battle.result
    assert (result.winner, result.ending, result.fates["askari"]) == (1, "withdrawal", ("fit",) * 3)


def test_a_side_with_too_few_left_to_get_through_is_told_so_and_its_enemy_is_not():
    west = [unit("askari", *file_of(45, 30, 2)), unit("bearer", *file_of(45, 40, 2)), unit("hero", (5, 5))]
    fight = Fight(west, [unit("chief", (20, 5))], west_side={"goal": "break-through"})
    assert goal_words(fight.set("bearer", status="fled").state, 0) == "get 3 figures off the east edge"
    fight.set("hero", status="captured")
    assert goal_words(fight.state, 0) == "beat the enemy (there is no getting through now)"
    assert goal_words(fight.state, 0, own=False) == "get 50% of their figures off the east edge"


def test_a_side_wins_when_enough_of_it_is_through():
    west = [unit("askari", *file_of(45, 30, 2)), unit("bearer", *file_of(45, 40, 2)), unit("hero", (5, 5))]
    fight = Fight(west, [unit("chief", (20, 5))], west_side={"goal": "break-through"}).activate("askari")
    assert fight.do(Leave(fight.step(2.5).paths)).battle.result is None
    result = (
        fight.activate("bearer").do(Leave(fight.step(2.5).paths), "6").battle.result
    )  # the hero is chased
    assert (result.winner, result.ending) == (0, "goal")


@pytest.mark.parametrize(
    ("east", "earned"),
    [
        (unit("chief", (13.6, 10)), (7, 0)),
        (unit("chief", (13.5, 10)), (0, 0)),
        (unit("chief", (13, 10), blind=True), (7, 0)),
    ],
)
def test_an_objective_scores_for_the_only_side_near_it_and_a_blind_holds_nothing(east, earned):
    more = {"objectives": [{"at": [10, 10], "points": 7}], "west_side": {"goal": "hold"}, "rounds": 1}
    fight = Fight([unit("askari", (8, 10))], [east], [patch("scrub", 12, 8, 15, 12)], **more)
    end_round(fight)
    assert (goal_of(fight.state, 0).score(), goal_of(fight.state, 1).score()) == earned
