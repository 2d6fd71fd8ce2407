import pytest

from skirmish.ui.display import shut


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
