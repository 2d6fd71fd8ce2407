"""Lines that drop, and players who leave."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from skirmish.remote import messages
from skirmish.remote.guest import read_note
from skirmish.remote.hosted import Hosted
from skirmish.remote.playing import play_seat
from tests.actions import a
from tests.remote.tables import agreed, next_act, small, until
from tests.test_kept_files import KEPT


def seated(guest):
    until(lambda: guest.seat and guest.seat.begun and not guest.seat.waiting, guest)
    return guest


def test_a_battle_is_played_out_over_a_slow_line_that_keeps_being_cut(serve, join, bad_line, slot):
    serve(hosted := Hosted.begin(small(), slot))
    line, chance = bad_line(hosted.arranged.listening.port, 0.003), Random(1)
    guests = [join(hosted.invitation(side)._replace(address=line.address)) for side in (0, 1)]
    with ThreadPoolExecutor() as pool:
        games = [pool.submit(play_seat, guest, "rush", 60) for guest in guests]
        for _ in range(3):
            due = len(hosted.battle.log) + chance.randint(2, 9)
            until(lambda due=due: len(hosted.battle.log) >= due or hosted.battle.result)
            line.cut()
        seats = [game.result(120) for game in games]
    assert [(seat.doubt, seat.battle.log) for seat in seats] == [("", hosted.battle.log)] * 2
    assert not any(word.encode() in line.carried for word in ("askari", *hosted.arranged.tokens))


def test_a_guest_rejoins_at_the_same_decision_from_elsewhere_and_the_old_line_is_told(
    serve, join, bad_line, slot
):
    serve(hosted := agreed(small(), slot))
    invitation = hosted.invitation(hosted.battle.decision.side)
    old = seated(join(invitation))
    new = seated(join(invitation._replace(address=bad_line(invitation.address.port).address)))
    until(lambda: old.ended, old)
    assert "somewhere else" in old.ended and new.seat.view().decision == hosted.battle.decision


def test_chat_and_pointing_reach_the_other_player_and_the_chat_is_saved(serve, join, slot):
    serve(hosted := agreed(small(), slot))
    one, other = (seated(join(hosted.invitation(side))) for side in (0, 1))
    one.tell(messages.Say(text="<b>Zoë</b> {0} =1+1"))
    one.tell(messages.PointAt(at=(3, 4)))
    until(lambda: other.pointed and other.chat, one, other)
    assert other.chat == Hosted.load(slot).arranged.chat == [(0, "<b>Zoë</b> {0} =1+1")]
    assert other.pointed[0][0] == (3, 4) and not one.pointed


def test_a_move_is_taken_back_on_both_sides(serve, join, slot):
    hosted = agreed(small(), slot)
    while hosted.battle.decision.kind != "activate":
        hosted.take(*next_act(hosted))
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
    gone.line.close()
    result = play_seat(join(hosted.invitation(1)), "rush", 60).view().result
    assert result and play_seat(join(hosted.invitation(0)), "rush", 60).view().result == result


def test_a_battle_and_a_note_that_were_saved_in_version_1_carry_on_with_the_same_invitation(
    serve, join, slot
):
    slot.parent.mkdir()
    hosted, note = (
        Hosted.load(Path(shutil.copy(KEPT / "hosted-1.json", slot))),
        read_note(KEPT / "joined-1.json"),
    )
    assert str(hosted.invitation(1)) == note.invitation and note.standing == {"warrior": "watch"}
    hosted.arranged.levels[0] = "rush"
    serve(hosted)
    seat = play_seat(guest := join(hosted.invitation(1)), "rush", 60)
    assert (seat.agreement.commitment, seat.doubt) == (note.commitment, "")
    assert guest.chat == [(1, "Bonne nuit, Zoë")]
