"""The exact chances of breaking, against many real plays of the same attack."""

import math
from collections import Counter

import pytest

from skirmish.battle.odds.tolls import tolls_of
from skirmish.battle.odds.trials import Trial
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.dice.streams import Stream
from skirmish.play.toll_words import toll_lines
from tests.actions import a
from tests.staging import Fight, file_of, unit

ASKARIS, WARRIORS = unit("askari", *file_of(8, 8, 5)), unit("warrior", *file_of(13, 8, 5))
LION, HERO = unit("lion", (8, 9)), unit("hero", (8, 9))
CHIEF, BEARERS = unit("chief", (13, 9)), unit("bearer", *file_of(13, 8, 3))
LEADER = unit("chief", (15, 8), leader=True)
CAPTORS = {"west_side": {"goal": {"kind": "capture"}}}
# West's first unit attacks East's first: (west, east, action, changes to the target, more of the scenario)
CASES = {
    "a volley": ([ASKARIS], [WARRIORS], a.Shoot, {}, {}),
    "leader near": ([ASKARIS], [WARRIORS, LEADER], a.Shoot, {}, {}),
    "already broken": ([ASKARIS], [WARRIORS], a.Shoot, {"broken": True}, {}),
    "a dive by choice": ([HERO], [CHIEF], a.Shoot, {"vit": 3}, {}),
    "loyal": ([HERO], [unit("elder", (13, 9)), LEADER], a.Shoot, {}, {}),
    "groups at close quarters": ([ASKARIS], [WARRIORS], a.Charge, {}, {}),
    "a hero among many": ([HERO], [WARRIORS], a.Charge, {}, {}),
    "the fearsome": ([LION], [WARRIORS], a.Charge, {}, {}),
    "followers": ([ASKARIS], [BEARERS, unit("chief", (30, 20))], a.Charge, {}, {}),
    "captives": ([ASKARIS], [BEARERS, unit("chief", (30, 20))], a.Charge, {}, CAPTORS),
    "a speech": ([HERO], [CHIEF], a.Soliloquy, {}, {}),
}


def full(state, side):
    nerve = nerve_of(state, side)
    return nerve.lost + nerve.wavering >= nerve.limit


@pytest.mark.parametrize("plays", [250, pytest.param(4000, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("case", CASES)
def test_the_toll_is_that_of_many_real_plays(case, plays):
    west, east, kind, changes, more = CASES[case]
    attacker, target = west[0]["profile"], east[0]["profile"]
    trial = Trial(Fight(west, east, **more).set(target, **changes).state, attacker, kind(target))
    tolls, dice, seen = tolls_of(trial.state, trial.plan, dives=True), Stream(7), Counter()
    for _ in range(plays):
        state = trial.play(dice, dives=True).state
        for toll in tolls:
            was, now = toll.unit, state.units[toll.unit.id]
            seen[toll, "breaks"] += now.status != "fighting" or now.broken > was.broken
            seen[toll, "fills"] += full(state, was.side) > full(trial.state, was.side)
            seen[toll, "pinned"] += was.is_irregular and now.prone and now.fighting
    assert 0 < tolls[0].breaks < 1
    for (toll, what), count in seen.items():
        exact = getattr(toll, what)
        if what != "pinned" or not changes:  # one that flees afterwards was pinned, but is not there to count
            assert abs(count / plays - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / plays) + 1e-9, what


def lines(fight):
    view = fight.activate("askari").battle.view(0)
    return [line.words for line in toll_lines(tolls_of(view, fight.plan(a.Shoot("warrior"))), 0)]


def test_the_words_give_the_gauge_and_say_when_it_would_fill():
    fight = Fight([ASKARIS], [WARRIORS, LEADER, unit("archer", *file_of(30, 5, 9))])
    (breaks,) = lines(fight)
    assert breaks.endswith(f"to break (their gauge would be 5 of {nerve_of(fight.state, 1).limit}).")
    assert "fill their gauge" in lines(Fight([ASKARIS], [WARRIORS, LEADER]))[-1]


def test_the_words_are_the_same_whatever_a_blind_hides():
    hidden = [unit("chief", (15, 8), leader=True), unit("archer", (15, 8))]
    told = [
        lines(Fight([ASKARIS], [WARRIORS, one]).set(one["profile"], blind=True, hidden=True))
        for one in hidden
    ]
    assert told[0] == told[1] and told[0][-1].endswith("(making 5 lost in all).")


def test_a_gauge_filled_by_breaking_says_so_on_a_line_of_its_own_too():
    east = [unit("warrior", *file_of(13, 8, 7)), LEADER, unit("archer", *file_of(30, 5, 3))]
    told = lines(Fight([ASKARIS], east).set("archer", status="fled"))
    assert told[-1] == "9% to fill their gauge, barring a rally (3% outright)."
