"""Times pointing and an order, in a local battle and as a guest on a line with 200 ms of delay."""

import os
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import quantiles

import pygame

from benchmarks.bad_line import LOOPBACK, BadLine
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.battle.actions.activate import Activate
from skirmish.draw.table_art import TableArt
from skirmish.remote.hosted import Hosted
from skirmish.remote.invitations import Address
from skirmish.remote.server import Server
from skirmish.rules_files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario
from skirmish.ui.app import App
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.entry_points import new_app
from skirmish.ui.matches.launching import exits_from
from skirmish.ui.matches.match import Match
from skirmish.ui.remote.sitting import Sitting
from skirmish.ui.remote.table import RemoteTable

DELAY = 0.2  # seconds, each way


def measure(app: App, screen: BattleScreen) -> str:
    app.show(screen)
    while not screen.live or screen.busy:
        app.frame([], 0.05)
    chance, room, times = Random(1), screen.viewport.camera.rect, []
    for _ in range(400):
        at = (chance.randrange(room.left, room.right), chance.randrange(room.top, room.bottom))
        began = time.perf_counter()
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))], 0.02)
        times.append(1000 * (time.perf_counter() - began))
    began = time.perf_counter()
    screen.orders.seat.submit(Activate(screen.orders.choices[0]))
    while screen.orders.asked == "activate":
        app.frame([], 0.02)
    shares, order = quantiles(times, n=20), 1000 * (time.perf_counter() - began)
    return f"pointing: median {shares[9]:.1f} ms, 95% under {shares[18]:.1f}; an order {order:.0f} ms"


def main(home: Path) -> None:
    warm_up()
    hosted = Hosted.begin(load_scenario(find_scenario("mirror"), standard_rules()), home / "hosted.json")
    battle, hosted.arranged.agreed = hosted.battle, [True, True]
    while (asked := battle.decision) and (battle.state.round, asked.kind) != (2, "activate"):
        battle.apply(Player.seated("veteran", 1, asked.side).choose(battle.view(asked.side)))
    assert asked
    server, app = Server(hosted, Address(LOOPBACK, 0)), new_app((1920, 1080))
    app.settings.speed, art = "instant", TableArt(battle.terms.layout).prepare()
    seats = ("veteran", "human") if asked.side else ("human", "veteran")
    match = Match.seating(Hosted.load(hosted.slot).battle, seats, home / "local.json")
    exits = exits_from(app, match, app.quit, "", lambda _: "")
    print("Local,", measure(app, BattleScreen(app, match, art, exits)))
    invitation = hosted.invitation(asked.side)
    sitting = Sitting(invitation._replace(address=BadLine(invitation.address.port, DELAY).address))
    while not (sitting.guest.seat and sitting.own.begun):
        sitting.guest.keep_up(wait=0.1)
    print("Online,", measure(app, RemoteTable(app, sitting, art, app.quit, None)))
    sitting.leave()
    server.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        main(Path(folder))
