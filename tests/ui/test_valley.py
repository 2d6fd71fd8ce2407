import pygame
import pytest

from skirmish.river import laying
from skirmish.ui.pickup.laying import Laying
from skirmish.ui.pickup.valley_game import ValleyGame
from tests.ui.window import Window


@pytest.fixture
def lay(home, monkeypatch):
    """A valley whose first two tiles are forced."""
    monkeypatch.setattr("skirmish.ui.pickup.tile_board._picture", lambda *_: pygame.Surface((8, 8)))

    def lay(people, **settings):
        window, valley = Window((640, 360), **settings), laying.begin("single", 6, land=4)
        window.app.show(Laying(window.app, ValleyGame(valley, 1, "veldt", "AB", people, print, print)))
        return window.frame(), valley

    return lay


def test_a_forced_tile_is_laid_only_when_asked_for_and_its_claim_is_still_offered(lay):
    window, valley = lay([True, False])
    assert len(valley.laid) == 1 and not window.has("Also pass their claims")
    window.key("f").frame()
    assert window.screen.laid_at_once == valley.laid[1:] != []
    assert (valley.decision.question, valley.decision.player) == ("claim", 0)


def test_one_persons_shortcuts_decide_nothing_for_the_other(lay):
    window, valley = lay([True, True])
    window.key("f").key("p").frame()
    assert (valley.decision.player, len(valley.decision.choices), len(valley.laid)) == (1, 1, 2)
    window.key("f").frame()
    assert (valley.decision.question, valley.decision.player, len(valley.laid)) == ("claim", 1, 3)


def test_the_computer_does_not_think_over_a_forced_tile_either(lay):
    window, valley = lay([True, False], speed="normal")
    window.key("f").key("return")
    assert window.screen.laid_at_once == [valley.laid[2]]


def test_with_every_shortcut_one_river_runs_to_its_lake_and_stops_at_the_land(lay):
    window, valley = lay([True, False])
    window.key("f").key("o").key("p")
    for _ in range(30):
        window.frame()
    assert not valley.stack and (valley.decision.tile.shape, valley.decision.player) == ("land", 0)
    assert all(claim.player == 1 for claim in valley.claims)
