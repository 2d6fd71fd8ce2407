"""What a player is told before deciding, and what is never done by default."""

import pytest

from skirmish.battle.engine.events import Attacked
from skirmish.play import intents
from skirmish.play.attack_options import attacks_on, best_of
from skirmish.play.commands import commands_for
from skirmish.ui.battle.panels.prompts import prompt_for
from tests.actions import a
from tests.staging import Fight, file_of, patch, unit
from tests.ui.test_chores import quiet
from tests.ui.test_orders import logged

FAR = unit("chief", (30, 20))
FORD = {
    "objectives": [{"name": "the ford", "at": [12, 8], "within": 2}],
    "west_side": {"goal": {"kind": "hold"}},
}
RAID = {
    "objectives": [{"name": "ivory", "at": [12, 8], "stores": True}],
    "west_side": {"goal": {"kind": "raid"}},
}


def test_a_losing_attack_is_made_only_by_choosing_it(slot):
    window, _ = quiet(slot, [unit("levy", (8, 8)), unit("guard", (2, 2))], [unit("lion", (9, 8))])
    window.press("Levy").click(window.at("lion"))
    assert all(way.loses for way in window.screen.orders.offer.ways)
    window.click(window.at("lion")).key("return").settle()
    assert not logged(window, Attacked) and window.screen._notice == intents.LOSING
    assert logged(window.press("Do it anyway").settle(), Attacked)


def test_a_way_that_does_not_lose_is_marked_before_one_that_does():
    fight = Fight([unit("doctor", (8, 8))], [unit("warrior", *file_of(12, 6, 6, 1.1))]).activate("doctor")
    ways = attacks_on(fight.battle.view(0), "warrior")
    assert any(way.loses for way in ways) and best_of(ways).action == a.Soliloquy("warrior")


@pytest.mark.parametrize(("guard_at", "loses"), [((12.5, 9.3), True), ((30, 20), False)])
def test_a_blow_loses_if_a_bodyguard_could_make_it_so(guard_at, loses):
    fight = Fight([unit("warrior", (8, 8))], [unit("doctor", (12, 8)), unit("guard", guard_at)])
    ways = attacks_on(fight.set("doctor", struck_back=True).activate("warrior").battle.view(0), "doctor")
    assert any(way.loses for way in ways) == loses


def test_each_answer_to_a_shot_says_how_likely_the_target_is_to_break():
    fight = Fight([unit("hero", (8, 8))], [unit("askari", *file_of(16, 8, 2))]).activate("hero")
    dive, stand = prompt_for(fight.do(a.Shoot("askari")).battle.view(1)).answers
    chances = [int(each.tolls[0].words.split()[1].rstrip("%")) for each in (dive, stand)]
    assert 0 < chances[0] < chances[1] and "your gauge" in dive.tolls[0].words


@pytest.mark.parametrize(
    ("start", "end", "enemy", "more", "words"),
    [
        (6, 11, FAR, FORD, ["Takes the ford."]),
        (6, 10, unit("chief", (14, 8)), FORD, ["Contests the ford: nobody scores it."]),
        (11, 12, FAR, FORD, ["Still holds the ford."]),
        (11, 5, FAR, FORD, ["Gives up the ford."]),
        (3, 4, FAR, FORD, ["Takes no flag."]),
        (6, 11.5, FAR, RAID, ["Reaches a load, with the AP to pick it up."]),
        (3, 4, FAR, RAID, []),
        (6, 11.5, FAR, {"objectives": RAID["objectives"], "east_side": RAID["west_side"]}, []),
    ],
)
def test_a_move_says_what_it_wins(start, end, enemy, more, words):
    view = Fight([unit("hero", (start, 8))], [enemy], **more).activate("hero").battle.view(0)
    assert [said for said, _ in intents.to_ground(view, [(end, 8)]).prizes] == words


@pytest.mark.parametrize(("inches", "frees"), [(2, False), (6.9, True)])
def test_a_move_says_that_it_frees_a_captive_just_when_it_does(inches, frees):
    fight = Fight([unit("hero", (4, 8)), unit("doctor", (12, 8))], [FAR]).set("doctor", captive=True)
    move = fight.activate("hero").step(inches)
    told = intents.judged(fight.battle.view(0), "Move", move).prizes
    assert (("Frees Doctor.", "good") in told) == frees == (not fight.do(move)["doctor"].captive)


def test_a_character_with_no_vit_left_is_still_worth_the_best_shot():
    fight = Fight([unit("askari", *file_of(8, 6, 5))], [unit("hero", (18, 8))]).set("hero", vit=0)
    best = best_of(attacks_on(fight.activate("askari").battle.view(0), "hero"))
    assert (
        best.action == a.ConcentratedFire("hero", "musket") and best.tolls[0].wounds > 0.3 and best.merit > 10
    )


@pytest.mark.parametrize(("spears", "marked"), [(3, a.Charge), (10, a.PrecisionAttack)])
def test_a_character_with_a_shot_is_not_marked_to_charge_a_far_larger_force(spears, marked):
    east = [unit("bearer", *file_of(15, 6, 5)), unit("warrior", *file_of(18, 2, spears))]
    fight = Fight([unit("hero", (8, 8))], east, [patch("scrub", 14.6, 4, 16, 14)]).activate("hero")
    ways = attacks_on(fight.battle.view(0), "bearer")
    assert type(max(ways, key=lambda way: way.merit).action) is a.Charge
    assert type(best_of(ways).action) is marked


@pytest.mark.parametrize(("x", "remedy"), [(17, "move it nearer"), (14, "choose Fight")])
def test_a_charge_that_would_split_the_group_is_refused_with_a_remedy(x, remedy):
    group, rocks = unit("warrior", (10, 10), (8, 10), (6, 10)), patch("rocks", 3, 8, 8, 12)
    view = Fight([group], [unit("chief", (x, 10))], [rocks]).activate("warrior").battle.view(0)
    charge = next(command for command in commands_for(view, ()) if command.name == "Charge")
    assert "could not keep up" in charge.barred and remedy in charge.barred
    assert intents.at_enemy(view, view.units["chief"], charge, ()).barred == charge.barred
