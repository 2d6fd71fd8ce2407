"""Every result says why it ended, and at what cost."""

import pytest

from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.records.accounts import account_of
from skirmish.battle.records.results import summary_of
from skirmish.bridge.news import headline_of, why_and_cost
from skirmish.bridge.parties import Party
from skirmish.reports.battle_report import report_page
from tests.bridge.test_party_people import outcome_for
from tests.staging import Fight, file_of, unit


def finish_the_round(fight, name):
    for other in list(fight.state.units):
        fight.set(other, done=True)
    return fight.activate(name).do(EndActivation())


def test_a_side_that_gives_way_is_told_with_its_count():
    east = [unit("chief", (20, 2)), unit("warrior", *file_of(20, 8, 6))]
    fight = Fight([unit("hero", (2, 2))], east, seed=1).set("warrior", status="fled")
    fight.state.round = fight.state.rules.ending.from_round
    summary = summary_of(finish_the_round(fight, "hero").state)
    assert summary.headline == "Victory for West"
    assert summary.why == "East gave way, with 6 of 7 fighters down or running."
    assert summary.cost.startswith("West lost nobody. East lost ") and "6 fled" in summary.cost
    assert str(summary) in report_page(account_of(fight.battle))


def test_raiders_are_told_with_their_captives():
    west, east = (
        [unit("warrior", *file_of(1, 4, 4))],
        [unit("chief", (20, 2)), unit("bearer", *file_of(9, 8, 3))],
    )
    fight = Fight(west, east, seed=1, west_side={"goal": {"kind": "capture", "figures": 3}})
    fight.set("bearer", status="captured").set("warrior", carrying="bearer").activate("warrior")
    summary = summary_of(fight.do(Leave.by(fight.state, "west")).state)
    assert summary.why == "West got away with 3 captives."
    assert summary.cost == "West lost nobody. East lost 3 of 4 figures (3 captured)."


@pytest.mark.parametrize(
    ("fates", "rations", "costly"), [({}, 5, False), ({}, 50, True), ({"explorer": "dead"}, 0, True)]
)
def test_a_dear_win_is_no_plain_triumph_even_in_an_outcome_that_does_not_say_why(fates, rations, costly):
    party = Party(name="Ours")
    party.sheet.stores = {"rations": 60}
    outcome = outcome_for(party, fates) | {"winner": "expedition", "stores_lost": {"rations": rations}}
    assert headline_of(party.encounter(), outcome) == "The expedition won" + ", at a heavy cost" * costly
    [cost] = why_and_cost(party.encounter(), outcome)
    assert (f"{rations} rations" if rations else "1 of 19 (1 dead)") in cost


def test_the_terminal_says_why_and_at_what_cost(run):
    command = ("encounter", "forest-ambush", "--auto", "--seed", 3)
    lines = run(*command).out.splitlines()
    assert lines[1] == run(*command, "--json").json["why"] and lines[2].startswith("The expedition lost ")
    assert (
        "Victory for" in run("simulate", "mirror", "--games", 1, "--seed", 1, "--players", "rush,random").out
    )


@pytest.mark.parametrize(("bearers", "headline"), [(4, "Victory for West"), (6, "A costly victory for West")])
def test_those_who_ran_off_unhurt_make_a_win_costly_only_if_they_are_half_the_side(bearers, headline):
    west = [unit("askari", *file_of(2, 2, 6)), unit("bearer", *file_of(5, 2, bearers))]
    fight = Fight(west, [unit("chief", (20, 2))], seed=1).set("bearer", status="fled")
    assert summary_of(fight.activate("chief").do(Surrender()).state).headline == headline
