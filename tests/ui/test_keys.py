import pygame
import pytest

from skirmish.ui.app import Screen
from skirmish.ui.display import Display
from skirmish.ui.kit.layout import Box
from tests.ui.window import Window


class Keyed(Screen):
    def __init__(self, app):
        self.app, self.pressed, self.text = app, [], ""

    def draw(self, ui):
        for name in ("h", "a", "q", "m", "return", "+", "-", "1", "6"):
            ui.key(name, lambda name=name: self.pressed.append(name))
        self.app.fields.text(
            Box(ui, pygame.Rect(0, 0, 99, 30)), "Box", self.text, lambda t: setattr(self, "text", t)
        )


@pytest.fixture
def window():
    window = Window((320, 180))
    window.app.show(Keyed(window.app))
    return window.frame()


@pytest.mark.parametrize("held", ["LGUI", "RGUI", "LCTRL", "LALT", "RALT", "MODE"])
def test_the_systems_shortcuts_are_not_ours(window, held):
    mod = getattr(pygame, f"KMOD_{held}")
    assert window.key("h", mod).key("return", mod).screen.pressed == []


AZERTY, SWISS = "=", "-"  # the signs that have keys of their own


@pytest.mark.parametrize(
    "signs, key, place, held, meant",
    [
        (None, "h", pygame.KSCAN_H, pygame.KMOD_CAPS | pygame.KMOD_NUM, ["h"]),
        (None, "=", pygame.KSCAN_EQUALS, pygame.KMOD_LSHIFT, ["+"]),
        (None, "6", pygame.KSCAN_6, 0, ["6"]),
        (None, "1", pygame.KSCAN_1, pygame.KMOD_LSHIFT, ["1"]),
        (None, "ф", pygame.KSCAN_A, 0, ["a"]),  # Russian
        (None, "η", pygame.KSCAN_H, 0, ["h"]),  # Greek
        (AZERTY, "a", pygame.KSCAN_Q, 0, ["a"]),
        (AZERTY, ",", pygame.KSCAN_M, 0, []),
        (AZERTY, "6", pygame.KSCAN_6, 0, ["-"]),
        (AZERTY, "-", pygame.KSCAN_6, pygame.KMOD_LSHIFT, ["6"]),
        (AZERTY, "&", pygame.KSCAN_1, 0, ["1"]),
        (AZERTY, "1", pygame.KSCAN_1, pygame.KMOD_LSHIFT, ["1"]),
        (SWISS, "1", pygame.KSCAN_1, pygame.KMOD_LSHIFT, ["+"]),
        (SWISS, "1", pygame.KSCAN_1, 0, ["1"]),
        (None, pygame.K_KP_1, pygame.KSCAN_KP_1, pygame.KMOD_NUM, ["1"]),
        (None, pygame.K_KP_MINUS, pygame.KSCAN_KP_MINUS, 0, ["-"]),
    ],
)
def test_keys_work_on_any_layout_with_text_input_off(window, monkeypatch, signs, key, place, held, meant):
    if signs:
        monkeypatch.setattr("skirmish.ui.kit.keys._has_key", signs.__contains__)
    code = ord(key) if isinstance(key, str) else key
    window.post(pygame.KEYDOWN, key=code, scancode=place, unicode="", mod=held).frame()
    assert window.screen.pressed == meant


def test_altgr_types_in_a_box_and_alt_enter_does_not_leave_it(window):
    window.press("Box").key("return", pygame.KMOD_LALT).key("a", pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    window.post(pygame.TEXTINPUT, text="ą").frame()
    assert (window.screen.text, window.screen.pressed) == ("ą", [])


def test_full_screen_fills_the_windows_own_monitor(window, monkeypatch):
    own = pygame.display.get_desktop_sizes()[0]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(400, 300), own])
    assert window.key("f11").app.surface.size == own
    assert window.key("f11").app.surface.size == (320, 180)


def test_where_a_point_is_two_pixels_a_click_lands_on_what_is_drawn_there(window, monkeypatch):
    monkeypatch.setattr(Display, "size", (160, 90))
    x, y = window.frame().control("Box").rect.center
    assert window.app.display.density == 2
    window.click((x / 2, y / 2)).post(pygame.TEXTINPUT, text="sharp").frame()
    assert window.screen.text == "sharp"


def test_where_a_point_is_two_pixels_the_table_keeps_up_with_a_drag(window, monkeypatch):
    monkeypatch.setattr(Display, "size", (160, 90))
    window.screen.pointer_event = (events := []).append
    window.post(pygame.MOUSEMOTION, pos=(100, 60), rel=(7, -3), buttons=(1, 0, 0)).frame()
    assert [(event.pos, event.rel) for event in events] == [((200, 120), (14, -6))]
