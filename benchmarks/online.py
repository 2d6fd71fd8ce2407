"""Times pointing and orders, locally and on a line with 200 ms of delay, and a rejoin on a slow line."""

import time
from random import Random
from statistics import quantiles

import pygame

from benchmarks.bad_line import LOOPBACK, BadLine
from benchmarks.section import Report, Run, table
from benchmarks.window import SIZE, need_a_display
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.battle.actions.activate import Activate
from skirmish.draw.terrain.table_art import TableArt
from skirmish.files.folders import user_folder
from skirmish.remote import messages
from skirmish.remote.guest import Guest
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import Address, Invitation
from skirmish.remote.server import Server
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario
from skirmish.ui.app import App
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.entry_points import new_app
from skirmish.ui.matches.launching import exits_from
from skirmish.ui.matches.match import Match
from skirmish.ui.remote.session import Session
from skirmish.ui.remote.table import RemoteTable

DELAY = 0.2  # seconds, each way


def measure(app: App, screen: BattleScreen, moves: int) -> tuple[str, str, str]:
    app.show(screen)
    while not screen.live or screen.busy:
        app.frame([], 0.05)
    chance, room, times = Random(1), screen.viewport.camera.rect, []
    for _ in range(moves):
        at = (chance.randrange(room.left, room.right), chance.randrange(room.top, room.bottom))
        began = time.perf_counter()
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))], 0.02)
        times.append(1000 * (time.perf_counter() - began))
    began = time.perf_counter()
    screen.orders.seat.submit(Activate(screen.orders.choices[0]))
    while screen.orders.asked == "activate":
        app.frame([], 0.02)
    shares, order = quantiles(times, n=20, method="inclusive"), 1000 * (time.perf_counter() - began)
    return f"{shares[9]:.1f}", f"{shares[18]:.1f}", f"{order:.0f}"


def time_a_roll(distant: Guest, near: Guest) -> float:
    """Both play on, until an order of the distant guest's throws dice."""
    began, rolled = 0.0, False
    while True:
        for guest in (distant, near):
            guest.poll(wait=0.002)
            seat = guest.seat
            assert seat is not None
            rolled |= bool(began) and guest is distant and seat.rolling
            if guest is distant and not seat.waiting:
                if rolled:
                    return time.perf_counter() - began
                began = 0.0
            if not seat.waiting and seat.view().decision:
                seat.submit(Player.seated("veteran", 1, seat.side).choose(seat.view()))
                began = time.perf_counter() if guest is distant else began


def rejoin(hosted: HostedBattle, bits_a_second: int) -> str:
    invitation, began = hosted.invitation(0), time.perf_counter()
    line = BadLine(invitation.address.port, DELAY, bits_a_second)
    guest = Guest(invitation._replace(address=line.address))
    while not (guest.seat and guest.seat.battle):
        guest.poll(wait=0.1)
    seconds, size = (
        time.perf_counter() - began,
        sum(len(m.model_dump_json()) for m in GuestUpdates(hosted, 0).news()),
    )
    guest.client.close()
    return f"{seconds:.1f} s, for {size // 1000} kB that are sent as {len(line.carried) // 1000}"


def seated(invitation: Invitation) -> Guest:
    guest = Guest(invitation)
    while guest.seats is None:
        guest.poll(wait=0.1)
    return guest


def delays(run: Run) -> Report:
    need_a_display()
    home, moves = user_folder(), run.size(400)
    warm_up()
    scenario = load_scenario(find_scenario("mirror"), standard_rules())
    server = Server(hosted := HostedBattle.begin(scenario, home / "hosted.json"), Address(LOOPBACK, 0))
    guests = [seated(hosted.invitation(side)) for side in (0, 1)]
    for guest in guests:
        guest.agree()
    while not ((due := hosted.battle.decision) and (hosted.battle.state.round, due.kind) == (2, "activate")):
        for guest in guests:
            guest.poll(wait=0.01)
            asked = (seat := guest.seat) and seat.begun and not seat.waiting and seat.view().decision
            if seat and asked and (seat.view().round, asked.kind) != (2, "activate"):
                seat.submit(Player.seated("veteran", 1, seat.side).choose(seat.view()))
    side, app = due.side, new_app(SIZE)
    guests[side].client.close()
    app.settings.speed, art = "instant", TableArt(scenario.terms.layout).prepare()
    seats = ("veteran", "human") if side else ("human", "veteran")
    match = Match.seating(HostedBattle.load(hosted.slot).battle, seats, home / "local.json")
    exits = exits_from(app, match, app.quit, "", lambda _: "")
    rows = [("A local battle", *measure(app, BattleScreen(app, match, art, exits), moves))]
    invitation = hosted.invitation(side)
    session = Session(invitation._replace(address=BadLine(invitation.address.port, DELAY).address))
    while not (session.guest.seat and session.own.begun):
        session.guest.poll(wait=0.1)
    rows.append(("A guest", *measure(app, RemoteTable(app, session, art, app.quit, None), moves)))
    roll = time_a_roll(session.guest, guests[1 - side])
    for guest in (session.guest, guests[1 - side]):
        guest.tell(messages.HandOver(level="veteran"))
    while not hosted.over:
        session.guest.poll(wait=0.01)
        guests[1 - side].poll(wait=0.01)
    session.leave()
    text = table(("Milliseconds", "A frame: median", "95% under", "From an order to its result"), rows)
    text += f"\n\nA guest's order that throws dice takes {1000 * roll:.0f} ms. "
    text += f"Rejoining the finished battle at 128 kbit/s and checking it takes {rejoin(hosted, 128_000)}."
    server.stop()
    return Report(text, f"{moves:,} moves of the pointer")
