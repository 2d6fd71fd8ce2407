"""The encounter form's people, prisoners, transport and lost explorers, as a player meets them."""

from itertools import combinations

import pygame
import pytest

from skirmish.bridge.parties import FightSettings, Fought, Party
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.party_sheet import ROLES, STATES, Named, PartySheet
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.ui.encounter.form import Form
from skirmish.ui.encounter.tally_screen import TallyScreen
from tests.bridge.test_party_people import outcome_for
from tests.ui.window import Window


def form(party=None, fates=None):
    """With `fates`, it opens on the report of a fight."""
    party, window = party or Party(name="Ours"), Window()
    if fates:
        party.unread = Fought(encounter=party.document(), outcome=outcome_for(party, fates))
    PartyBook(parties=[party]).save()
    Form(window.app, PartyBook.load(), standard_rules(), window.app.quit).begin()
    return window.frame()


def saved():
    return PartyBook.load().party


def test_a_follower_is_named_described_kept_in_the_counts_and_buried():
    window = form().press("People").press("Tactician").press("Name somebody").press("One of 10 fit bearers")
    window.post(pygame.TEXTINPUT, text="Zoë {0}").frame().press("Marksman").press("+2").press("Wounded")
    assert "Two more dice" in window.control("Marksman").tip
    sheet, (zoe,) = saved().sheet, saved().sheet.named
    assert (zoe.name, zoe.traits, zoe.attributes.ap) == ("Zoë {0}", ["marksman"], 2)
    assert (sheet.fit["bearer"], sheet.wounded["bearer"], sheet.explorer.traits) == (9, 1, ["tactician"])
    window.press("Back to the party").type("Wounded Bearers", "0")
    assert saved().sheet.wounded["bearer"] == 1 and "1 wounded bearer" in window.screen._editor.refusal
    window.press("People").press("Zoë {0}").press("Remove").press("Has died").press("Roll of the dead")
    assert (saved().sheet.wounded["bearer"], saved().sheet.roll[0].name) == (0, "Zoë {0}")


def test_transport_and_the_enemys_way_reach_the_encounter():
    window = form().type("Pack animals", "7").press("Count them").type("Canoes", "3")
    window.press("As is usual").press("With muskets")
    sent = saved().encounter()
    assert (sent.pack_animals, sent.canoes, sent.opposition.way) == (7, 3, "muskets")
    window.press("Do not count").press("Rescue")
    assert saved().sheet.canoes is None and "nobody to rescue" in window.control("To the fight").barred
    assert window.press("Prisoners").type("Held Guides", "2").press("Close").has("To the fight")


@pytest.mark.parametrize(
    ("fate", "way_on", "leader"),
    [
        ("dead", "Roll a successor", "Successor"),
        ("dead", "Type one in", "Successor"),
        ("captured", "Freed", "Explorer"),
    ],
)
def test_a_party_that_has_lost_its_explorer_cannot_fight_until_it_has_one(fate, way_on, leader):
    window = form(fates={"explorer": fate}).press("Update the party")
    assert "Explorer is" in window.control("To the fight").barred
    assert not window.has("Fit") and window.has("Freed") == (fate == "captured")
    assert window.press(way_on).has("To the fight") and saved().sheet.explorer.name == leader


def test_no_control_covers_another_in_a_party_of_many_names():
    def check():
        controls = [spot for spot in window.app.ui.spots if spot.click]
        assert all(window.app.surface.get_rect().contains(spot.rect) for spot in controls)
        assert not [(a.label, b.label) for a, b in combinations(controls, 2) if a.rect.colliderect(b.rect)]

    party = Party(name="Ours", fight=FightSettings(kind="rescue"))
    for k in range(48):
        party.sheet.name_one(Named(name=f"Abdallah bin Selim {k}", role=ROLES[k % 8], state=STATES[k % 3]))
    window = form(party, {one.name: "dead" for one in party.sheet.named[1:30]})
    assert window.has("Scroll")
    for label in ("Update the party", "Prisoners", "Close", "People", "Abdallah bin Selim 0"):
        check()
        window.press(label)
    check()


def test_with_miniatures_the_prisoners_stay_so_unless_the_rescue_is_won():
    encounter = Party(
        name="Ours", sheet=PartySheet(held={"guide": 1}), fight=FightSettings(kind="rescue")
    ).encounter()
    window, kept = Window(), []
    staged = stage(encounter, standard_rules(), 1)
    window.app.show(TallyScreen(window.app, encounter, staged, 1, kept.append, window.app.quit))
    window.frame().press("A draw").press("The expedition beat them off").press("Record the outcome")
    window.press("The expedition was driven off").press("Record the outcome")
    assert [outcome["fates"]["guide-1"] for outcome in kept] == ["fit", "captured"]
