import pygame
import pytest


@pytest.fixture(autouse=True)
def no_window_left_open():
    yield
    pygame.display.quit()


@pytest.fixture
def slot(home):
    return home / "saves" / "test.json"
