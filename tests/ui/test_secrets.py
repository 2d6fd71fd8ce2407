"""No menu shows a side that is not the player's own."""

from dataclasses import asdict

from skirmish.ai.players import Player
from skirmish.battle.engine.views import ONLOOKER
from skirmish.battle.records.saves import Recorder
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.replay_screen import ReplayScreen
from tests.battle.twins import twins
from tests.remote.tables import agreed


def showing(window, screen):
    return window.until(lambda: isinstance(window.screen, screen)).frame().screen


def test_one_who_lets_the_computer_play_comes_back_to_the_same_side(menu, slot):
    match = Match.seating(twins()[0].begin(1), ("rush", "human"), slot)
    match.set_player(1, "rush")
    launching.resume(menu.app, slot, menu.app.quit)
    assert showing(menu, BattleScreen).orders.side == 1


def test_an_older_save_that_cannot_say_whose_it_is_asks(menu, slot):
    slot.parent.mkdir()
    players = [asdict(Player.seated("rush", 1, side)) for side in (0, 1)]
    slot.write_text(Recorder(twins()[0].begin(1)).text({"players": players}), encoding="utf-8")
    home = menu.screen
    launching.resume(menu.app, slot, lambda: menu.app.show(home))
    menu.until(lambda: menu.has("East")).press("East")
    assert showing(menu, BattleScreen).orders.side == 1


def test_a_playing_host_can_watch_only_its_own_side_and_cannot_play_on(menu, home):
    hosted = agreed(twins()[0], home / "hosted" / "battle.json", own_side=0)
    menu.enter("Saves and replays").screen.dropped(hosted.slot)
    menu.frame().press("Play on").until(lambda: menu.has("Close")).press("Close")
    assert not (home / "saves").exists()
    menu.screen.dropped(hosted.slot)
    assert showing(menu.frame().press("Watch it"), ReplayScreen).animator.side == 0
    assert menu.control("East").barred


def test_a_game_at_one_screen_is_watched_as_an_onlooker_would(menu, slot):
    Match.seating(twins()[0].begin(1), ("human", "human"), slot).save()
    launching.watch(menu.app, slot, menu.app.quit)
    animator = showing(menu, ReplayScreen).animator
    assert animator.side == ONLOOKER and menu.control("West").barred and menu.control("East").barred
    assert {unit.profile.name for unit in animator.scene.units.values() if unit.blind} == {"Decoy"}


def test_at_one_screen_a_side_is_given_back_from_the_other_sides_menu(menu, slot):
    match = Match.seating(twins()[0].begin(1), ("human", "human"), slot)
    match.set_player(0, "rush")
    launching.resume(menu.app, slot, menu.app.quit)
    screen = showing(menu, BattleScreen)
    menu.press("I am ready").into_battle().press("Menu").press("Give West back to its player")
    assert screen.host.is_human(0) and screen.host.is_human(1)
