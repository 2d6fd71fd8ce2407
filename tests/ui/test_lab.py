import pygame
import pytest

from skirmish.ui.menu import Menu


@pytest.fixture
def window(menu):
    return menu.press("Points Lab")


def test_a_bad_sheet_gets_its_message_in_the_dialog_and_a_good_one_opens(window, home):
    (home / "armies").mkdir()
    (home / "armies" / "bad.csv").write_text("Name,AP,S,Ag,M,Rs\nBob,8,3,x,3,3\n")
    (home / "armies" / "good.csv").write_text("Name,AP,S,Ag,M,Rs\nBob,8,3,3,3,3\n")
    assert not window.has("Run")
    window.press("Open a sheet…").press("armies").press("bad.csv")
    assert window.app.dialog._trouble.startswith("bad.csv: cell D2 (Bob)")
    window.press("good.csv")
    assert window.app.dialog is None and window.screen.job.understood[0]["name"] == "Bob"
    window.post(pygame.DROPFILE, file=str(home / "armies" / "bad.csv")).frame()
    assert window.has("Close") and window.screen.path.name == "good.csv"


def test_from_the_template_to_verdicts_and_the_report(window, home):
    window.press("Start from the template").press("Close").press("Run")
    assert [path.name for path in window.handed] == ["My profiles.xlsx"] and not window.has("Main menu")
    window.until(lambda: window.screen._progress.games).press("Stop").settle()
    assert len(window.screen.finished.found["profiles"]) == 6
    window.press("Profiles").press("Verdicts").press("Open the report")
    assert "Audit of My profiles" in window.handed[-1].read_text("utf-8")
    assert isinstance(window.press("Main menu").screen, Menu)
