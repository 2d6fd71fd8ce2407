"""A question to the lab, answered in the background while the player goes on working."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback
from skirmish.wording import counted

_GAMES = 400


class ForceTrial:
    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self._rules, self._progress = app, rules, Progress()
        self._running: Future[jobs.Finished] | None = None
        self._subject: object = None

    @property
    def busy(self) -> bool:
        return self._running is not None and not self._running.done()

    def begin(self, subject: object, job: Callable[[], jobs.Job]) -> None:
        self.stop()
        settings = Settings(
            self._rules, games=_GAMES, jobs=max(1, (os.cpu_count() or 2) - 1)
        )  # leave one core for the window
        self._subject, self._progress = subject, Progress()
        self._running = in_background(lambda: jobs.run(job(), settings, self._progress))

    def stop(self) -> None:
        if self._running:
            self._progress.stop.set()
            self._running.exception()

    def draw(self, room: Box, subject: object, ask: Callback, about: str, barred: str = "") -> None:
        """A button, and beside it what the lab has said."""
        ui, buttons = room.ui, room.take_left(110, gap=12)
        button = buttons.row(32, gap=5)
        words, colour, style = about, FADED, "italic"
        if self.busy:
            ui.button(button, "Stop", self._progress.stop.set, chosen=True)
            words = (
                f"The lab is fighting: {self._progress.words}. You can go on working, "
                "or stop it for a rough answer."
            )
        else:
            ui.button(button, "Test this", ask, barred=barred)
        if self._running and not self.busy:
            try:
                finished = self._running.result()
            except BadInput as error:
                words, colour = str(error), BLOOD
            else:
                said = [
                    part
                    for part in finished.document.parts
                    if isinstance(part, str) and not part.startswith("Stopped")
                ]
                when = "" if subject == self._subject else "Before your last change: "
                words = f"{when}{' '.join(said)} From {counted(finished.found['games'], 'battle')}."
                colour, style, report = INK, "regular", Path(finished.found["files"]["report"])
                ui.button(buttons.row(24), "Report", partial(show_file, self._app, report), size=14)
        room.paragraph(words, 16, colour, style)
