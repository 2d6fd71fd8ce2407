"""Runs a lab job in a terminal: what was understood, a progress bar, Ctrl-C, and the results."""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from skirmish.cli.options import print_json
from skirmish.files.errors import BadInput, choose, within

if TYPE_CHECKING:
    from rich.console import Console

    from skirmish.lab.jobs import Job
    from skirmish.lab.running.battle_runner import Progress

INTERRUPTED = 130
_MOST_MINUTES = 100_000
_LOG_SECONDS = 30  # between lines, where no bar can be drawn


class Run:
    def __init__(
        self,
        rules: Path | None,
        player: str,
        seed: int,
        games: int | None,
        minutes: float | None,
        jobs: int | None,
        scheduler: str | None,
        fresh: bool,
    ) -> None:
        began = time.monotonic()
        from skirmish.ai.levels import LEVELS
        from skirmish.lab.running.battle_runner import Progress, Settings
        from skirmish.ruleset import load_rules

        if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
            raise BadInput(f"--minutes must be more than 0 and at most {_MOST_MINUTES}, not {minutes:g}.")
        with within("--player"):
            level = choose("player", player, LEVELS)
        self.rules, self._progress = load_rules(rules), Progress(began)
        self._settings = Settings(self.rules, level, seed, games, minutes, jobs, scheduler, fresh)

    def go(self, job: "Job", out: Path | None, json: bool) -> None:
        from skirmish.lab import jobs
        from skirmish.lab.results import report
        from skirmish.reports import terminal

        aside = terminal.console(errors=json)
        if job.understood:
            terminal.show_table(report.understood(job.understood), aside)
        terminal.warn(job.notes)
        with _stopping_on_ctrl_c(self._progress), _bar(self._progress, terminal.console(errors=True)):
            finished = jobs.run(job, self._settings, self._progress, out)
        if json:
            print_json(finished.found)
        else:
            terminal.show(finished.document, aside)
            for name, path in finished.found["files"].items():
                print(f"{name.capitalize()}: {path}")
        for note in finished.found.get("file_notes", ()):
            print(f"skirmish: {note}", file=sys.stderr)
        if self._progress.stop.is_set():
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
    bar = Progress(
        BarColumn(),
        TextColumn("{task.description}"),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )

    def watch() -> None:
        task = bar.add_task("", total=1.0)
        while not over.wait(0.25 if console.is_terminal else _LOG_SECONDS):
            words = progress.words + ". Ctrl-C stops, and loses nothing." * console.is_terminal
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
