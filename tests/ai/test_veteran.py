from collections import Counter

import pytest

from skirmish.ai.players import Player, play_out
from skirmish.battle import actions as a
from tests.staging import Fight, file_of, patch, shipped, unit


def activation(fight, name):
    """What the veteran does with one unit."""
    fight.activate(name)
    side, done = fight[name].side, []
    while fight.state.activation:
        asked = fight.battle.decision.side
        action = Player.seated("veteran", 0, asked).choose(fight.battle.view(asked))
        done += [type(action)] * (asked == side)
        fight.do(action)
    return done


def test_spearmen_charge_and_riflemen_shoot():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", *file_of(22, 10, 6))], seed=1)
    assert a.Charge in activation(fight, "warrior")
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", *file_of(32, 10, 6))], seed=1)
    assert a.Shoot in activation(fight, "hero")


def test_it_spots_what_it_cannot_shoot():
    fight = Fight(
        [unit("hero", (10, 10))], [unit("levy", (20, 10), blind=True)], [patch("scrub", 18, 5, 25, 15)], 1
    )
    assert a.Spot in activation(fight, "hero")


def test_it_advances_into_cover_under_fire():
    east = [unit("hero", (44, 20)), unit("askari", *file_of(40, 18, 6))]
    fight = Fight([unit("chief", (20, 20))], east, [patch("boma", 28, 21, 28.6, 26)], 1)
    activation(fight, "chief")
    (place,) = fight["chief"].places
    assert place[0] > 22 and fight.state.table.cover_from((40.0, 20.0), place)


def test_it_finds_the_ford_and_leaves_by_its_goal_edge():
    water = [patch("river", 20, -1, 23, 49), patch("ford", 20, 28, 23, 32)]
    fight = Fight(
        [unit("askari", *file_of(16, 20, 3))],
        [unit("doctor", (2, 46))],
        water,
        1,
        west_side={"goal": "break-through"},
    )
    for _ in range(8):
        if not fight.battle.result:
            activation(fight, "askari")
    assert fight["askari"].status == "through"


@pytest.mark.parametrize("side", [0, 1])
def test_it_beats_random_play(side):
    levels, mirror = ("veteran", "random")[:: 1 - 2 * side], shipped("mirror")
    winners = Counter(play_out(mirror.begin(seed, history=False), levels).winner for seed in range(6))
    assert winners[side] == 6


def test_it_withdraws_from_a_hopeless_fight():
    east = [unit("warrior", *file_of(x, 10, 10), id=f"band{x}") for x in (30, 33)]
    fight = Fight([unit("askari", *file_of(6, 20, 2))], east, seed=1)
    activation(fight, "askari")
    assert fight["askari"].status == "safe"
