"""Flight, charges, screens and long moves, in the cases that would look absurd on a table."""

import math
from dataclasses import replace

import pytest

from skirmish.ai.veteran.attacks_in_place import candidate_attacks
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight as Blow
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.position import gap
from skirmish.battle.rules.melee import fall_back
from skirmish.play.intents import to_ground
from skirmish.table.paths import middle
from skirmish.table.placing import straggle
from skirmish.table.table import Cover
from tests.staging import Fight, file_of, patch, unit

FAR = unit("chief", (45, 45))


def fleeing(at, east, terrain=(), **more):
    fight = Fight([unit("askari", *at), unit("doctor", (3, 45))], east, terrain, **more)
    return fight.set("askari", broken=True)


def is_one_body(group):
    return straggle(group.places, group.radius, 2, 6) < 1e-6


@pytest.mark.parametrize("x", [19, 16, 10])
def test_a_broken_group_runs_away_from_an_enemy_between_it_and_its_own_edge(x):
    fight = fleeing(file_of(20, 20, 4), [unit("warrior", *file_of(x, 20, 4))]).activate("askari", (4, 0))
    assert fight["askari"].fighting and is_one_body(fight["askari"])
    assert middle(fight["askari"].places)[0] > 26


def test_it_stays_on_the_table_while_there_is_room_to_run():
    fight = fleeing([(20, 3)], [unit("warrior", (16, 3))]).activate("askari", (4, 0))
    assert fight["askari"].fighting and gap(fight["askari"], fight["warrior"]) > 9


def test_it_runs_from_a_decoy_as_from_any_other_marker():
    def run(**changes):
        fight = fleeing([(20, 20)], [unit("archer", (12, 20), blind=True), FAR])
        marker = next(u for u in fight.state.units.values() if u.blind)
        fight.set(marker.id, roster=replace(marker.roster, **changes))
        return fight.activate("askari", (4, 0))["askari"].places

    assert run() == run(decoy=True, profile=fleeing([(9, 9)], [FAR])["doctor"].profile)
    assert run()[0][0] > 26


def test_a_canoe_flees_by_water():
    west, river = [unit("canoe", (20, 20)), unit("doctor", (3, 45))], patch("river", -1, 18, 49, 22)
    fight = Fight(west, [unit("warrior", (14, 23))], [river]).set("canoe", broken=True)
    ((x, y),) = fight.activate("canoe", (3, 0))["canoe"].places
    assert x > 24 and 18 < y < 22


def test_flight_does_not_split_a_group_round_a_tent():
    fight = fleeing(file_of(20, 17, 5), [FAR], [patch("hut", 12, 17.5, 18, 22.5)]).activate("askari", (4, 0))
    assert is_one_body(fight["askari"]) and middle(fight["askari"].places)[0] < 18


def test_one_figure_who_is_boxed_in_does_not_get_his_group_captured():
    ring = [
        (20 + math.cos(k * math.tau / 3) * 1.005, 20 + math.sin(k * math.tau / 3) * 1.005) for k in range(3)
    ]
    fight = fleeing([(20, 20), (17.5, 20), (16, 20)], [unit("warrior", *ring)]).activate("askari", (4, 0))
    assert fight["askari"].fighting and gap(fight["askari"], fight["warrior"]) > 3
    assert (
        fleeing([(20, 20)], [unit("warrior", *ring)]).activate("askari", (4, 0))["askari"].status
        == "captured"
    )


def test_falling_back_does_not_split_a_group():
    fight = Fight([unit("askari", *file_of(20, 20, 4, 2.9))], [unit("chief", (21, 22.9))])
    fall_back(fight.state, fight["askari"], fight["chief"])
    assert is_one_body(fight["askari"]) and gap(fight["askari"], fight["chief"]) > 2


def test_chargers_lap_round_a_narrow_front():
    fight = Fight([unit("warrior", *file_of(14, 17, 7, 1.1))], [unit("askari", (20, 20), (20, 21.1))])
    assert len(fight.activate("warrior").plan(Charge("askari")).strike.figures) == 7


def test_those_who_walk_up_spread_in_the_same_way():
    column = [(x, y) for x in (18.4, 17.3, 16.2) for y in (20, 21.1)]
    fight = Fight([unit("warrior", *column)], [unit("askari", *file_of(22, 16, 10, 1.1))]).activate("warrior")
    fight.do(Blow("askari").approach(fight.battle.view(0)))
    assert len(fight.plan(Blow("askari")).strike.figures) == 6


def screened(inches, screen="warrior", west=None):
    east = [unit("chief", (11 + inches, 20)), unit(screen, *file_of(9 + inches, 18.9, 3, 1.1))]
    return Fight([west or unit("hero", (10, 20))], east)


def test_troops_screen_a_character_beyond_close_range_and_are_cover_within_it():
    screened(20).activate("hero").refuses(Shoot("chief"), 'troops screen it.*within 12"')
    assert screened(12).activate("hero").plan(Shoot("chief")).strike.cover == Cover.SOFT


@pytest.mark.parametrize(
    ("screen", "state"), [("bearer", {}), ("warrior", {"prone": True}), ("warrior", {"hidden": True})]
)
def test_the_unarmed_the_prone_and_the_hidden_are_no_screen(screen, state):
    fight = screened(20, screen).set(screen, **state).activate("hero")
    assert fight.plan(Shoot("chief")).strike.cover == Cover.NONE


def test_only_figures_with_a_clear_line_shoot_at_a_screened_character():
    east = [unit("chief", (24, 20)), unit("warrior", (17, 20))]
    fight = Fight([unit("askari", *file_of(10, 20, 3, 2))], east).activate("askari")
    assert fight.plan(Shoot("chief")).strike.figures == (1, 2)


def test_a_held_shot_waits_until_a_character_steps_out_from_his_screen():
    fight = screened(20).set("hero", holding="rifle").activate("chief")
    assert fight.do(fight.step(-0.5)).asked == "act"
    assert fight.do(fight.step(0, 4)).asked == "held-shot"


def test_the_veteran_plans_no_shot_through_a_screen():
    fight = screened(20).activate("hero")
    now = Situation(fight.battle.view(0), standard_weights())
    assert {estimate.action.target for estimate in candidate_attacks(now)} == {"warrior"}


JUNGLE_TRAIL = [patch("jungle", 0, 0, 48, 48), patch("trail", 0, 19, 48, 21.4)]


@pytest.mark.parametrize("aim", [(46, 20), (30, 21), (40, 23)])
def test_a_click_moves_a_column_among_friends_as_far_as_it_can_go(aim):
    column = [(x, y) for x in (10, 8.8, 7.6, 6.4) for y in (19.6, 20.8)]
    friends = [unit("askari", (15.5, 20.2)), unit("doctor", (13, 20.2))]
    fight = Fight([unit("bearer", *column), *friends], [FAR], JUNGLE_TRAIL).activate("bearer")
    fight.do(to_ground(fight.battle.view(0), [aim]).action)
    assert middle(fight["bearer"].places)[0] - middle(column)[0] > 4.8


def test_a_click_with_no_way_forward_is_not_refused_for_its_cost():
    fight = Fight([unit("hero", (10, 20)), unit("doctor", (11, 20))], [FAR]).activate("hero")
    fight.do(fight.step(-4.75)).do(fight.step(4.75))
    assert "no nearer" in to_ground(fight.battle.view(0), [(40, 20)]).barred
