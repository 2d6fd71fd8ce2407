"""What the battle window writes is whole, uncovered and true."""

import pytest

from skirmish.ui.kit.widgets import Ui
from tests.staging import file_of, unit
from tests.ui.test_chores import quiet


@pytest.fixture
def written(monkeypatch):
    """Where each piece of text was last drawn."""
    boxes, text = {}, Ui.text

    def noting(ui, words, *args, **named):
        boxes[words] = text(ui, words, *args, **named)
        return boxes[words]

    monkeypatch.setattr(Ui, "text", noting)
    return boxes


def test_the_log_stays_in_view_below_the_odds(slot, written):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("warrior", *file_of(15, 8, 6))])
    window.click(window.pixel((9, 8))).settle().point(window.pixel((9, 12)))
    line = written[window.screen.animator.story.passages[-1].text]
    before = window.app.surface.subsurface(line).copy()
    assert window.point(window.at("warrior")).frame().screen._board.aimed
    assert window.app.surface.subsurface(line).copy().get_buffer().raw == before.get_buffer().raw
