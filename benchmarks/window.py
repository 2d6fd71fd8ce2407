"""How quickly the window starts, draws and answers. Needs a display, real or virtual."""

import os
import statistics
import subprocess
import sys
import threading
import time

import psutil
import pygame

from benchmarks.estimates import Aim
from benchmarks.section import Report, Run, Skipped, table
from benchmarks.speed import timed
from skirmish.files.folders import user_folder
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import build
from skirmish.scenario.file import ScenarioFile, find_scenario
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.entry_points import new_app
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.matches.launching import exits_from
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.preparing import prepare_table

SIZE = (1920, 1080)
_XVFB = 'xvfb-run -s "-screen 0 1920x1080x24"'
_MENU = (
    "from skirmish.ui.app import App; import skirmish.cli as cli\n"
    "App.run = lambda app: (app.frame((), 0), print(flush=True))\n"
    "cli.main([])"
)


def need_a_display() -> None:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        raise Skipped("There is no display. For a virtual one, put this before the command: " + _XVFB)


def row(name: str, seconds: list[float], most: float | None = None) -> tuple[str, ...]:
    """In milliseconds. `most` is the aim for the median."""
    median, slow = (
        1000 * statistics.median(seconds),
        1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1],
    )
    return name, f"{median:,.1f}", f"{slow:,.1f}", Aim(most=most, style=",.0f").judge(median) if most else ""


def menu_seconds() -> float:
    with subprocess.Popen([sys.executable, "-c", _MENU], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        return timed(process.stdout.readline)


def frames(run: Run) -> Report:
    need_a_display()
    rows = [row("From the command to the menu", [menu_seconds() for _ in range(run.size(3))], 2000)]
    data = read_toml(find_scenario("mirror"))
    for number, side in enumerate(data["sides"]):  # 23 figures a side, and 27 more
        side["units"] = [{"id": f"more-{number}{k}", "profile": "askari", "figures": 9} for k in range(3)]
    battle, app = build(check(ScenarioFile, data), standard_rules()).begin(1), new_app(SIZE)
    Waiting(lambda: None, print, print).draw(Ui(app.surface, app.scale, (0, 0)))  # as a player first sees
    match = Match.seating(battle, ("veteran", "veteran"), user_folder() / "save.json")
    screen = BattleScreen(
        app,
        match,
        prepare_table(battle.terms, app.settings),
        exits_from(app, match, app.quit, "", lambda match: ""),
    )
    app.show(screen)
    whole, memory, process = [], [], psutil.Process()
    while not (battle.state.round == 3 and battle.decision and battle.decision.kind == "activate"):
        whole.append(timed(lambda: app.frame((), 0.05)))
        memory.append(process.memory_info().rss / 1e6)
        time.sleep(0.008)
    rows.append(row("A whole frame while the computer plays, with its thinking and the autosave", whole, 16))

    match.set_player(screen.orders.side, "human")
    app.settings.speed, app.settings.habits = (
        "instant",
        dict.fromkeys(("dive", "bodyguard", "first"), "never"),
    )
    while screen.busy or not screen.live:
        app.frame((), 0.05)
        app.open(None)
    orders = screen.orders
    orders.select(max(orders.choices, key=lambda name: orders.view.units[name].size))
    assert orders.unit is not None
    (x, y), previews, draws = orders.unit.places[0], [], []
    for k in range(run.size(300)):
        place = (min(47.0, max(1.0, x + k * 7 % 29 - 14)), min(47.0, max(1.0, y + k * 11 % 31 - 15)))
        app.pointer = screen.viewport.camera.pixel(place)
        previews.append(timed(lambda: screen.pointing.intent(orders)))
        draws.append(timed(app.draw))
    rows.append(row(f"A path preview for {orders.unit.size} figures", previews, 16))
    rows.append(row("Drawing a frame with that preview", draws, 8))

    threading.Timer(5, pygame.event.post, [pygame.Event(pygame.QUIT)]).start()
    began = time.process_time()
    app.run()
    text = table(("Milliseconds", "Median", "95% under", "Aim"), rows)
    slow, slowest = 1000 * statistics.quantiles(whole, n=20)[-1], 1000 * max(whole)
    text += (
        f"\n\nThe aim for 95% of whole frames is {Aim(most=33, style='.0f').judge(slow)}. "
        f"The slowest took {slowest:.0f} ms ({Aim(most=100, style='.0f').judge(slowest)}). "
        f"The window held {max(memory):.0f} MB ({Aim(most=600, style='.0f').judge(max(memory))})."
    )
    text += f"\n\nAn idle window uses {(time.process_time() - began) / 5:.1%} of a core."
    return Report(text, f"{len(whole):,} frames and {len(previews):,} previews")
