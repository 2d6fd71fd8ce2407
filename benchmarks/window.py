"""How quickly the window starts, draws and answers. Needs a display, real or virtual."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

_MENU = (
    "from skirmish.ui.app import App; import skirmish.cli as cli\n"
    "App.run = lambda app: (app.frame((), 0), print(flush=True))\n"
    "cli.main([])"
)


def report(name: str, seconds: list[float]) -> None:
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    worst = max(seconds)
    print(f"{name:<34} median {median * 1e3:5.1f} ms, 95% under {slow * 1e3:5.1f}, worst {worst * 1e3:5.1f}")


def timed(deed: Callable[[], object]) -> float:
    began = time.perf_counter()
    deed()
    return time.perf_counter() - began


def menu_seconds() -> float:
    with subprocess.Popen([sys.executable, "-c", _MENU], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        return timed(process.stdout.readline)


def measure(size: tuple[int, int], folder: Path) -> None:
    from skirmish.ui.entry_points import new_app  # first, since it quietens pygame

    # isort: split
    import pygame

    from skirmish.ai.warming import warm_up
    from skirmish.draw.terrain.table_art import TableArt
    from skirmish.files.models import check
    from skirmish.files.reading import read_toml
    from skirmish.rules.files import standard_rules
    from skirmish.scenario.building import build
    from skirmish.scenario.file import ScenarioFile, find_scenario
    from skirmish.ui.battle.screen import BattleScreen
    from skirmish.ui.matches.launching import exits_from
    from skirmish.ui.matches.match import Match

    data = read_toml(find_scenario("mirror"))
    for number, side in enumerate(data["sides"]):  # 23 figures a side, and 27 more
        side["units"] = [{"id": f"more-{number}{k}", "profile": "askari", "figures": 9} for k in range(3)]
    battle, app = build(check(ScenarioFile, data), standard_rules()).begin(1), new_app(size)
    warm_up()
    match = Match.seating(battle, ("veteran", "veteran"), folder / "save.json")
    screen = BattleScreen(
        app,
        match,
        TableArt(battle.terms.layout).prepare(),
        exits_from(app, match, app.quit, "", lambda match: ""),
    )
    app.show(screen)
    frames = []
    while not (battle.state.round == 3 and battle.decision and battle.decision.kind == "activate"):
        frames.append(timed(lambda: app.frame((), 0.05)))
        time.sleep(0.008)
    report("a frame in the computer's turn", frames)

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
    for k in range(300):
        place = (min(47.0, max(1.0, x + k * 7 % 29 - 14)), min(47.0, max(1.0, y + k * 11 % 31 - 15)))
        app.pointer = screen.viewport.camera.pixel(place)
        previews.append(timed(lambda: screen.pointing.intent(orders)))
        draws.append(timed(app.draw))
    report(f"a path preview for {orders.unit.size} figures", previews)
    report("drawing a frame with that preview", draws)

    threading.Timer(5, pygame.event.post, [pygame.Event(pygame.QUIT)]).start()
    began = time.process_time()
    app.run()
    print(f"{'an idle window':<34} {(time.process_time() - began) / 5:.1%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    width, height = map(int, parser.parse_args().size.split("x"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        print(f"{'the menu is up':<34} in {statistics.median(menu_seconds() for _ in range(5)):.2f} s")
        measure((width, height), Path(folder))


if __name__ == "__main__":
    main()
