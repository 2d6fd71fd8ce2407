"""Typing in Chinese, Japanese or Korean, where the system composes text from several keys."""

import os
from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from skirmish.ui.app import Screen
from skirmish.ui.display import Display
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from tests.ui.window import Window

NAME = pygame.Rect(200, 100, 300, 30)


class Form(Screen):
    def __init__(self, app):
        self.app, self.name, self.count, self.story = app, "Ito", 1, "Once"

    def draw(self, ui):
        fields = self.app.fields
        fields.text(Box(ui, NAME), "Name", self.name, partial(setattr, self, "name"))
        fields.number(Box(ui, NAME.move(0, 40)), "Count", self.count, 1, 99, partial(setattr, self, "count"))
        fields.prose(Box(ui, NAME.move(0, 80)), "Story", self.story, partial(setattr, self, "story"))


@pytest.fixture
def method(monkeypatch):
    """What SDL has been told. It begins with text input on."""
    told = SimpleNamespace(on=True, at=None)
    monkeypatch.setattr(pygame.key, "start_text_input", partial(setattr, told, "on", True))
    monkeypatch.setattr(pygame.key, "stop_text_input", partial(setattr, told, "on", False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", partial(setattr, told, "at"))
    return told


@pytest.fixture
def window(method, monkeypatch):
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    window = Window((640, 360))
    window.app.show(Form(window.app))
    return window.frame()


def compose(window, text):
    return window.post(pygame.TEXTEDITING, text=text, start=len(text), length=0).frame()


def test_it_is_on_only_while_a_box_on_show_is_typed_in(window, method):
    assert not method.on
    assert window.press("Name") and method.on
    assert window.key("return") and not method.on
    assert window.key("tab") and method.on
    window.screen.draw = lambda ui: None
    assert window.frame() and not method.on
    method.on = True  # as Windows leaves it, if it was turned off while another window had the focus
    assert window.post(pygame.WINDOWFOCUSGAINED).frame() and not method.on


@pytest.mark.parametrize("density", [1, 2])
@pytest.mark.parametrize("label", ["Name", "Count", "Story"])
def test_the_systems_candidates_open_in_the_box(window, method, monkeypatch, label, density):
    monkeypatch.setattr(Display, "size", (640 // density, 360 // density))
    box = pygame.Rect([pixels // density for pixels in window.frame().control(label).rect])
    window.click(box.center)
    assert box.contains(method.at) and os.environ["SDL_IME_SHOW_UI"] == "1"


def test_a_composition_is_shown_but_is_not_text_until_it_is_chosen(window):
    before = window.press("Name").key("end").pixels()
    assert compose(window, "ni hao").pixels() != before and window.screen.name == "Ito"
    assert compose(window, "").pixels() == before
    compose(window, "ni hao").post(pygame.TEXTINPUT, text="你好").frame()
    assert window.screen.name == "Ito你好" and window.key("backspace").screen.name == "Ito你"


def test_keys_belong_to_the_input_method_while_it_composes(window):
    typed = []
    window.app.open(
        dialog := dialogs.sheet(
            "Ask", 400, lambda page: window.app.fields.text(page.row(30), "Word", "ab", typed.append)
        )
    )
    compose(window.frame().press("Word"), "ni").key("backspace").key("escape")
    assert window.app.dialog is dialog and not typed
    assert compose(window, "").key("escape").app.dialog is None


def test_a_click_elsewhere_keeps_the_last_syllable(window):
    compose(window.press("Name").post(pygame.TEXTINPUT, text="한"), "글").press("Story")
    assert (window.screen.name, window.key("backspace").screen.story) == ("한글", "Onc")


def test_a_number_takes_digits_of_full_width(window):
    assert window.type("Count", "\uff14\uff12").screen.count == 42
