import pytest

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.seize import Seize
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.rules.spoils import lying_loads
from tests.ai.test_veteran import activation
from tests.staging import Fight, file_of, unit

FAR = unit("chief", (45, 45))
LOADS = [{"name": "ivory", "at": [5, 10], "within": 1, "stores": True}, {"at": [30, 30], "stores": True}]


def leave(fight, dx):
    return fight.do(Leave(fight.step(dx).paths)).battle.result


def raid(east=FAR, **more):
    west = [unit("askari", (4, 10)), unit("hero", (10, 20))]
    return Fight(west, [east], objectives=LOADS, west_side={"goal": {"kind": "raid", "loads": 1}}, **more)


def test_raiders_seize_a_load_and_win_by_carrying_it_off():
    fight = raid()
    fight.activate("hero").refuses(Seize(), "no stores within reach")
    fight.activate("chief").refuses(Seize(), "Only raiders move them")
    assert fight.activate("askari").do(Seize()).ap == 5
    fight.refuses(Seize(), "only one load")
    assert (leave(fight, -3.5).winner, fight.battle.result.ending) == (0, "goal")


def test_a_unit_that_breaks_drops_its_load_where_it_stands():
    fight = raid(unit("chief", (8, 12))).activate("askari").do(Seize())
    fight.do(fight.step(0, 2))
    assert [load.name for load, _ in lying_loads(fight.state)] == ["load 2"]
    fight.activate("chief").do(Soliloquy("askari"), (3, 1), (4 + 1, 0), (4 + 1, 0))
    assert lying_loads(fight.state)[0][1] == (4, 12)


def test_the_veteran_goes_for_the_stores_and_takes_them_home():
    fight = raid(seed=1).set("askari", places=((12.0, 4.0),))
    for _ in range(4):
        if not fight.battle.result:
            activation(fight, "askari")
    assert fight.battle.result.ending == "goal"


def rescue():
    west = [unit("hero", (8, 10)), unit("doctor", (4, 10), captive=True)]
    return Fight(west, [unit("askari", (4, 20))], west_side={"goal": "rescue"})


def test_a_captive_does_nothing_and_is_left_alone_until_a_friend_reaches_it():
    fight = rescue()
    fight.refuses(Activate("doctor"), "until a friend")
    fight.activate("askari").refuses(Shoot("doctor"), "captive")
    fight.activate("hero").do(fight.step(-2)).do(EndActivation())
    assert leave(fight.activate("doctor"), -3.5).winner == 0


def test_a_captive_who_is_not_freed_stays_a_prisoner():
    assert leave(rescue().activate("hero"), -7.5).fates["doctor"] == ("captured",)


def test_an_escort_wins_when_its_charge_is_through_and_loses_when_it_falls():
    def escort():
        west = [unit("doctor", (45, 10)), unit("hero", (5, 5))]
        return Fight(
            west, [unit("askari", (40, 10))], west_side={"goal": {"kind": "escort", "units": ["doctor"]}}
        )

    assert leave(escort().activate("doctor"), 2.5).winner == 0
    fight = escort().set("doctor", vit=0).activate("askari").do(Shoot("doctor"))
    result = fight.do(Dive(False), (3, 1), (1, 0), (4, 1), (2, 0), "6").battle.result
    assert (result.winner, result.ending) == (1, "goal-lost")


@pytest.mark.parametrize("goal", ["take-the-leader", {"kind": "hunt", "units": ["chief"]}])
def test_a_hunt_ends_when_the_quarry_is_down(goal):
    fight = Fight(
        [unit("hero", (10, 10))],
        [unit("chief", (30, 10)), unit("askari", (45, 45))],
        west_side={"goal": goal},
    )
    fight.set("chief", vit=0).activate("hero").do(Shoot("chief")).do(
        Dive(False), (6, 1), (4, 0), (5, 1), (4, 0), "6"
    )
    assert (fight.battle.result.winner, fight.battle.result.ending) == (0, "goal")


@pytest.mark.parametrize(("dx", "winner", "ending"), [(3, 0, "goal"), (1, 1, "held-out")])
def test_a_crossing_counts_at_the_end_of_the_round_and_a_stalemate_has_its_winner(dx, winner, ending):
    goal = {"kind": "cross", "area": [[12, 0], [48, 0], [48, 48], [12, 48]]}
    fight = Fight(
        [unit("askari", *file_of(10, 10, 2))], [FAR], west_side={"goal": goal}, stalemate="East", rounds=1
    )
    assert fight.activate("askari").do(fight.step(dx)).do(EndActivation()).battle.result is None
    result = fight.do(Activate("chief")).do(EndActivation()).battle.result
    assert (result.winner, result.ending) == (winner, ending)


def test_reinforcements_come_in_their_round_by_their_edge():
    fight = Fight([unit("hero", (10, 10)), unit("askari", figures=2, arrives=3, arrives_by="north")], [FAR])
    for status in ("reserve", "fighting"):
        fight.set("chief", done=True).activate("hero").do(EndActivation(), (10, 1), (7, 0))
        assert fight["askari"].status == status
    assert fight.state.round == 3 and all(y >= 40 for _, y in fight["askari"].places)
