import itertools
from functools import partial

import pygame
import pytest
from pygame import KMOD_CTRL, KMOD_GUI, KMOD_SHIFT, Rect

from skirmish.draw.fonts import Font
from skirmish.ui.app import Screen
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.layout import Box
from tests.ui.window import Window


class Form(Screen):
    def __init__(self, app):
        self.app, self.pressed = app, []
        self.name, self.count, self.story = "the old ford", 12, " ".join(f"word{k}" for k in range(60))

    def draw(self, ui):
        for key in ("return", "backspace"):
            ui.key(key, partial(self.pressed.append, key))
        fields = self.app.fields
        fields.text(Box(ui, Rect(0, 0, 300, 30)), "Name", self.name, partial(setattr, self, "name"), 20)
        fields.number(
            Box(ui, Rect(0, 40, 300, 30)), "Count", self.count, 1, 99, partial(setattr, self, "count")
        )
        fields.prose(Box(ui, Rect(0, 80, 200, 70)), "Story", self.story, partial(setattr, self, "story"))


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr("skirmish.ui.kit.text_boxes.monotonic", itertools.count().__next__)  # slow clicks
    window = Window()
    window.app.show(Form(window.app))
    return window.frame()


def write(window, text):
    return window.post(pygame.TEXTINPUT, text=text).frame().screen


def after(words):
    return 6 + Font(17, "bold").width(words), 15


def test_the_first_click_selects_a_name_and_the_next_places_the_caret(window):
    assert write(window.click(after("the ")).click(after("the ")), "c").name == "the cold ford"
    assert write(window.key("return").click(after("the ")), "c").name == "c"


def test_a_drag_or_a_double_click_selects(window, monkeypatch):
    assert write(window.drag(after("the old"), after("the ")), "new").name == "the new ford"
    monkeypatch.setattr("skirmish.ui.kit.text_boxes.monotonic", lambda: 100)
    assert write(window.click(after("t")).click(after("t")), "a").name == "a new ford"


@pytest.mark.parametrize("command", [KMOD_CTRL, KMOD_GUI])
def test_cut_copy_and_paste(window, command):
    window.press("Name").key("end").key("left", KMOD_CTRL | KMOD_SHIFT).key("x", command)
    assert window.key("home").key("v", command).screen.name == "fordthe old"
    assert window.key("a", command).key("c", command) and pygame.scrap.get_text() == "fordthe old "
    pygame.scrap.put_text("a\r\nb\x07" + "c" * 50)
    assert window.key("v", command).screen.name == "a b" + "c" * 17


def test_a_number_takes_only_a_number_in_range(window):
    for pasted, count in (("many", 12), ("100", 12), (" 34\n", 34)):
        pygame.scrap.put_text(pasted)
        assert window.press("Count").key("v", KMOD_CTRL).screen.count == count


def test_a_held_key_repeats_in_a_box_and_nowhere_else(window):
    def hold(key):
        window.post(pygame.KEYDOWN, key=key, mod=0)
        for _ in range(4):
            window.frame(0.25)
        window.post(pygame.KEYUP, key=key, mod=0).frame(1).frame(1)

    window.press("Name").key("end")
    for key in (pygame.K_BACKSPACE, pygame.K_RETURN, pygame.K_RETURN, pygame.K_BACKSPACE):
        hold(key)
    assert (window.screen.name, window.screen.pressed) == ("the old", ["return", "backspace"])


def test_prose_wraps_and_scrolls_to_its_caret(window):
    assert write(window.click((5, 90)).key("down"), "*").story.startswith("word0 word1 word2 *word3")
    assert write(window.key("end", KMOD_CTRL), "!").story.endswith("word59!")
    assert write(window.click((5, 90)), "#").story.index("#") > 300, "the top line is now near the end"


@pytest.fixture
def picking(window, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    window.taken, window.file = [], tmp_path / "my lists" / "é #1.csv"
    window.file.parent.mkdir()
    window.file.touch()
    window.app.open(Picker(window.app, "Open", (".csv",), window.taken.append, tmp_path))
    return window.frame()


@pytest.mark.parametrize(
    "typed", ["{path}", ' "{path}" ', "{uri}", "~/my lists/é #1.csv", "my lists/é #1.csv"]
)
def test_the_picker_takes_a_typed_path(picking, typed):
    write(picking, typed.format(path=picking.file, uri=picking.file.as_uri()))
    assert picking.key("return").taken == [picking.file] and not picking.app.dialog


def test_the_picker_enters_a_folder_outlasts_a_wrong_path_and_takes_a_dropped_file(picking):
    assert picking.type("Path", "my lists").key("return").has(picking.file.name)
    picking.file.with_suffix(".png").touch()
    for wrong in ("nothing.csv", "é #1.png", "x" * 900, "file:///%00"):
        assert picking.type("Path", wrong).key("return").app.dialog and not picking.taken
    assert picking.post(pygame.DROPFILE, file=str(picking.file)).frame().taken == [picking.file]
