"""The freed are called free, and the rest are still counted as prisoners, wherever a result is told."""

import pytest

from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.records.accounts import account_of
from skirmish.bridge.parties import FightSettings, Party
from skirmish.bridge.party_sheet import Named, PartySheet
from skirmish.cli.encounter import _in_words
from skirmish.play import intents
from skirmish.reports.battle_report import report_page
from skirmish.reports.epilogue import epilogue_of
from skirmish.ui.battle.panels import roster
from skirmish.ui.encounter.report import head_counts
from tests.bridge.test_party_people import outcome_for
from tests.staging import Fight, file_of, patch, unit
from tests.ui.window import Window


def given_up_by(loser):
    """West has captives from the start, and its guard has been taken since."""
    west = [unit("hero", (2, 2)), unit("bearer", *file_of(20, 8, 3), captive=True), unit("guard", (9, 9))]
    east = [unit("warrior", *file_of(26, 8, 6)), unit("archer", (28, 20), blind=True)]
    fight = Fight(west, east, [patch("jungle", 26, 18, 30, 22)], seed=1)
    fight.set("guard", status="captured")
    fight.battle.opening = tuple(each.but(status="fighting") for each in fight.state.units.values())
    return fight.activate(("hero", "warrior")[loser]).do(Surrender()).battle


@pytest.mark.parametrize(
    ("loser", "told", "rows"),
    [(1, "Freed: Bearer and Guard.", ["freed", "freed"]), (0, "Still held: Bearer.", ["taken", "taken"])],
)
def test_the_last_sheet_and_the_roster_say_who_was_freed(slot, monkeypatch, loser, told, rows):
    written, battle = {}, given_up_by(loser)
    monkeypatch.setattr(roster, "_draw_row", lambda row, unit, state, *_: written.update({unit.id: state}))
    assert epilogue_of(battle).records[0].losses.startswith(told) and told in report_page(account_of(battle))
    battle.opening = tuple(battle.state.units.values())  # the guard's capture is not in the log
    Window.on(battle, slot).settle().press("Look at the table")
    assert [written["bearer"], written["guard"]] == rows


def rescue(fates):
    sheet = PartySheet(
        held={"askari": 1, "bearer": 3}, named=[Named(name="Juma", role="askari", state="held")]
    )
    party = Party(name="Ours", sheet=sheet, fight=FightSettings(kind="rescue", leader="Mbogo"))
    held = {one.called or one.id: "captured" for one in party.encounter().people() if one.held}
    return party, outcome_for(party, held | fates, opposition_leader="dead")


@pytest.mark.parametrize(
    ("fates", "left"),
    [
        ({}, 4),
        ({"askari-1": "captured", "askari-2": "dead"}, 5),
        ({"Juma": "fit", "bearer-11": "wounded", "bearer-12": "fled"}, 1),
    ],
)
def test_the_report_shows_the_counts_that_the_form_will_have(fates, left):
    party, outcome = rescue(fates)
    rows = head_counts(party.encounter(), outcome, 4)
    party.update(outcome)
    assert (rows["Prisoners"]["before"], rows["Prisoners"]["after"]) == (4, left)
    assert sum(party.sheet.held.values()) == left
    for name, role in (("Askaris", "askari"), ("Bearers", "bearer")):
        assert rows[name]["after"] == party.sheet.fit[role] + party.sheet.wounded[role]


def test_those_taken_in_another_fight_are_added_to_the_prisoners():
    party = Party(name="Ours", sheet=PartySheet(held={"bearer": 3}))
    row = head_counts(party.encounter(), outcome_for(party, {"askari-1": "captured"}), 3)["Prisoners"]
    assert (row["before"], row["after"]) == (3, 4)


def test_the_terminal_tells_prisoners_from_the_party():
    party, outcome = rescue({"Juma": "fit", "bearer-11": "wounded"})
    lines = [line.strip() for line in _in_words(party.encounter(), outcome).splitlines()]
    assert {"Juma: freed", "Bearers: 10 fit", "Bearers (prisoners): 1 freed but wounded, 2 still held"} < {
        *lines
    }
    assert lines[-2:] == [
        "Of 4 prisoners: 2 freed and 2 still held. Of the freed, 1 wounded.",
        "Their chief, Mbogo, is dead.",
    ]


def test_a_guard_who_points_at_a_captive_beside_it_is_told_why_it_cannot_attack():
    fight = Fight(
        [unit("chief", (10, 10))], [unit("doctor", (11.5, 10), captive=True), unit("hero", (40, 40))]
    )
    view = fight.activate("chief").battle.view(0)
    assert intents.at_enemy(view, view.units["doctor"], None, ()).barred == "Nobody attacks a captive."
