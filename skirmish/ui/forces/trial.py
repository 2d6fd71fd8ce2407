"""A question to the lab, answered in the background while the player goes on working."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Settings
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.lab.background_run import SPARE_CORES, BackgroundRun
from skirmish.wording import counted

_GAMES = 400


class ForceTrial:
    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self._rules = app, rules
        self._run: BackgroundRun | None = None
        self._subject: object = None

    @property
    def busy(self) -> bool:
        return self._run is not None and not self._run.future.done()

    def begin(self, subject: object, job: Callable[[], jobs.Job]) -> None:
        self.close()
        self._subject = subject
        self._run = BackgroundRun(job, Settings(self._rules, games=_GAMES, jobs=SPARE_CORES))

    def close(self) -> None:
        if self._run:
            self._run.close()

    def draw(self, room: Box, subject: object, ask: Callback, about: str, barred: str = "") -> None:
        """Draws the Test this button, which calls `ask`, and the lab's result, or `about` before any test."""
        run, buttons = self._run, room.take_left(110, gap=12)
        if run and self.busy:
            room.ui.button(buttons.row(32), "Stop", run.stop, chosen=True)
            advice = "You can go on working, or stop it for a rough answer."
            room.paragraph(f"The lab is fighting: {run.progress.words}. {advice}", 16, FADED, "italic")
            return
        room.ui.button(buttons.row(32, gap=5), "Test this", ask, barred=barred)
        if not run:
            room.paragraph(about, 16, FADED, "italic")
        elif isinstance(error := run.future.exception(), BadInput):
            room.paragraph(str(error), 16, BLOOD, "italic")
        else:
            parts, found = run.future.result().document.parts, run.future.result().found
            said = " ".join(p for p in parts if isinstance(p, str) and not p.startswith("Stopped"))
            when = "" if subject == self._subject else "Before your last change: "
            show = partial(show_file, self._app, Path(found["files"]["report"]))
            room.ui.button(buttons.row(24), "Report", show, size=14)
            room.paragraph(f"{when}{said} From {counted(found['games'], 'battle')}.")
