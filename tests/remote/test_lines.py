"""Lines that drop, and players who leave."""

import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from websockets.sync.server import serve as serve_websockets

from skirmish.files.errors import BadInput
from skirmish.files.writing import write_private
from skirmish.remote import certificates, messages
from skirmish.remote.adapters import own_addresses
from skirmish.remote.audit import ALL_FAIR
from skirmish.remote.client import Client
from skirmish.remote.guest import PAUSED, SEAT_WAS_TAKEN, Guest
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import Address, Invitation
from skirmish.remote.notes import read_note
from skirmish.remote.playing import play_seat, umpire
from skirmish.remote.server import Server
from tests.actions import a
from tests.remote.tables import (
    ANY_PORT,
    Listener,
    act,
    agreed,
    fix_a_roll,
    give_shares,
    notebook,
    small,
    step,
    until,
)
from tests.sampling import mostly_thorough
from tests.test_kept_files import KEPT


def seated(guest):
    until(lambda: guest.seat and guest.seat.begun and not guest.seat.waiting, guest)
    return guest


def test_a_battle_is_played_out_over_a_slow_line_that_keeps_being_cut(serve, join, bad_line, slot):
    serve(hosted := HostedBattle.begin(small(), slot))
    line, chance = bad_line(hosted.arranged.listening.port, 0.003), Random(1)
    guests = [join(hosted.invitation(side)._replace(address=line.address)) for side in (0, 1)]
    with ThreadPoolExecutor() as pool:
        games = [pool.submit(play_seat, guest, "rush", 60) for guest in guests]
        for _ in range(3):
            due = len(hosted.battle.log) + chance.randint(2, 9)
            until(lambda due=due: len(hosted.battle.log) >= due or hosted.battle.result)
            line.cut()
        seats = [game.result(120) for game in games]
    assert [(seat.finding.words, seat.battle.log) for seat in seats] == [(ALL_FAIR, hosted.battle.log)] * 2
    assert not any(word.encode() in line.carried for word in ("askari", *hosted.arranged.tokens))


def test_a_guest_rejoins_at_the_same_decision_from_elsewhere_and_the_old_line_is_told(
    serve, join, bad_line, slot
):
    serve(hosted := agreed(small(), slot))
    invitation = hosted.invitation(hosted.battle.decision.side)
    old = seated(join(invitation))
    new = seated(join(invitation._replace(address=bad_line(invitation.address.port).address)))
    until(lambda: old.ended, old)
    assert "has taken your seat" in old.ended and new.seat.view().decision == hosted.battle.decision


def test_chat_and_pointing_reach_the_other_player_and_the_chat_is_saved(serve, join, slot):
    serve(hosted := agreed(small(), slot))
    one, other = (seated(join(hosted.invitation(side))) for side in (0, 1))
    one.tell(messages.Say(text="<b>Zoë</b> {0} =1+1"))
    one.tell(messages.PointAt(at=(3, 4)))
    until(lambda: other.pointed and other.chat, one, other)
    assert other.chat == HostedBattle.load(slot).arranged.chat == [(0, "<b>Zoë</b> {0} =1+1")]
    assert other.pointed[0][0] == (3, 4) and not one.pointed


def test_a_move_is_taken_back_on_both_sides(serve, join, slot):
    hosted = agreed(small(), slot)
    while hosted.battle.decision.kind != "activate":
        step(hosted)
    serve(hosted)
    side, name = hosted.battle.decision.side, hosted.battle.decision.units[0]
    one, other = (seated(join(hosted.invitation(each))) for each in (side, 1 - side))
    was = ((x, y),) = hosted.battle.state.units[name].places
    one.seat.submit(a.Activate(name))
    one.seat.submit(a.Move((((x, y), (x, y + 1)),)))
    until(lambda: one.seat.can_undo and other.seat.view().units[name].places != was, one, other)
    one.seat.take_back()
    until(lambda: other.seat.view().units[name].places == was, one, other)
    assert list(other.seat.entries_since(0)) == list(hosted.seats[1 - side].entries_since(0))


def test_the_computer_plays_on_for_one_who_has_left_who_can_come_back_for_the_result(serve, join, slot):
    serve(hosted := agreed(small(), slot))
    gone = seated(join(hosted.invitation(0)))
    gone.tell(messages.HandOver(level="rush"))
    until(lambda: gone.seats.levels[0], gone)
    gone.client.close()
    result = play_seat(join(hosted.invitation(1)), "rush", 60).view().result
    assert result and play_seat(join(hosted.invitation(0)), "rush", 60).view().result == result


@pytest.mark.parametrize("version", mostly_thorough([1, 2], [1]))
def test_a_battle_and_a_note_from_an_earlier_release_carry_on_with_the_same_invitation(
    serve, join, slot, monkeypatch, version
):
    monkeypatch.setattr(messages, "release", lambda: "a later one")
    slot.parent.mkdir()
    hosted, note = (
        HostedBattle.load(Path(shutil.copy(KEPT / f"hosted-{version}.json", slot))),
        read_note(KEPT / f"joined-{version}.json"),
    )
    assert str(hosted.invitation(1)) == note.invitation and note.standing == {"warrior": "watch"}
    (book := notebook(hosted, 1)).save()
    shutil.copy(KEPT / f"joined-{version}.json", book._path)
    hosted.arranged.levels[0] = "rush"
    serve(hosted)
    seat = play_seat(guest := join(hosted.invitation(1)), "rush", 60)
    assert seat.agreement.commitment == note.commitment
    assert seat.finding.fair and "earlier release" in seat.finding.words
    assert guest.chat == [(1, "Bonne nuit, Zoë")]


def test_a_guest_is_told_once_that_another_computer_had_its_seat_while_it_was_away(
    serve, join, slot, monkeypatch, home
):
    serve(hosted := agreed(small(), slot))
    told = []
    for computer in (home, home, home / "another", home, home):
        monkeypatch.setenv("SKIRMISH_HOME", str(computer))
        guest = seated(join(hosted.invitation(1)))
        told.append(guest.seat_warning())
        guest.client.close()
    assert told == ["", "", SEAT_WAS_TAKEN, SEAT_WAS_TAKEN, ""]


def test_one_who_moves_to_another_computer_leaves_both_players_sure_of_the_dice(
    serve, join, slot, monkeypatch, home
):
    hosted = agreed(small(), slot)
    fix_a_roll(hosted)
    serve(hosted)
    stays = join(hosted.invitation(0))
    monkeypatch.setenv("SKIRMISH_HOME", str(home / "another"))
    with ThreadPoolExecutor() as pool:
        seats = list(
            pool.map(lambda guest: play_seat(guest, "rush", 60), (stays, join(hosted.invitation(1))))
        )
    assert seats[0].finding.words == ALL_FAIR
    assert seats[1].finding.fair and "while this computer was not playing" in seats[1].finding.words


def test_nothing_is_told_while_it_cannot_be_saved_and_play_then_goes_on(serve, join, slot, monkeypatch):
    def write_unless_full(path, text):
        if full:
            raise BadInput("the disk is full.")
        write_private(path, text)

    full = False
    monkeypatch.setattr("skirmish.remote.hosted.write_private", write_unless_full)
    monkeypatch.setattr("skirmish.remote.server.RETRY_SECONDS", 0.01)
    server, said = serve(hosted := agreed(small(), slot)), []
    guests = [seated(join(hosted.invitation(side))) for side in (0, 1)]
    with ThreadPoolExecutor() as pool:
        full = True
        umpiring = pool.submit(umpire, server, said.append)
        games = [pool.submit(play_seat, guest, "rush", 60, None, said.append) for guest in guests]
        until(lambda: len(said) == 3)
        saved = HostedBattle.load(slot)
        shown = [list(guest.seat.entries_since(0)) for guest in guests]
        full = False
        seats = [game.result(120) for game in games]
        for guest in guests:
            guest.finish()
        umpiring.result(120)
    assert shown == [list(seat.entries_since(0)) for seat in saved.seats]
    assert said.count(PAUSED) == said.count("Play goes on.") == 2 and any(
        "the disk is full" in words for words in said
    )
    assert [seat.finding.words for seat in seats] == [ALL_FAIR] * 2


def test_a_result_that_is_not_saved_is_not_sent_and_ends_nothing(slot):
    hosted = agreed(small(), slot)
    while hosted.battle.decision.kind != "activate":
        step(hosted)
    (teller := GuestUpdates(hosted, 0)).news()
    slot.unlink()
    slot.mkdir()  # so that it cannot be written
    hosted.take(side := hosted.battle.decision.side, act(hosted, side, a.Surrender()))
    give_shares(hosted)
    assert hosted.battle.result and not hosted.over and teller.news() == [messages.Paused(paused=True)]
    slot.rmdir()
    hosted.save()
    assert hosted.over and teller.news()[-1].record


def test_a_rejoin_is_compressed_and_comes_in_pieces_that_each_show_the_line_alive(
    serve, join, bad_line, slot, monkeypatch
):
    hosted = agreed(small(), slot)
    while hosted.battle.decision:
        step(hosted)
    serve(hosted)
    size = sum(len(message.model_dump_json()) for message in GuestUpdates(hosted, 0).news())
    line, heard = bad_line(hosted.arranged.listening.port), []
    monkeypatch.setattr(
        Client, "_last_heard", property(lambda _: heard[-1], lambda _, now: heard.append(now)), False
    )
    seated(join(hosted.invitation(0)._replace(address=line.address)))
    assert len(line.carried) < size / 5 and len(heard) > size / 16_000 > 8


def test_a_line_that_falls_silent_is_dropped_at_both_ends(serve, join, bad_line, slot, monkeypatch):
    monkeypatch.setattr(messages, "BEAT_SECONDS", 0.02)
    serve(hosted := agreed(small(), slot))
    line = bad_line(hosted.arranged.listening.port)
    guest = seated(join(hosted.invitation(0)._replace(address=line.address)))
    monkeypatch.setattr(messages, "SILENT_SECONDS", 0.2)
    before = len(line.carried)
    until(lambda: len(line.carried) > before + 500)
    line._delay = 600
    until(lambda: guest.seats is None and not hosted.present[0], guest)


def test_a_guest_follows_no_redirect(join):
    def redirect(connection, request):
        asked.append(request.path)
        response = connection.respond(302, "")
        response.headers["Location"] = "/elsewhere"
        return response

    asked, context = [], certificates.for_hosting(certificates.new_certificate())
    with serve_websockets(print, "127.0.0.1", 0, ssl=context, process_request=redirect) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        guest = join(Invitation(Address(*mock.socket.getsockname()), "a" * 32, "b" * 52))
        until(lambda: guest.ended or len(asked) > 1, guest)
    assert set(asked) == {"/"}


def test_the_host_goes_on_listening_after_an_accept_fails(serve, join, slot, monkeypatch):
    accept, failures = socket.socket.accept, [ConnectionResetError()]

    def accept_after_a_failure(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    serve(hosted := agreed(small(), slot))
    monkeypatch.setattr(socket.socket, "accept", accept_after_a_failure)
    assert seated(join(hosted.invitation(0))) and not failures


def test_every_live_address_is_offered_and_no_dead_one(monkeypatch):
    adapters = {f"Virtual {k}": f"172.2{k}.0.1" for k in range(7)}
    adapters |= {
        "Cable": "169.254.3.4",
        "Unplugged": "192.168.0.9",
        "Wi-Fi": "192.168.1.20",
        "lo": "127.0.0.1",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {n: SimpleNamespace(isup=n != "Unplugged") for n in adapters}
    )
    assert list(own_addresses()) == [
        "192.168.1.20",
        *(f"172.2{k}.0.1" for k in range(7)),
        "169.254.3.4",
        "127.0.0.1",
    ]


def test_a_view_is_hashed_once_however_often_news_is_asked_for(slot, monkeypatch):
    hosted = agreed(small(), slot)
    listener, hashed = Listener(hosted, hosted.battle.decision.side), []
    mark = listener.poll().mark
    with monkeypatch.context() as patch:
        patch.setattr("skirmish.remote.seat_json.state_json", lambda *args: hashed.append(args))
        assert listener.news() == hashed == []
    step(hosted)
    assert listener.poll().mark != mark


def test_a_playing_host_gets_the_record_and_does_not_audit_itself(slot, monkeypatch):
    hosted, audits = agreed(small(), slot, own_side=0), []
    while hosted.battle.decision:
        step(hosted)
    monkeypatch.setattr("skirmish.remote.seat.audit", lambda *args: audits.append(args[3].side))
    server = Server(hosted, ANY_PORT)
    guests = [Guest(hosted.invitation(side), hosting=side == 0) for side in (0, 1)]
    until(lambda: all(guest.seat and guest.seat.battle for guest in guests), *guests)
    for guest in guests:
        guest.client.close()
    server.stop()
    assert audits == [1]
