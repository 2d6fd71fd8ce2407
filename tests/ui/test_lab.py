import copy
from functools import partial

import pygame
import pytest

from skirmish.lab.running.battle_runner import Settings
from skirmish.rules.files import load_rules
from skirmish.ui.menu import Menu
from tests.lab.test_balance import lopsided
from tests.lab.test_finished_list import WAR
from tests.lab.test_formula import tried_with


@pytest.fixture
def window(menu):
    return menu.enter("Points Lab")


def test_a_sheet_in_doubt_is_reviewed_and_can_be_read_again_once_it_is_mended(window, home):
    (home / "armies").mkdir()
    (path := home / "armies" / "mine.csv").write_text("Name,AP,S,Ag,M,Rs\nBob,8,3,x,3,3\n")
    assert not window.has("Run")
    window.press("Open a sheet…").press("armies").press("mine.csv")
    assert window.app.dialog._remarks[0].startswith("cell D2 (Bob)") and not window.has("Use the sheet")
    path.write_text("Name,AP,S,Ag,M,Rs\nBob,8,3,3,3,3\n")
    window.press("Read it again").press("Use the sheet")
    assert window.app.dialog is None and window.screen.job.understood[0]["name"] == "Bob"
    (home / "torn.toml").write_text("[")
    window.post(pygame.DROPFILE, file=str(home / "torn.toml")).frame()
    assert window.has("Close") and window.screen.path.name == "mine.csv"


def test_the_user_says_what_a_column_means_and_it_is_remembered(window, home):
    (path := home / "mine.csv").write_text(
        "Name,Kind,Models,AP,S,Ag,M,Rs,Cost\nLevy,Militia,10,7,3,2,2,3,80\n"
    )
    window.post(pygame.DROPFILE, file=str(path)).frame()
    window.press("Kind").press("Not used").press("Use the sheet")
    assert window.screen.job.understood[0]["price"] == 8
    window.press("Columns…").press("Points").press("Points per figure").press("Use the sheet")
    window.post(pygame.DROPFILE, file=str(path)).frame()
    assert window.app.dialog is None and window.screen.job.understood[0]["price"] == 80


@pytest.mark.thorough
def test_from_the_template_to_verdicts_and_the_report(window, home):
    window.press("Start from the template").press("Close").press("Run")
    assert [path.name for path in window.handed] == ["My profiles.xlsx"] and not window.has("Main menu")
    window.until(lambda: window.screen._run.progress.games).press("Stop").settle()
    assert len(window.screen.finished.found["profiles"]) == 9
    window.press("Profiles").press("Why").press("Verdicts").press("Open the report")
    assert "Audit of My profiles" in window.handed[-1].read_text("utf-8")
    assert isinstance(window.press("Main menu").screen, Menu)


def test_the_new_list_goes_to_the_builder_with_its_sizes_and_replaces_the_old(window, home, monkeypatch):
    monkeypatch.setattr("skirmish.ui.lab.screen.Settings", partial(Settings, level="rush", games=2, jobs=1))
    (path := home / "war.csv").write_text(WAR.replace("rifle,20", "rifle,20.4"))
    window.post(pygame.DROPFILE, file=str(path)).frame()
    builder = window.press("Run").settle().press("Build a force").screen
    window.press("Add Rifles")
    assert [(unit.name, unit.figures, unit.points) for unit in builder.draft.units] == [("Rifles", 4, 80)]
    builder.take_profiles_from(path)
    window.frame().press("Use the sheet")
    assert len(builder.draft.own) == 3 and builder.draft.units[0].points == 82


def test_house_rules_ask_the_lab_what_a_change_does(menu, monkeypatch):
    monkeypatch.setattr("skirmish.ui.lab.comparison_screen.GAMES", 4)
    window = menu.enter("House Rules")
    assert not window.has("What does it change?")
    window.type("Find", "round limit").type("ending rounds", "1").press("What does it change?").settle()
    rounds = next(each for each in window.screen.finished.found["measures"] if each["name"] == "rounds")
    assert rounds["a"] > rounds["b"] == 1
    assert "Rounds" in window.press("Open the report").handed[-1].read_text("utf-8")
    assert window.press("Back to the rules").screen.unsaved


@pytest.mark.thorough
def test_a_formula_is_fitted_in_the_window_and_forces_then_pay_it(window, home, monkeypatch):
    tried_with(monkeypatch, 0.1, 0.2)
    window.press("Fit a price formula…").press("5 minutes")
    window.until(lambda: window.screen._run.progress.games).press("Stop").settle()
    formula = window.screen.finished.found["formula"]
    assert window.press("Open it as a spreadsheet").handed[-1].name == "prices.xlsx"
    window.press("Save and use it").press("Save").press("Close")
    assert isinstance(window.screen, Menu) and window.screen.rules.formula == formula
    assert load_rules(home / "rules" / "Fitted prices.toml") == window.screen.rules


@pytest.mark.thorough
def test_the_editor_asks_the_lab_for_balance_and_can_undo_its_change(menu, tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.ui.lab.balance_screen.Settings", partial(Settings, level="rush", games=600))
    window = menu.enter("Scenario editor")
    (editor := window.screen).open(lopsided(tmp_path))
    before = copy.deepcopy(editor.draft.document)
    window.settle().press("Balance").settle().press("Make change 1")
    assert window.screen is editor and editor.draft.document["sides"] != before["sides"]
    assert window.settle().has("Play it") and window.press("Undo").screen.draft.document == before
