"""Choosing a temperament, and being told the enemy's."""

import pytest

from skirmish.army.forces import own_forces, read_force
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario
from skirmish.ui.battle.panels import battle_dialogs
from tests.ui.window import Window


def test_one_that_is_chosen_for_a_force_is_saved_and_goes_to_a_side_that_has_none(menu):
    window = menu.enter("Forces").press("Add Askari").press("Steady").pick("Bold").press("Save").key("return")
    assert read_force(own_forces()["my-force"]).temperament == "bold"
    window.press("Back").enter("Scenario editor").settle().press("Units")
    window.press("Add a force…").pick("My force").settle().press("Sides").press("Bold").pick("Wary")
    window.settle().press("Units").press("Add a force…").pick("My force").settle()
    assert window.press("Sides").has("Wary")


def test_the_set_up_offers_one_for_a_side_that_the_computer_plays(menu):
    window = menu.enter("Set up a battle").settle()
    assert not window.has("Steady") and "temperament" in window.control("Bold").tip
    window.press("Bold").pick("Wary")
    assert [side.temperament for side in window.screen.scenario().terms.sides] == ["steady", "wary"]


@pytest.mark.parametrize("enemy", ["veteran", "rush", "human"])
def test_the_briefing_gives_that_of_an_enemy_whom_the_computer_plays(enemy, slot, monkeypatch):
    battle, said = load_scenario(find_scenario("the-ridge"), standard_rules()).begin(1), []
    window = Window.on(battle, slot, ("human", enemy))
    monkeypatch.setattr(
        "skirmish.ui.kit.dialogs.message", lambda app, title, text, *_, **__: said.append(text)
    )
    host = window.screen.host
    battle_dialogs.briefing(window.app, host, host.seat(0).view())
    assert ("The enemy is bold. They press" in said[0]) == (enemy == "veteran")
