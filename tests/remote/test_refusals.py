"""What a host refuses of a guest."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import known_forces
from skirmish.battle.engine.decisions import Illegal
from skirmish.files.errors import BadInput
from skirmish.remote import forces, messages
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import Address, Invitation, read_invitation
from tests.actions import a
from tests.remote.tables import act, agreed, answer, dial, hello, next_act, small, step, until
from tests.staging import shipped

INVITED = Invitation(Address("127.0.0.1", 7457), "a" * 32, "b" * 52)
LINE = str(INVITED)


@pytest.mark.parametrize(
    "pasted", [LINE, f' Join me: "{LINE}". Jo\r\n', f"{LINE[:70]}\n  {LINE[70:]}", f"<{LINE.upper()}>"]
)
def test_an_invitation_is_read_as_people_pass_it_on(pasted):
    assert read_invitation(pasted) == INVITED


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (LINE[:-1], "cut short"),
        (LINE.replace("7457", "99999"), "mistyped"),
        ("", "does not begin"),
        *(
            (LINE.replace("127.0.0.1", host), "mistyped")
            for host in ("127.0..1", "127.0.0.256", "nile..org", "a" * 64, "[::1::]")
        ),
    ],
)
def test_a_damaged_invitation_is_refused(pasted, cause):
    with pytest.raises(BadInput, match=cause):
        read_invitation(pasted)


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ({"token": "a" * 32}, "not to this battle"),
        ({"token": "é"}, "not to this battle"),
        ({"release": "0.0\x1b[2J"}, "Both need the same"),
        ('{"type": "done"}', "must be a hello"),
        ("hello", "JSON"),
    ],
)
def test_a_stranger_is_told_why_and_nothing_else(serve, slot, first, cause):
    server = serve(HostedBattle.begin(small(), slot))
    before = slot.read_bytes()
    with dial(server) as line:
        line.send(first if isinstance(first, str) else hello(server, 0, **first))
        (told,) = map(json.loads, line)
    assert cause in told["refusal"] and told["final"] and "\x1b" not in told["refusal"]
    assert slot.read_bytes() == before and server.hosted.present == [False, False]


def test_a_web_page_is_kept_out(serve, slot):
    with pytest.raises(InvalidStatus, match="403"):
        dial(serve(HostedBattle.begin(small(), slot)), origin="https://example.org")


def test_a_guest_gives_no_token_to_a_host_with_another_certificate(serve, join, slot, monkeypatch):
    server, heard = serve(HostedBattle.begin(small(), slot)), []
    monkeypatch.setattr(server.hosted, "side_for", heard.append)
    guest = join(server.hosted.invitation(0)._replace(fingerprint="b" * 52))
    until(lambda: guest.ended, guest)
    assert "not the host who made this invitation" in guest.ended and heard == []


def test_a_port_that_is_taken_is_named_and_a_stopped_host_frees_its_own(serve, slot):
    server = serve(hosted := HostedBattle.begin(small(), slot))
    with pytest.raises(BadInput, match=r"cannot listen on 127\.0\.0\.1:\d+: "):
        serve(hosted, hosted.arranged.listening)
    server.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(hosted.arranged.listening)


def test_each_bad_message_is_refused_and_changes_nothing(serve, slot):
    server = serve(hosted := agreed(small(), slot))
    side, good = next_act(hosted)
    bad = {
        good.model_copy(update={"mark": "old"}).model_dump_json(): "moved on",
        act(hosted, side, a.Shoot("nobody")).model_dump_json(): "",
        json.dumps({"type": "act", "mark": good.mark, "steps": [{"action": {"action": "win"}}]}): "win",
        json.dumps({"type": "act", "mark": good.mark, "steps": []}): "malformed",
        json.dumps({"type": "say", "text": "x" * 301}): "malformed",
        '{"type": "point", "at": [NaN, 1]}': "",
        '{"type": "hand-over", "level": "god"}': "malformed",
        '{"type": "bring", "force": {}}': "stage",
        '{"type": "done"}': "stage",
        '{"type": "\\ud800"}': "",
        "[" * 100_000: "",
        b"\x00": "is text",
    }
    before = slot.read_bytes()
    with dial(server) as line, dial(server) as other:
        line.send(hello(server, side))
        for text, cause in bad.items():
            line.send(text)
            told = answer(line)
            assert told["refusal"] and cause in told["refusal"] and not told["final"], text[:80]
        other.send(hello(server, 1 - side))
        other.send(good.model_copy(update={"mark": hosted.mark(1 - side)}).model_dump_json())
        assert answer(other)["refusal"] and slot.read_bytes() == before
        for refused in (False, True):  # the second time, it has been done already
            line.send(good.model_dump_json())
            assert bool(answer(line)["refusal"]) == refused


def test_too_large_a_message_closes_the_line_and_says_so(serve, slot):
    server = serve(agreed(small(), slot))
    before = slot.read_bytes()
    with dial(server) as line, pytest.raises(ConnectionClosed, match="too big"):
        line.send(hello(server, 0))
        line.send("x" * (messages.LARGEST_FROM_A_GUEST + 1))
        answer(line)
    assert slot.read_bytes() == before and not server.stopped.done()


def test_chatter_and_floods_are_refused(serve, slot, monkeypatch):
    monkeypatch.setattr(messages, "time", type("Stopped", (), {"monotonic": lambda: 0.0}))
    server = serve(agreed(small(), slot))
    with dial(server, max_queue=None) as line:
        line.send(hello(server, 0))
        for _ in range(6):
            line.send(messages.Say(text="Hurry up").model_dump_json())
        assert "too often" in answer(line)["refusal"] and server.hosted.arranged.said == 5
        for _ in range(195):
            line.send("{}")
        while not (told := answer(line))["final"]:
            pass
        assert "200 messages a second" in told["refusal"]


def test_nobody_acts_before_both_agree_and_steps_sent_together_fall_together(slot):
    hosted = HostedBattle.begin(small(), slot)
    with pytest.raises(Illegal, match="agree first"):
        step(hosted)
    hosted = agreed(small(), slot)
    while hosted.battle.decision.kind != "activate":
        step(hosted)
    decision, before = hosted.battle.decision, hosted.record()
    with pytest.raises(Illegal):
        hosted.take(
            decision.side, act(hosted, decision.side, a.Activate(decision.units[0]), a.Shoot("nobody"))
        )
    assert hosted.record() == before


def brought(name, rules):
    return forces.as_sent(ForceDraft.load(known_forces()[name], rules), rules)


def test_a_force_that_is_brought_takes_the_sides_place_and_undoes_any_agreement(slot):
    hosted = HostedBattle.begin(shipped("mirror"), slot)
    hosted.take(0, messages.Agree(revision=0))
    hosted.take(1, messages.Bring(force=brought("village-small", hosted.battle.terms.rules)))
    hosted = HostedBattle.load(slot)
    ours, theirs = forces.points_of(hosted.scenario)
    assert hosted.arranged.agreed == [False, False] and hosted.arranged.forces[1] and theirs < ours
    with pytest.raises(BadInput, match="Look again"):
        hosted.take(0, messages.Agree(revision=0))


def test_a_force_is_priced_by_the_rules_and_opens_none_of_the_hosts_files(slot):
    hosted = HostedBattle.begin(shipped("mirror"), slot)
    force, before = brought("village", hosted.battle.terms.rules), hosted.record()
    giant = {"kind": "regular", "ap": 9, "s": 9, "ag": 9, "m": 9, "rs": 9, "weapons": ["rifle"], "points": 1}
    cheap = {"profiles": {"giant": giant}, "units": [{"profile": "giant", "figures": 10}]}
    for changes, cause in ((cheap, "the most is"), ({"lists": ["own.toml"]}, "borrow no list")):
        with pytest.raises(BadInput, match=cause):
            hosted.take(1, messages.Bring(force=force | changes))
    assert hosted.record() == before and hosted.arranged.revision == 0


def test_a_battle_is_hosted_by_one_copy_at_a_time(serve, slot):
    first = serve(agreed(small(), slot))
    before = slot.read_bytes()
    with pytest.raises(BadInput, match="hosting this battle already"):
        serve(HostedBattle.load(slot))
    assert slot.read_bytes() == before
    first.stop()
    assert serve(HostedBattle.load(slot)).hosted.arranged.listening
