"""The window at either end of a battle between computers, on the loopback address."""

from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from skirmish.remote import messages
from skirmish.remote.guest import Guest
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.playing import play_seat
from skirmish.remote.server import Server
from skirmish.ui.remote.session import Session
from tests.remote.tables import ANY_PORT, agreed, small, step
from tests.ui.test_window import encounter_window


@pytest.fixture
def server(slot):
    hosted = agreed(small(), slot)
    while (hosted.battle.decision.kind, hosted.battle.decision.side) != ("activate", 0):
        step(hosted)
    yield (server := Server(hosted, ANY_PORT))
    server.stop()


def listen(window):
    window.press("127.0.0.1").type("Port", "0").press("Host")
    return window.until(lambda: window.has("Agree, and begin")).screen.session


def test_a_guest_pastes_the_line_moves_talks_leaves_and_comes_back_to_finish(menu, server, home):
    hosted = server.hosted
    menu.enter("Play online").type("Invitation", f"Join me: {hosted.invitation(0)}").key(
        "return"
    ).into_battle()
    menu.settle().press("Hero").click(menu.pixel((4, 9)))
    menu.until(lambda: hosted.battle.state.units["hero"].moved and menu.has("Undo")).key("z")
    menu.until(lambda: not hosted.battle.state.units["hero"].moved).settle()
    menu.key("f2").frame().post(pygame.TEXTINPUT, text="Back soon").frame().key("return")
    menu.until(lambda: hosted.arranged.chat == [(0, "Back soon")])
    menu.press("Menu").press("Save and leave").until(lambda: not hosted.present[0])
    menu.press("Back").press("Back").press("Carry on online").press(
        f"{hosted.battle.terms.name}, as West"
    ).into_battle()
    with ThreadPoolExecutor() as pool:
        other = pool.submit(play_seat, friend := Guest(hosted.invitation(1)), "rush", 60)
        menu.press("Menu").press("Let the computer play my side").until(lambda: hosted.arranged.told[0])
        assert other.result().view().result == menu.screen.orders.view.result
    friend.client.close()
    assert len(list((home / "replays").iterdir())) == 1 and "fair" in menu.screen._closing_note
    menu.screen.host.leave()


def test_nothing_listens_until_an_address_is_chosen_and_a_host_can_leave_for_the_night(menu, home):
    menu.enter("Play online").press("Choose a battle").press("Mirror").press("Begin the battle")
    assert menu.control("Host").barred and not (home / "hosted").exists()
    invitation = listen(menu).server.hosted.invitation(1)
    (slot,) = (home / "hosted").iterdir()
    menu.press("Leave").enter("Play online").press(f"Yours: {slot.stem}").press("Host")
    session = menu.until(lambda: menu.has("Agree, and begin")).screen.session
    assert HostedBattle.load(slot).invitation(1) == invitation
    friend = Guest(invitation)
    menu.until(lambda: friend.poll() or friend.seat)
    friend.agree()
    friend.tell(messages.Say(text="Ready"))
    menu.until(lambda: session.guest.chat).press("Agree, and begin").into_battle()
    friend.client.close()
    menu.until(lambda: "is away" in session.status()).press("Menu").press("Save and leave")


@pytest.mark.thorough
def test_an_encounter_that_is_hosted_gives_one_outcome_and_a_replay(home):
    kept = []
    window = encounter_window(kept).press("With a friend online").press("Expedition")
    hosted = listen(window).server.hosted
    with ThreadPoolExecutor() as pool:
        other = pool.submit(play_seat, friend := Guest(hosted.invitation(1)), "rush", 60)
        window.press("Agree, and begin").into_battle().press("Menu").press("Let the computer play my side")
        window.until(lambda: kept)
        assert other.result().finding.fair
    friend.client.close()
    window.screen.host.leave()
    assert len(kept) == 1 and len(kept[0]["fates"]) == 26 and len(list((home / "replays").iterdir())) == 1


def test_a_guest_whose_seat_is_taken_can_take_it_back_and_is_warned(menu, server, home, monkeypatch):
    invitation = server.hosted.invitation(0)
    menu.enter("Play online").type("Invitation", str(invitation)).key("return").into_battle()
    monkeypatch.setenv("SKIRMISH_HOME", str(home / "another"))
    other = Guest(invitation)
    menu.until(lambda: menu.screen.host.guest.ended)
    menu.app.open(None)  # the warning may have come a frame before the line was closed
    menu.frame().press("Take your seat back")
    menu.until(lambda: menu.app.dialog).press("Close").until(lambda: menu.screen.live)
    menu.until(lambda: other.poll() or other.ended)
    assert other.ended == messages.SEAT_TAKEN
    menu.screen.host.leave()


def test_a_hosted_encounter_is_carried_on_or_discarded_before_it_is_fought_another_way(home):
    window = encounter_window([]).press("With a friend online").press("Expedition")
    slot = listen(window).server.hosted.slot
    window.screen.session.leave()
    window = encounter_window([]).frame()
    assert window.has("Carry on online") and not window.has("Resolve at once")
    assert window.press("Start afresh").frame().has("Resolve at once") and not slot.exists()


def test_a_finished_battle_is_kept_for_a_guest_who_missed_its_end(home):
    hosted = agreed(small(), home / "hosted" / "encounters" / "fight.json", own_side=0)
    while hosted.battle.decision:
        step(hosted)
    hosted.arranged.levels[1] = "rush"
    hosted.take(0, messages.Done())
    Session.hosting(Server(hosted, ANY_PORT)).leave()
    (kept,) = (home / "hosted").rglob("*.json")
    assert kept.parent.name == "hosted" and HostedBattle.load(kept).over


@pytest.mark.parametrize("way", ["Resolve at once", "With miniatures", "With a friend online"])
def test_an_encounter_that_another_window_is_hosting_is_neither_fought_again_nor_discarded(home, way):
    window = encounter_window(kept := []).frame()
    slot = window.screen._hosted_slot
    server = Server(agreed(small(), slot, own_side=0), ANY_PORT)
    window.press(way).frame().press("Start afresh").frame().press("Close").frame()
    server.stop()
    assert slot.exists() and not kept and window.has("Carry on online") and not window.has(way)
