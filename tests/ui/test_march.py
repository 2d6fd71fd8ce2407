import pytest

from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.ui.display import shut
from tests.bridge.meetings import encounter
from tests.ui.window import Window


@pytest.fixture
def marching(home):
    def window(size=(1280, 720), **changes):
        battle = stage(check_encounter(encounter(**changes)), standard_rules(), 1).begin(1)
        return Window.on(battle, home / "march.json", size=size).frame()

    yield window
    shut()


def order_in(window):
    return OrderOfMarch.as_it_stands(window.battle.state)


def test_clicks_change_the_order_and_the_scouts_and_ready_begins_the_battle(marching):
    window = marching()
    assert not window.has("Askaris 1 forward") and not window.has("Automatic")
    window.press("Askaris 1 back").frame().press("Bearers 1 forward").frame()
    assert order_in(window).units[:5] == ("guide-1", "explorer", "askari-1", "bearer-1", "sergeant-1")
    assert window.screen.animator.scene.units["bearer-1"] == window.battle.state.units["bearer-1"]
    window.press("Scout ahead").frame()
    assert order_in(window).scouts == ()
    window.press("Undo").frame()
    assert order_in(window).scouts == ("guide-1",)
    window.press("Ready").until(lambda: window.battle.state.round and window.screen.live)
    assert "Guide scouted ahead." in [line.text for line in window.screen.animator.story.passages]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_long_column_scrolls_to_follow_the_unit_that_is_moved(marching, size):
    window = marching(size, followers=[{"role": "sergeant", "count": 23}, {"role": "bearer", "count": 5}])
    window.pick("Bearers 1").frame().press("To the front").frame().frame()
    assert order_in(window).units[0] == "bearer-1" and window.has("Bearers 1 back")
    controls = [spot.rect for spot in window.app.ui.spots if spot.click]
    assert all(len(rect.collidelistall(controls)) == 1 for rect in controls)
