from pathlib import Path

import matplotlib
import pygame
import pytest

from skirmish.draw import fonts, system_fonts
from skirmish.draw.fonts import Font

_DEJAVU = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))  # it has Arabic and Hebrew


@pytest.fixture
def installed(monkeypatch):
    """The computer's fonts, as a list that a test fills."""
    paths = []
    monkeypatch.setattr(system_fonts, "_search_order", lambda bold: paths)
    yield paths
    for cached in (system_fonts.font_with, fonts._setting_for, fonts._runs):
        cached.cache_clear()


def picture(text):
    return pygame.image.tobytes(Font(20).render(text, (0, 0, 0)), "RGBA")


def test_a_missing_script_is_drawn_joined_and_from_the_right(installed, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    installed += [str(tmp_path / "damaged.ttf"), _DEJAVU]
    font, name = Font(20), "Sayyid سعيد بن"
    assert len({picture("س"), picture("ע"), picture("\uffff")}) == 3
    assert font.width("سعيد") < sum(map(font.width, "سعيد"))
    assert font.render(name, (0, 0, 0)).width == font.width(name)
    places = font.caret_places(name)
    assert places[0] < places[6] < places[name.index("ب")] < places[name.index("س")]


def test_with_no_font_for_it_a_letter_is_a_box(installed):
    assert picture("中") == picture("\uffff")


def test_our_own_letters_start_no_search(installed, monkeypatch):
    monkeypatch.setattr(system_fonts, "_search_order", lambda bold: pytest.fail("it searched"))
    assert Font(20).width("Zoë − 3×Жук…") > Font(20).width("Zoë")
