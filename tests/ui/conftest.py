from functools import lru_cache

import pygame
import pytest

from skirmish.draw.terrain.painter import Painter
from skirmish.ui.display import shut

PAINT = Painter.paint
painter_of = lru_cache(maxsize=4)(Painter)


@lru_cache(maxsize=160)
def painted(layout, scale, tilt, pixels):
    return PAINT(painter_of(layout), scale, tilt, pygame.Rect(pixels))


class CachedPainter(Painter):
    """Many tests show the same table, so each tile of it is painted once."""

    def __init__(self, layout):
        self._layout = layout


@pytest.fixture(autouse=True)
def cached_painting(monkeypatch):
    monkeypatch.setattr("skirmish.draw.terrain.table_art.Painter", CachedPainter)
    monkeypatch.setattr(
        Painter, "paint", lambda self, scale, tilt, pixels: painted(self._layout, scale, tilt, (*pixels,))
    )


@pytest.fixture(autouse=True)
def no_window_left_open():
    yield
    shut()


@pytest.fixture
def slot(home):
    return home / "saves" / "test.json"


@pytest.fixture
def menu(home, monkeypatch):
    """The main menu. What would be handed to a browser or the like goes in `handed`."""
    from skirmish.rules.files import standard_rules
    from skirmish.ui.menu import Menu
    from tests.ui.window import Window

    home.mkdir()
    window = Window()
    window.handed = []
    for module in ("kit.file_picker", "printing", "lab.screen"):
        monkeypatch.setattr(
            f"skirmish.ui.{module}.open_with_system", lambda path: window.handed.append(path) or True
        )
    window.app.show(Menu(window.app, standard_rules()))
    yield window.frame()
    window.screen.close()
