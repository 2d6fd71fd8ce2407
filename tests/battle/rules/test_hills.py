"""Climbing, and close combat on a slope. Sight is checked in tests/table."""

import pytest

from skirmish.battle.engine.events import Rolled
from skirmish.battle.odds.forecast import forecast
from tests.actions import a
from tests.staging import Fight, hill, patch, unit

HILL = hill(14, 0, 30, 20)


def pools(fight, action):
    outlook = forecast(fight.state, fight.plan(action))
    return dict(outlook.test.pool.parts), dict(outlook.damage.pool.parts)


@pytest.mark.parametrize(
    ("start", "step", "terrain", "ap"),
    [
        (12, 4, [HILL], 6),
        (16, -4, [HILL], 4),
        (16, 4, [HILL], 4),
        (12, 4, [hill(14, 0, 30, 20, level=3)], 10),
        (12, 4, [HILL, hill(15, 5, 20, 15, level=2)], 8),
        (12, 4, [hill(13, 0, 15, 20)], 6),
        (12, 4, [HILL, patch("scrub", 15, 0, 20, 20)], 7),
        (12, 4, [HILL, patch("trail", 0, 9, 30, 11)], 6),
    ],
)
def test_each_level_climbed_costs_two_ap(start, step, terrain, ap):
    fight = Fight([unit("hero", (start, 10))], [unit("chief", (45, 45))], terrain).activate("hero")
    assert fight.plan(fight.step(step)).ap == pytest.approx(ap)


def test_a_charge_uphill_pays_to_climb_and_loses_a_die_even_when_it_ends_on_top():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (16.5, 10))], [HILL]).activate("hero")
    hit, damage = pools(fight, a.Charge("chief"))
    assert "higher ground" not in hit and (damage["charge"], damage["uphill"]) == (2, -1)
    assert fight.plan(a.Charge("chief")).ap == pytest.approx(0.8 * (5.5 + 2))
    fight.do(a.Charge("chief"), (5, 0), (4, 1), (5, 0), (5, 1))
    answer = [event for event in fight.events if isinstance(event, Rolled)][-1]
    assert fight.state.level_of(fight["hero"]) == 1 and ("higher ground", 1) in answer.throw.pool.parts


def test_a_charge_downhill_has_the_higher_ground_and_all_its_dice():
    fight = Fight([unit("hero", (15, 10))], [unit("chief", (9, 10))], [HILL]).activate("hero")
    hit, damage = pools(fight, a.Charge("chief"))
    assert hit["higher ground"] == 1 and damage["charge"] == 2 and "uphill" not in damage


def test_one_who_climbed_is_level_with_the_defender_in_its_next_activation():
    fight = Fight([unit("hero", (13, 10))], [unit("chief", (16, 10))], [HILL]).activate("hero")
    assert fight.do(fight.step(2)).plan(a.Fight("chief")).strike.height == -1
    assert fight.activate("hero").plan(a.Fight("chief")).strike.height == 0


@pytest.mark.parametrize(("up", "level"), [(1, 0), (2, 1)])
def test_a_group_is_on_the_level_of_half_its_figures(up, level):
    places = [(14.6 if k < up else 13.4, 8 + 1.2 * k) for k in range(4)]
    fight = Fight([unit("askari", *places)], [unit("chief", (45, 45))], [HILL])
    assert fight.state.level_of(fight["askari"]) == level


def test_height_adds_no_dice_to_a_shot():
    fight = Fight([unit("hero", (15, 10))], [unit("chief", (5, 10))], [HILL]).activate("hero")
    assert set(pools(fight, a.Shoot("chief"))[0]) == {"Agility", "rifle"}
