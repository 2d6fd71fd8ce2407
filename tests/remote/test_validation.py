"""What a guest refuses of a host."""

import json
from random import Random

import pytest

from skirmish.ai.players import Player
from skirmish.dice.streams import Stream
from skirmish.remote import fair_dice, guest_updates, messages
from skirmish.remote.notes import Note
from skirmish.remote.seat import RemoteSeat
from tests.remote.tables import agreed, small, step, until


@pytest.fixture
def hosted(slot):
    hosted = agreed(small(), slot)
    for _ in range(12):
        step(hosted)
    return hosted


class Forged:
    def __init__(self, text):
        self.model_dump_json = lambda: text


def forging(monkeypatch, kind, forge):
    """The host's messages of a kind are changed as they go out."""
    honest = guest_updates.GuestUpdates.news

    def news(teller):
        for message in honest(teller):
            document = json.loads(message.model_dump_json())
            text = forge(document) if document["type"] == kind else None
            yield Forged(text or json.dumps(document))

    monkeypatch.setattr(guest_updates.GuestUpdates, "news", lambda teller: list(news(teller)))


def put(value, *path):
    def forge(document):
        for key in path[:-1]:
            document = document[key]
        document[path[-1]] = value

    return forge


@pytest.mark.parametrize(
    ("kind", "forge", "cause"),
    [
        ("opening", lambda _: "{", "From the host"),
        ("opening", put(5, "side"), "malformed"),
        ("opening", put("\x1b[2J", "battle", "terms", "name"), "control codes"),
        ("opening", put(9000, "battle", "terms", "layout", "width"), "absurd table"),
        ("opening", put({}, "battle"), "makes no sense"),
        ("state", put([[500, 1]], "battle", "units", 0, "places"), "off the table"),
        ("state", put(10**9, "battle", "facts", "round"), "absurd number"),
        ("state", put(99, "kept"), "never sent"),
        ("chat", put([[1, "x" * 301]], "lines"), "malformed"),
    ],
)
def test_a_guest_leaves_a_host_that_talks_nonsense(serve, join, hosted, monkeypatch, kind, forge, cause):
    forging(monkeypatch, kind, forge)
    serve(hosted)
    guest = join(hosted.invitation(0))
    until(lambda: guest.ended, guest)
    assert cause in guest.ended and (kind == "chat" or not (guest.seat and guest.seat.begun))


def test_a_host_cannot_change_its_dice_overnight(serve, join, hosted):
    server = serve(hosted)
    guest = join(hosted.invitation(0))
    until(lambda: guest.seat, guest)
    guest.client.close()
    server.stop()
    hosted.arranged.ledger.secret = 8
    serve(hosted)
    guest = join(hosted.invitation(0))
    until(lambda: guest.ended, guest)
    assert "other dice" in guest.ended


def test_a_host_cannot_take_back_a_roll(serve, join, hosted, slot):
    early = type(hosted).load(slot)
    rolls = sum(map(fair_dice.has_dice, hosted.battle.log))
    while sum(map(fair_dice.has_dice, hosted.battle.log)) == rolls:
        step(hosted)
    server = serve(hosted)
    guest = join(hosted.invitation(0))
    until(lambda: guest.seat and guest.seat.begun, guest)
    server.stop()
    serve(early, hosted.arranged.listening)
    until(lambda: guest.ended, guest)
    assert "lacks a roll" in guest.ended


def leaves(document, path=()):
    if isinstance(document, dict | list) and document:
        for key in document if isinstance(document, dict) else range(len(document)):
            yield from leaves(document[key], (*path, key))
    else:
        yield path


def test_whatever_is_changed_in_a_state_it_is_refused_whole_or_can_be_played(hosted):
    chance, refused = Random(1), 0
    opening, _, state, _ = guest_updates.GuestUpdates(hosted, hosted.battle.decision.side).news()
    paths = list(leaves(state.battle))
    for _ in range(150):
        seat, battle = RemoteSeat(opening, Note(invitation="")), json.loads(json.dumps(state.battle))
        put(chance.choice([None, -1, 0, 3, 900, "nobody", [], {}, True]), *chance.choice(paths))(battle)
        try:
            seat.take(messages.StateUpdate(**dict(state) | {"battle": battle}))
        except Exception:
            refused += 1
            assert not seat.begun and not seat.entries_since(0)
        else:
            assert Player("veteran", Stream(1)).choose(seat.view())
    assert 50 < refused < 150
