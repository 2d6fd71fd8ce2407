"""What the computer does about the tricks that people find."""

import numpy as np
import pytest

from calibration import scripted
from calibration.cases import begun
from skirmish.ai.master.candidates import plans_to_try
from skirmish.ai.master.player import weighed
from skirmish.ai.veteran.attacks_in_place import best_hold
from skirmish.ai.veteran.errands import errand_for, rounds_to_win
from skirmish.ai.veteran.restraint import may_close_with, score_rashness, stops_short_of
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import standard_weights, weights_for
from skirmish.battle.engine.position import bases_of
from skirmish.battle.goals import goal_of
from skirmish.dice.streams import Stream
from tests.actions import a
from tests.ai.playing import activation
from tests.staging import Fight, file_of, patch, unit

GUNS = unit("askari", *file_of(40, 15, 6, 1.2))


def spears(name, x, y=15, figures=6):
    return unit("warrior", *file_of(x, y, figures, 1.2), id=name)


def situation(fight, name):
    view = fight.activate(name).battle.view(fight[name].side)
    return Situation(view, weights_for(view))


def flag_race(earned):
    goal = {"goal": {"kind": "hold", "points": 100}}
    east = [GUNS, unit("levy", (14, 40))]
    flag = {"name": "the well", "at": [14, 40], "points": 20}
    fight = Fight([spears("band", 24, 22)], east, seed=1, objectives=[flag], west_side=goal, east_side=goal)
    fight.state.earned = (0, earned)
    return fight


@pytest.mark.parametrize(("earned", "rounds", "goes"), [(0, 5, False), (40, 3, True), (80, 1, False)])
def test_it_goes_for_a_flag_that_would_win_once_it_must_and_while_it_can(earned, rounds, goes):
    fight = flag_race(earned)
    view = fight.battle.view(0)
    errand = errand_for(view, fight["band"])
    assert rounds_to_win(view, 1) == rounds
    assert (errand is not None and errand.urgent and errand.what == "the well") == goes


def test_a_flag_that_cannot_win_in_time_is_no_emergency():
    fight = flag_race(0)
    fight.state.round = fight.state.terms.rounds - 3
    assert errand_for(fight.battle.view(0), fight["band"]) is None


def test_the_larger_side_trades_several_fighters_for_one():
    fight = Fight([spears(f"band {k}", 4 + 3 * k) for k in range(4)], [GUNS], seed=1)
    many, few = (weights_for(fight.battle.view(side)) for side in (0, 1))
    assert many.enemy_fighter > 3 * many.fighter
    assert few == standard_weights()


def test_archers_hide_before_they_shoot():
    archers = unit("archer", *file_of(28, 15, 6, 1.2))
    fight = Fight([archers], [GUNS], [patch("scrub", 26, 10, 29.5, 26)], 1)
    assert activation(fight, "archer")[:2] == [a.Hide, a.Shoot]


@pytest.mark.parametrize(("x", "waits"), [(8, True), (28, False)])
def test_defenders_lie_back_until_the_enemy_has_crossed(x, waits):
    goal = {"kind": "cross", "area": [[30, 0], [48, 0], [48, 48], [30, 48]]}
    west = [unit("askari", *file_of(x, 15, 6, 1.2))]
    fight = Fight(west, [spears("band", 40)], seed=1, west_side={"goal": goal}, stalemate="East")
    errand = errand_for(fight.battle.view(1), fight["band"])
    assert (errand is not None and errand.sheltering) == waits


def test_raiders_with_a_load_pick_no_fight():
    more = {"objectives": [{"at": [36, 15], "stores": True}], "west_side": {"goal": "raid"}}
    fight = Fight([spears("band", 36)], [GUNS], seed=1, **more)
    assert may_close_with(situation(fight, "band"), fight["askari"])
    now = situation(
        Fight([spears("band", 36)], [GUNS], seed=1, **more).set("band", carrying="load 1"), "band"
    )
    assert not may_close_with(now, now.view.units["askari"])


def test_the_master_never_has_spearmen_break_away_with_a_blow_in_hand():
    now = situation(Fight([spears("band", 39)], [GUNS], seed=1), "band")
    assert now.view.in_contact(now.unit)
    assert not any(isinstance(plan.choice.action, a.BreakAway) for plan in plans_to_try(now))


def test_the_master_leaves_who_starts_to_the_veteran():
    battle = begun("camp-attack", 1)
    scripted.play(battle, scripted.veteran, until=lambda: battle.decision.kind == "first")
    assert weighed(battle.view(battle.decision.side), Stream(1)) == []


def test_the_head_of_the_column_alone_cannot_win_the_jungle_ambush():
    battle = begun("jungle-ambush", 1)
    scripted.play(battle, scripted.everyone_runs)
    head = sum(
        battle.state.units[name].roster.figures for name in ("guide", "vanguard", "leader", "sergeant")
    )
    assert battle.result.winner == 1
    assert head < goal_of(battle.state, 0).progress()[1]


def test_a_general_whose_fall_would_lose_the_battle_deploys_behind_his_men():
    battle = begun("horns-of-the-bull", 1)
    scripted.play(battle, scripted.veteran, until=lambda: battle.state.round > 0)
    front = min(y for each in battle.state.on_table(0) if not each.is_character for _, y in each.places)
    assert battle.state.units["general"].places[0][1] > front + 2


def test_no_shot_is_held_for_an_enemy_that_sits_on_a_flag():
    def held(**more):
        fight = Fight([unit("askari", *file_of(22, 15, 6, 1.2), id="own")], [GUNS], seed=1, **more)
        return best_hold(situation(fight, "own"))

    assert held() is not None
    assert held(objectives=[{"at": [40, 17], "points": 10}], east_side={"goal": "hold"}) is None


def test_spearmen_who_cannot_strike_yet_keep_room_for_a_charge():
    fight = Fight([spears("band", 30.5)], [GUNS], seed=1)
    now = situation(fight, "band")

    def walk(inches):
        return tuple(((x, y), (x + inches, y)) for x, y in fight["band"].places)

    assert stops_short_of(now, walk(7.5)).id == "askari"
    assert stops_short_of(now, walk(6)) is None


def test_a_chief_would_rather_be_behind_his_men_than_before_unfired_guns():
    fight = Fight([spears("band", 28), unit("chief", (26, 18))], [GUNS], seed=1)
    worth = np.zeros(3)
    score_rashness(situation(fight, "chief"), np.array([(26.0, 18.0), (28.5, 13.0), (32.0, 18.0)]), worth)
    assert worth[0] == worth[1] == 0 > worth[2]


def test_a_badly_hurt_chief_leaves_the_front_rank():
    fight = Fight([spears("band", 28), unit("chief", (26, 18))], [GUNS], seed=1).set("chief", vit=1)
    worth = np.zeros(2)
    score_rashness(situation(fight, "chief"), np.array([(25.0, 18.0), (28.5, 13.0)]), worth)
    assert worth[0] == 0 > worth[1]


def test_a_far_unit_is_not_sent_to_a_flag_that_a_nearer_one_can_still_save():
    goal, flag = {"goal": {"kind": "hold", "points": 100}}, {"at": [14, 40], "points": 20}
    west, east = [spears("far", 24, 22), spears("near", 20, 36)], [GUNS, unit("levy", (14, 40))]
    fight = Fight(west, east, seed=1, objectives=[flag], west_side=goal, east_side=goal)
    fight.state.earned = (0, 40)
    assert errand_for(fight.battle.view(0), fight["far"]) is None


def test_a_side_that_wants_the_flags_does_not_deploy_in_a_corner():
    for seed in range(4):
        battle = begun("mirror", seed)
        scripted.play(battle, scripted.veteran, until=lambda battle=battle: battle.state.round > 0)
        assert all(16 < np.mean(bases_of(battle.state.on_table(side))[:, 1]) < 32 for side in (0, 1))
