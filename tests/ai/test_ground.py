"""The veteran on hills and in buildings."""

import pytest

from calibration import scripted
from skirmish.ai.players import Player
from skirmish.ai.veteran import point_values
from skirmish.ai.veteran.attack_tables import BLOW, CHARGE, NOW, best_at, with_height
from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.odds_book import strike_odds
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.rules import pools
from skirmish.battle.rules.fires import fires_lit
from tests.actions import a
from tests.ai.playing import activation
from tests.staging import Fight, file_of, hill, house, scenario, shipped, unit

HOUSE = house(20, 6, 27, 13, (20, 9.5))
GUNS = unit("askari", *file_of(25.8, 7.2, 5, 1.15))
FAR = unit("warrior", *file_of(46, 8, 8, 1.2))


def situation(fight, name):
    return Situation(fight.activate(name).battle.view(fight[name].side), standard_weights())


def inside(fight, name):
    return int(fight.state.table.indoors(fight[name].bases).sum())


@pytest.mark.parametrize("ground", [hill(0, 0, 12, 20), hill(12, 0, 30, 20), hill(30, 30, 40, 40)])
def test_its_odds_for_a_charge_are_the_engines_at_every_height(ground):
    fight = Fight([unit("chief", (10, 10))], [unit("guard", (14, 10))], [ground])
    now, plan = situation(fight, "chief"), fight.plan(a.Charge("guard"))
    exact = now.values.in_position(plan.then).strike(plan.strike)
    ours, theirs = now.blows(0)
    assert ours[CHARGE] == pytest.approx(exact, rel=1e-4) and theirs[BLOW] > 0


def test_it_would_see_a_new_rule_about_height_with_no_change_of_its_own(monkeypatch):
    def plunging_fire(strike, usual=pools.hit_pools):
        pool, against = usual(strike)
        return pool.plus("plunging fire", 3 * (strike.height > 0)).ready(strike.attacker.rules.dice), against

    monkeypatch.setattr(pools, "hit_pools", plunging_fire)
    monkeypatch.setattr(point_values, "shared_caches", point_values._Caches())
    fight = Fight(
        [unit("hero", (10, 10))], [unit("guard", (24, 10))], [hill(0, 0, 12, 20)], rules={"name": "Own"}
    )
    tables = situation(fight, "hero").tables()
    level, above, below = (best_at(tables, 0, NOW, 13.0, with_height(0, height)) for height in (0, 1, -1))
    strike_odds.cache_clear()
    assert above > 1.2 * level and below == level


def test_shooters_who_can_wait_take_the_crest():
    fight = Fight(
        [unit("askari", *file_of(12, 20, 5, 1.2))], [FAR], [hill(8, 24, 18, 34)], 1, stalemate="West"
    )
    activation(fight, "askari"), activation(fight, "askari")
    assert fight.state.level_of(fight["askari"]) == 1 and fight.state.sees(fight["askari"], fight["warrior"])


def test_spearmen_stop_in_dead_ground():
    west, east = [unit("warrior", *file_of(12, 15, 5, 1.2))], [unit("askari", *file_of(31, 16, 4, 1.2))]
    fight = Fight(west, east, [hill(22, 19, 27, 36)], 1)
    assert fight.state.sees(fight["askari"], fight["warrior"]) and a.Move in activation(fight, "warrior")
    assert min(x for x, _ in fight["warrior"].places) > 15
    seen = (fight.state.table.sight_lines(fight["askari"].bases, fight["warrior"].bases) >= 0).any(axis=0)
    assert seen.sum() <= 1  # it judges by its middle figure, so one on the flank may show


def test_shooters_who_can_wait_garrison_a_building_and_man_the_wall():
    fight = Fight([unit("askari", *file_of(17, 7.5, 5, 1.2))], [FAR], [HOUSE], 1, stalemate="West")
    for _ in range(5):
        activation(fight, "askari")
    assert inside(fight, "askari") == 5 and fight.state.sees(fight["askari"], fight["warrior"])


def test_spearmen_who_cannot_fire_a_building_go_round_to_the_door_and_storm_it():
    west, rules = [unit("warrior", *file_of(31, 6, 8, 1.2))], {"buildings": {"fire_ap": 100}}
    fight = Fight(west, [GUNS], [HOUSE], 1, rules=rules)
    assert any(a.Fight in activation(fight, "warrior") for _ in range(7))


def test_spearmen_at_a_blank_wall_fire_the_thatch_and_the_garrison_beats_it_out():
    west, rules = [unit("warrior", *file_of(31, 7, 5, 1.2))], {"buildings": {"fire_goals": 0}}
    fight = Fight(west, [GUNS], [HOUSE], 1, rules=rules)
    assert activation(fight, "warrior")[:2] == [a.Move, a.SetFire]
    fight.state.round = 2
    assert a.BeatOut in activation(fight, "askari") and not fires_lit(fight.state.units.values())


def test_spearmen_come_out_to_fight_an_enemy_beyond_the_wall():
    west = [unit("warrior", *file_of(24, 7.7, 4, 1.2))]
    fight = Fight(west, [unit("chief", (27.7, 9))], [HOUSE], 1, rules={"buildings": {"fire_ap": 100}})
    assert any({a.Fight, a.Charge} & set(activation(fight, "warrior")) for _ in range(6))


def test_only_shooters_deploy_indoors():
    side = {"deploy": [[19, 5], [28, 5], [28, 17], [19, 17]]}
    west = [unit("warrior", figures=5), unit("askari", figures=5)]
    battle = scenario(west, [unit("chief", (46, 8))], [HOUSE], west_side=side, stalemate="West").begin(1)
    while not battle.state.round:
        battle.apply(Player.seated("veteran", 0, 0).choose(battle.view(battle.decision.side)))
    indoors = [
        battle.state.table.indoors(battle.state.units[name].bases).sum() for name in ("warrior", "askari")
    ]
    assert indoors == [0, 5]


def test_a_garrison_leaves_a_blazing_building():
    fight = Fight([FAR], [unit("askari", *file_of(21.2, 7.7, 4, 1.2))], [HOUSE], 1, stalemate="East")
    fight.set("warrior", fires=((0, 1),)).state.round = 3
    activation(fight, "askari"), activation(fight, "askari")
    assert inside(fight, "askari") == 0


def test_rifles_climb_the_knoll_that_overlooks_the_flag_while_muskets_go_for_it():
    battle = shipped("the-ridge").begin(1)
    while battle.state.round < 4:
        battle.apply(Player.seated("veteran", 0, 0).choose(battle.view(battle.decision.side)))
    state, units = battle.state, battle.state.units
    assert state.level_of(units["boers"]) == 2 and state.table.sees(units["boers"].places[0], (28, 17.5))
    assert all(max(x for x, _ in units[name].places) > 14 for name in ("first-section", "second-section"))


@pytest.mark.parametrize(("earned", "stays"), [(0, False), (20, True)])
def test_nobody_withdraws_when_the_flag_that_it_holds_is_about_to_win(earned, stays):
    more = {
        "objectives": [{"at": [3, 10], "points": 20}],
        "west_side": {"goal": {"kind": "hold", "points": 40}},
    }
    east = [unit("askari", *file_of(40, 20 * k + 2, 10), id=f"guns{k}") for k in (0, 1)]
    fight = Fight([unit("warrior", (3, 10))], east, seed=1, east_side={"goal": "hold"}, **more)
    fight.state.earned = (earned, 30)
    activation(fight, "warrior")
    assert fight["warrior"].fighting == stays


@pytest.mark.parametrize("general_at", [(20.2, 9.5), (19.2, 9.5)], ids=["engaged", "at the door"])
def test_a_garrison_beats_out_the_fire_rather_than_fight_the_man_at_the_door(general_at):
    garrison = unit("askari", (21.2, 9.5), (21.3, 8.3), (21.3, 10.7), (22.4, 9), (22.4, 10.2), (23.5, 9.5))
    fight = Fight([unit("chief", general_at), FAR], [garrison], [HOUSE], 1, stalemate="East")
    fight.set("chief", fires=((0, 1),)).state.round = 2
    assert a.BeatOut in activation(fight, "askari")


@pytest.mark.parametrize("now", [2, 8], ids=["its own fire", "too late to blaze"])
def test_attackers_waste_no_attack_on_the_thatch(now):
    fight = Fight([unit("warrior", *file_of(27.7, 7, 5, 1.2))], [GUNS], [HOUSE], 1, rounds=8)
    fight.set("warrior", fires=((0, 1),) * (now == 2)).state.round = now
    assert not {a.SetFire, a.BeatOut} & set(activation(fight, "warrior"))


def test_sitting_behind_the_crest_does_not_win_the_ridge():
    ridge = shipped("the-ridge")
    battles = [ridge.begin(seed, history=False) for seed in range(10)]
    for battle in battles:
        scripted.play(battle, scripted.sits_on_the_flag, side=1)
    assert sum(battle.result.winner == 1 for battle in battles) <= len(battles) / 4


@pytest.mark.parametrize("hard", [3, 5])
def test_it_reckons_a_walk_indoors_by_the_rules_in_force(hard):
    fight = Fight([unit("hero", (22, 9))], [FAR], [HOUSE], rules={"movement": {"hard": hard}})
    state, hero = fight.state, fight["hero"]
    assert ap_to_place(state.table, state.footing(hero), (25.0, 9.0), hero.bases) == pytest.approx([3 * hard])
