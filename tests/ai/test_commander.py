"""The side's aim, each unit's role in it, and the league that tests them."""

from dataclasses import replace

import pytest

from benchmarks.cohesion import Cohesion
from calibration import league, scripted
from calibration.cases import begun
from skirmish.ai.hints import hint
from skirmish.ai.master.candidates import plans_to_try
from skirmish.ai.plan_words import plan_in_words
from skirmish.ai.veteran.commander import aim_of, role_of
from skirmish.ai.veteran.errands import errand_for
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import weights_for
from skirmish.battle.engine.position import gap
from tests.actions import a
from tests.ai.playing import activation
from tests.sampling import mostly_thorough
from tests.staging import Fight, file_of, patch, unit

GUNS = unit("askari", *file_of(44, 15, 6, 1.2))
WOOD = patch("jungle", 26, 4, 34, 32)  # too deep to see through


def spears(name, x, y=15):
    return unit("warrior", *file_of(x, y, 6, 1.2), id=name)


def deployed(name):
    battle = begun(name, 1)
    scripted.play(battle, scripted.veteran, until=lambda: battle.state.round > 0)
    return battle


def aim(view):
    return aim_of(view, weights_for(view))


@pytest.mark.parametrize(
    ("name", "aims"),
    [
        ("camp-attack", ["stand", "assault"]),
        ("jungle-ambush", ["get-through", "waylay"]),
        ("horns-of-the-bull", ["assault", "stand"]),
        ("mirror", ["fight", "fight"]),
    ],
)
def test_the_aim_follows_from_the_goal_and_the_weapons(name, aims):
    assert [aim(deployed(name).view(side)) for side in (0, 1)] == aims


def test_each_unit_has_a_role():
    view = deployed("mirror").view(0)
    roles = {each.profile.name: role_of(view, each, "stand") for each in view.on_table(0)}
    assert sorted(roles.values()) == ["fire", "fire", "guard", "lead", "reserve"]


def test_a_group_that_is_up_waits_out_of_sight_for_one_that_is_coming():
    fight = Fight([spears("near", 24), spears("far", 4)], [GUNS], [WOOD], 1, rounds=12)
    view = fight.activate("near").battle.view(0)
    assert "gather" in plan_in_words(Situation(view, weights_for(view)))
    for _ in range(2):
        activation(fight, "near")
    assert not fight.state.sees(fight["askari"], fight["near"])


def test_nobody_waits_while_a_group_is_under_fire():
    fight = Fight(
        [spears("near", 24), spears("far", 4), spears("caught", 38, 28)], [GUNS], [WOOD], 1, rounds=12
    )
    for _ in range(2):
        activation(fight, "near")
    assert fight.state.sees(fight["askari"], fight["near"])


def test_the_master_tries_going_straight_in_as_well_as_gathering():
    view = (
        Fight([spears("near", 24), spears("far", 4)], [GUNS], [WOOD], 1, rounds=12)
        .activate("near")
        .battle.view(0)
    )
    assert "storm" in [each.aim for each in plans_to_try(Situation(view, weights_for(view)))]


def test_a_chief_does_not_run_ahead_of_his_men_and_one_who_does_is_counted():
    def fight_of():
        return Fight([unit("chief", (28, 18), leader=True), spears("men", 25)], [GUNS], seed=1)

    fight = fight_of()
    activation(fight, "chief")
    assert gap(fight["chief"], fight["men"]) <= 6
    fight = fight_of().activate("chief")
    watcher = Cohesion(fight.battle)
    for action in (a.Move((((28, 18), (35, 18)),)), a.EndActivation()):
        watcher.note(fight.battle.apply(action))
    assert watcher.leader_alone == [True, False] and watcher.idle_groups(0) == (1, 1)


def test_a_chief_leaves_the_loads_to_his_men():
    view = deployed("camp-attack").view(1)
    errands = {each.id: errand_for(view, each) for each in view.on_table(1)}
    assert errands.pop("chief") is None and any(errands.values())


def test_a_leader_whose_men_are_broken_does_not_fight_on_alone():
    west = [unit("expedition-leader", (30, 18), leader=True), unit("askari", *file_of(24, 15, 5), id="men")]
    fight = Fight(west, [spears("enemy", 44)], seed=1)
    assert not any(
        issubclass(kind, a.Shoot) for kind in activation(fight.set("men", broken=True), "expedition-leader")
    )
    assert any(
        issubclass(kind, a.Shoot) for kind in activation(fight.set("men", broken=False), "expedition-leader")
    )


def test_spearmen_go_on_with_a_move_that_was_cut_short():
    fight = Fight([spears("men", 20)], [GUNS], seed=1).activate("men")
    fight.do(a.Move(tuple((place, (place[0] + 1, place[1])) for place in fight["men"].places)))
    assert isinstance(scripted.veteran(fight.battle.view(0), None), a.Move)


def test_a_prudent_side_leaves_a_fight_that_a_bold_one_sees_out():
    east = [unit("warrior", *file_of(x, 10, 9), id=f"band{x}") for x in (38, 41)]
    fight = Fight([unit("askari", *file_of(6, 20, 6))], east, seed=1)
    men = fight["askari"]
    fight.set(
        "askari", figures=men.figures[:3], places=men.places[:3], fallen=tuple(enumerate(men.places[3:], 3))
    )
    view, aims = fight.battle.view(0), []
    for temperament in ("prudent", "bold"):
        sides = (replace(view.terms.sides[0], temperament=temperament), view.terms.sides[1])
        view.terms = replace(view.terms, sides=sides)
        aims.append(aim(view))
    assert aims == ["withdraw", "stand"]


def test_a_hint_does_not_say_the_plan_twice():
    load = [{"name": "the grain", "at": [30, 10], "stores": True}]
    raid = {"goal": {"kind": "raid", "loads": 1}}
    fight = Fight([spears("near", 4)], [unit("doctor", (46, 40))], west_side=raid, objectives=load)
    found = hint(fight.activate("near").battle.view(0))
    assert found.title.endswith("move") and found.why.count("the grain") == 1


def test_a_hint_says_the_plan():
    battle = deployed("camp-attack")
    scripted.play(battle, scripted.veteran, until=lambda: battle.decision.kind == "activate")
    assert hint(battle.view(battle.decision.side)).why.startswith("The plan is to ")
    raiders = battle.view(1).activating("left-horn")
    assert "go in together for the loads" in plan_in_words(Situation(raiders, weights_for(raiders)))


@pytest.mark.parametrize("name", mostly_thorough(league.PLAYERS, ["hides", "grabs_the_flags"]))
def test_each_of_the_league_plays_a_battle_out_and_loses_to_the_veteran(name):
    winners = []
    for seed in range(4):
        scripted.play(battle := begun("mirror", seed), league.PLAYERS[name], seed % 2)
        winners.append(battle.result.winner == seed % 2)
    assert sum(winners) <= 2
