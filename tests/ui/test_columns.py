"""A column with its baggage: marching off the table, who is left behind, and what the forms ask."""

from skirmish.ai.players import Player
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.records.results import summary_of
from skirmish.bridge.parties import FightSettings, Party
from skirmish.bridge.staging import stage
from skirmish.play.commands import commands_for
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import standard_rules
from skirmish.ui.encounter.tally_screen import TallyScreen
from tests.bridge.test_party_people import opened
from tests.staging import Fight, file_of, unit
from tests.ui.test_orders import SMALL
from tests.ui.test_party_form import form, saved
from tests.ui.window import Window

LOADS = [{"at": [3, 3 + 2 * k], "stores": True} for k in range(2)]


def column(slot, monkeypatch, hero, bearers, rearguard):
    """Each stands so many inches from the east edge. The enemy is far off, and stands fast."""
    width = SMALL["table"]["width"]
    west = [
        unit("hero", (width - hero, 16)),
        unit("bearer", *file_of(width - bearers, 10, 3)),
        unit("warrior", *file_of(width - rearguard, 4, 2), id="rear", name="Rearguard"),
    ]
    fight = Fight(
        west, [unit("guard", (1, 1))], seed=1, west_side={"goal": "convoy"}, objectives=LOADS, **SMALL
    )
    fight.set("bearer", carrying="load 1").set("hero", empty=(("rifle", 99.0),))
    fight.battle.opening = tuple(fight.state.units.values())
    monkeypatch.setattr(Player, "choose", lambda self, view: idle(view))
    return Window.on(fight.battle, slot, habits={"first": "always"}).settle(), fight


def idle(view):
    return Activate("guard") if view.asked.kind == "activate" else EndActivation()


def test_a_marching_column_walks_off_with_its_leader_last(slot, monkeypatch):
    window, fight = column(slot, monkeypatch, 2, 15, 12)
    for name in ("hero", "bearer", "rear"):
        window.click(window.at(name)).press("March")
    window.until(lambda: fight.battle.result)
    assert [fight[name].status for name in ("hero", "bearer", "rear")] == ["through"] * 3
    left = [line for line in fight.told() if line.endswith("got through.")]
    assert left.index("Hero got through.") > left.index("Rearguard got through.")
    assert summary_of(fight.state).why == "West got through with 1 of 2 loads."


def test_a_marching_leader_is_not_taken_off_while_a_rearguard_stands(slot, monkeypatch):
    window, fight = column(slot, monkeypatch, 2, 2, 14)
    for name, order in (("rear", "Stay"), ("bearer", "March"), ("hero", "March")):
        window.click(window.at(name)).press(order)
    window.settle().press("End my round").until(lambda: fight.state.round == 2).settle()
    assert (fight["bearer"].status, fight["hero"].status) == ("through", "fighting")
    assert window.screen.orders.selected == "hero"


def test_a_click_beyond_the_edge_names_those_who_would_be_left_before_it_leaves_them(slot, monkeypatch):
    window, fight = column(slot, monkeypatch, 2, 2, 14)
    beyond = window.pixel((SMALL["table"]["width"] + 0.3, 14))
    window.click(window.at("bearer")).click(beyond).settle()
    assert fight["bearer"].status == "through"
    window.click(window.at("hero")).click(beyond).settle()
    assert fight["hero"].fighting and "Rearguard" in window.screen.orders.command.tip
    window.click(beyond).settle()
    window.press("Stand fast").until(lambda: fight.battle.result)
    summary = summary_of(fight.state)
    assert summary.headline == "A costly victory for West" and "It left Rearguard behind" in summary.why
    assert "1 of 2 loads. East lost nobody." in summary.cost


def test_fight_is_not_offered_against_a_captive():
    east = [unit("bearer", (7, 5), captive=True), unit("guard", (28, 20))]
    view = Fight([unit("hero", (5, 5))], east, seed=1).activate("hero").battle.view(0)
    assert not any("bearer" in command.targets for command in commands_for(view, ()))


def ambush(wants):
    party = Party(name="Ours", fight=FightSettings(wants=wants))
    party.sheet.stores = {"rations": 90}
    return party.encounter(), stage(party.encounter(), standard_rules(), 1)


def test_the_tally_starts_with_what_the_ambushers_came_for():
    kept = []
    for wants in ("loads", "explorer"):
        window = Window()
        window.app.show(TallyScreen(window.app, *ambush(wants), 1, kept.append, window.app.quit))
        window.frame().press("They got what they came for").press("Record the outcome")
    assert [(each["stores_lost"], each["fates"]["explorer"]) for each in kept] == [
        ({"rations": 60}, "fit"),
        ({}, "captured"),
    ]


def test_the_set_up_sheet_puts_the_loads_on_the_bearers_and_addresses_nobody():
    page = setup_page(ambush("loads")[1])
    assert " carries load 1" in page and "load 1 at" not in page
    charge = Party(name="Ours", fight=FightSettings(kind="charge")).encounter()
    assert setup_page(stage(charge, standard_rules(), 1)).count("edge, must defeat the enemy.") == 2


def test_what_ambushers_want_is_saved_and_sent_only_to_an_ambush():
    window = form()
    assert "wants" not in saved().document()["opposition"]
    window.press("By chance").press("Captives").press("Charge")
    assert saved().fight.wants == "captives" and saved().encounter().opposition.wants is None


def test_a_book_of_the_fourth_version_knows_what_they_want(home):
    assert opened(home, "parties-4.json").party.encounter().opposition.wants == "captives"
