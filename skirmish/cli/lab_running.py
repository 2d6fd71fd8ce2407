"""Runs a lab job in a terminal: what was understood, a progress bar, Ctrl-C, and the results."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skirmish.cli.options import Columns, Json, RulesFile, column_meanings, number, option, print_json, tell
from skirmish.dice.streams import LARGEST_SEED
from skirmish.files.errors import BadInput, choose, within

if TYPE_CHECKING:
    from rich.console import Console

    from skirmish.army.sheets.columns import Answers
    from skirmish.lab.jobs import Job
    from skirmish.lab.running.battle_runner import Progress
    from skirmish.rules.ruleset import Rules

INTERRUPTED = 130
_MOST_MINUTES = 100_000
_LOG_SECONDS = 30  # between lines, where no bar can be drawn

Games = Annotated[int | None, number(1, 10_000_000, "At most so many battles.")]
Minutes = Annotated[float | None, option("N", "At most so long.")]
LabSeed = Annotated[int, number(0, LARGEST_SEED, "The same seed gives the same result.")]
Jobs = Annotated[int | None, number(1, 256, "Workers. Usually one for each core.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Fight on this Dask cluster.")]
Level = Annotated[str, option("LEVEL", "Who plays both sides: master, veteran, recruit, rush or random.")]
Out = Annotated[Path | None, option("FOLDER", "Where the report and other files go.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Forget the battles of earlier runs of this command.")]


def run_job(
    prepare: Callable[["Rules", "Answers"], "Job"],
    games: Games = None,
    minutes: Minutes = None,
    seed: LabSeed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Level = "veteran",
    out: Out = None,
    fresh: Fresh = False,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    began = time.monotonic()
    from skirmish.ai.levels import LEVELS
    from skirmish.lab.jobs import run
    from skirmish.lab.results import report
    from skirmish.lab.running.battle_runner import Progress, Settings
    from skirmish.reports import terminal
    from skirmish.rules.files import load_rules

    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        raise BadInput(f"--minutes must be more than 0 and at most {_MOST_MINUTES}, not {minutes:g}.")
    with within("--player"):
        level = choose("player", player, LEVELS)
    settings = Settings(load_rules(rules), level, seed, games, minutes, jobs, scheduler, fresh)
    job, progress = prepare(settings.rules, column_meanings(columns)), Progress(began)
    aside = terminal.console(errors=json)
    if job.understood:
        terminal.show_table(report.understood(job.understood), aside)
    terminal.warn(job.notes)
    with _stopping_on_ctrl_c(progress), _bar(progress, terminal.console(errors=True)):
        finished = run(job, settings, progress, out)
    if json:
        print_json(finished.found)
    else:
        terminal.show(finished.document, aside)
        for name, path in finished.found["files"].items():
            print(f"{name.capitalize()}: {path}")
    for note in finished.found.get("file_notes", ()):
        tell(note)
    if progress.stop.is_set():
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _stopping_on_ctrl_c(progress: "Progress") -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = {
        sign: signal.signal(sign, lambda *_: progress.stop.set()) for sign in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for sign, handler in usual.items():
            signal.signal(sign, handler)


@contextmanager
def _bar(progress: "Progress", console: "Console") -> Iterator[None]:
    from rich.progress import BarColumn, Progress, TextColumn

    over = threading.Event()
    columns = BarColumn(), TextColumn("{task.description}")
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def watch() -> None:
        task = bar.add_task("", total=1.0)
        while not over.wait(0.25 if console.is_terminal else _LOG_SECONDS):
            words = progress.words + (". Ctrl-C stops, and loses nothing." if console.is_terminal else "")
            bar.update(task, completed=progress.share_done, description=words)
            if not console.is_terminal and math.isfinite(progress.seconds_left):
                console.print(words)

    with bar:
        (watcher := threading.Thread(target=watch, daemon=True)).start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
