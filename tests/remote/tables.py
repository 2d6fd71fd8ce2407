"""Hosts and guests, on the loopback address alone."""

import json
import time
from functools import partial

from websockets.sync.client import connect

from skirmish.ai.players import Player
from skirmish.battle.records.json_forms import action_json
from skirmish.dice.streams import Stream
from skirmish.remote import certificates, messages
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import Address, Invitation
from skirmish.remote.notes import Notebook
from skirmish.remote.seat import RemoteSeat
from tests.staging import file_of, scenario, unit

ANY_PORT = Address("127.0.0.1", 0)


def small(rounds=3, **more):
    west = [unit("hero", (4, 6), leader=True), unit("askari", *file_of(6, 4, 4))]
    east = [unit("chief", (20, 6), leader=True), unit("warrior", *file_of(18, 3, 6))]
    return scenario(west, east, table={"width": 24, "depth": 12}, rounds=rounds, **more)


def notebook(hosted, side):
    """The one that a guest with this seat's invitation would use."""
    fingerprint = certificates.own_fingerprint(hosted.arranged.certificate)
    return Notebook(Invitation(ANY_PORT, hosted.arranged.tokens[side], fingerprint))


def give_shares(hosted):
    """Both guests come, if the dice wait for them, and go again."""
    if not hosted.arranged.rolling:
        return
    books = [notebook(hosted, side) for side in (0, 1)]
    for side, book in enumerate(books):
        hosted.arrive(side, book.hello())
    for side, book in enumerate(books):
        if roll := hosted.shares.request_for(side):
            hosted.take(side, book.share_for(roll))
    for side in (0, 1):
        hosted.depart(side)


def agreed(battle, slot, own_side=None):
    hosted = HostedBattle.begin(battle, slot, own_side)
    for side in (0, 1):
        hosted.take(side, messages.Agree(revision=0))
    give_shares(hosted)
    return hosted


def send(hosted, side, message):
    notebook(hosted, side).note_sent(message)
    hosted.take(side, message)


def step(hosted, level="rush"):
    send(hosted, *next_act(hosted, level))
    give_shares(hosted)


def fix_a_roll(hosted):
    """Plays on until an action waits for its dice."""
    while not hosted.arranged.rolling:
        send(hosted, *next_act(hosted))


def act(hosted, side, *actions):
    steps = [messages.ActStep(action=action_json(action)) for action in actions]
    return messages.Act(mark=hosted.mark(side), steps=steps)


def next_act(hosted, level="rush"):
    side = hosted.battle.decision.side
    player = Player(level, Stream(len(hosted.battle.log)))
    return side, act(hosted, side, player.choose(hosted.seats[side].view()))


class Listener:
    """A guest's seat, fed with the very text that would cross the wire."""

    def __init__(self, hosted, side):
        self.teller, self.seat, self._notebook = (
            GuestUpdates(hosted, side),
            None,
            partial(notebook, hosted, side),
        )

    def news(self):
        return [messages.read(messages.FROM_HOST, each.model_dump_json()) for each in self.teller.news()]

    def poll(self):
        for message in self.news():
            if isinstance(message, messages.Opening):
                self.seat = RemoteSeat(message, self._notebook().note)
            elif isinstance(message, messages.StateUpdate):
                self.seat._note = self._notebook().note
                self.seat.take(message)
        return self.seat


def until(condition, *guests):
    deadline = time.monotonic() + 120  # only so that a fault cannot hang the tests
    while not condition():
        assert time.monotonic() < deadline, [(guest.ended, guest.refusal) for guest in guests]
        time.sleep(0.002)
        for guest in guests:
            guest.poll()


def dial(server, **more):
    address = server.hosted.arranged.listening
    return connect(f"wss://{address}", ssl=certificates.for_joining(), proxy=None, max_size=None, **more)


def hello(server, side, **changes):
    return notebook(server.hosted, side).hello().model_copy(update=changes).model_dump_json()


def answer(line):
    while (message := json.loads(line.recv(60)))["type"] != "answer":
        pass
    return message
